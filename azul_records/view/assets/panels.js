// The side panels: the move list and the graphs. Both call `go` with the index of a frame.
function signed(value) {
  return `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(1)}`;
}

function listEntry(game, frame, index) {
  const scores = frame.boards.map((board) => game.boards[board].score).join(" – ");
  if (frame.kind === "move") {
    const grade = frame.review?.grade;
    const entry = element("button", ["move", `seat-${frame.marks.seat}`, grade], element("small", "", frame.id.split(".")[1]), frame.marks.move + (FAULTY_GRADES[grade] ?? ""));
    entry.title = entry.ariaLabel = frame.text[0] + (grade ? ` Grade: ${grade}, ${frame.review.lost} points lost.` : "");
    return entry;
  }
  if (frame.kind === "deal") {
    const luck = game.frames[index + 1]?.review?.luck;
    return element("button", "wide deal", `Round ${frame.round} `, luck ? element("small", "", `luck ${luck.map(signed).join(" ")}`) : null);
  }
  const text = { scoring: `Scored: ${scores}`, end: `Final: ${scores}`, fault: frame.text[0], start: frame.id === "start" ? "No rounds" : `Set position, round ${frame.round}` }[frame.kind];
  return text ? element("button", ["wide", frame.kind], text) : null;
}

// Returns, for each frame, the entry to highlight: a single tile's frame belongs to the scoring that follows it.
function drawMoveList(game, go) {
  const rounds = [];
  const entries = game.frames.map((frame, index) => {
    const entry = listEntry(game, frame, index);
    if (frame.kind === "deal" || !rounds.length) rounds.push(element("div", "round"));
    if (entry) {
      entry.dataset.frame = frame.id;
      entry.addEventListener("click", () => go(index));
      rounds.at(-1).append(entry, ...(frame.comment ? [element("div", "comment", frame.comment)] : []));
    }
    return entry;
  });
  byId("moves").style.setProperty("--across", game.names.length === 3 ? 3 : 2);
  byId("moves").replaceChildren(...rounds);
  return entries.map((_, index) => entries.slice(index).find(Boolean));
}

function graph(game, title, valuesByFrame, low, high, go) {
  const last = Math.max(1, game.frames.length - 1);
  const upright = (index, classes) => svgElement("line", { x1: index, x2: index, y1: 0, y2: 100, class: classes });
  const deals = game.frames.flatMap((frame, index) => (frame.kind === "deal" ? [upright(index, "")] : []));
  const lines = game.names.map((_, seat) => {
    const points = valuesByFrame.map((values, index) => `${index},${98 - (96 * (values[seat] - low)) / (high - low)}`);
    return svgElement("polyline", { points: points.join(" "), class: `seat-${seat + 1}` });
  });
  const picture = svgElement("svg", { viewBox: `0 0 ${last} 100`, preserveAspectRatio: "none", "aria-hidden": true }, ...deals, ...lines, upright(0, "cursor"));
  const scrubber = Object.assign(element("input", ""), { type: "range", min: 0, max: game.frames.length - 1, ariaLabel: `${title}: move through the game` });
  scrubber.addEventListener("input", () => go(Number(scrubber.value)));
  const legend = element("div", "");
  return {
    element: element("div", "graph", legend, element("div", "plot", picture, scrubber)),
    show(index) {
      for (const end of ["x1", "x2"]) picture.lastChild.setAttribute(end, index);
      scrubber.value = index;
      scrubber.ariaValueText = game.frames[index].id;
      legend.textContent = `${title}: ${valuesByFrame[index].map(Math.round).join(" – ")}`;
    },
  };
}

function drawGraphs(game, go) {
  const scores = game.frames.map((frame) => frame.boards.map((board) => game.boards[board].score));
  const graphs = [graph(game, "Score", scores, Math.min(0, ...scores.flat()), Math.max(10, ...scores.flat()), go)];
  if (game.frames.some((frame) => frame.review)) {
    let latest = game.names.map(() => 1 / game.names.length);
    const chances = game.frames.map((frame) => (latest = frame.review?.chances ?? latest).map((chance) => 100 * chance));
    graphs.push(graph(game, "Win chance, %", chances, 0, 100, go));
  }
  byId("graphs").replaceChildren(...graphs.map((drawn) => drawn.element));
  return graphs;
}
