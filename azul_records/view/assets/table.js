// Draws one frame: the factories, the center, the supply and the boards. Users' text is only ever set as text.
const COLORS = { B: "blue", Y: "yellow", R: "red", K: "black", W: "white" };
const FAULTY_GRADES = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const byId = (id) => document.getElementById(id);

function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  made.className = [classes].flat().filter(Boolean).join(" ");
  made.append(...children.filter((child) => child !== null));
  return made;
}

function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function tile(letter, ...classes) {
  if (letter === "1") return element("span", ["tile", "marker", ...classes], "1");
  if (!(letter in COLORS)) return element("span", ["tile", "empty", ...classes]);
  return element("span", ["tile", letter, ...classes], svgElement("svg", {}, svgElement("use", { href: `#tile-${letter}` })));
}

function spoken(tiles) {
  const counts = Object.entries({ ...COLORS, 1: "marker" }).map(([letter, name]) => [tiles.split(letter).length - 1, name]);
  return counts.filter(([count]) => count).map((entry) => entry.join(" ")).join(", ") || "empty";
}

function betterMove(frame) {
  return frame.review && frame.review.grade in FAULTY_GRADES ? frame.review.best : "";
}

// What a source holds. The source of this frame's move also shows, faded, what has just left it.
function sourceTiles(frame, source, held) {
  const { move = "", was, to_center: arrived = "" } = frame.marks;
  const isSource = move[0] === source;
  const left = [...held];
  const fresh = source === "C" ? [...arrived] : [];
  const takeOne = (tiles, letter) => tiles.includes(letter) && tiles.splice(tiles.indexOf(letter), 1).length > 0;
  return [...(isSource && was !== undefined ? was : held)].map((letter) => {
    const isGone = !takeOne(left, letter);
    const isFresh = takeOne(fresh, letter);
    return tile(
      letter,
      isGone && (letter === move[1] ? "taken" : "faint"),
      isFresh && "fresh",
      !isFresh && betterMove(frame).startsWith(source + letter) && "better",
      frame.kind === "fault" && (frame.marks.legal ?? []).some((legal) => legal.startsWith(source + letter)) && "option",
    );
  });
}

function drawTable(frame) {
  const table = byId("table");
  table.className = frame.factories ? "" : "unknown";
  if (!frame.factories) {
    table.replaceChildren("This record has no deals, so the factories are unknown.");
    table.ariaLabel = table.textContent;
    return;
  }
  const isPossible = (frame.marks.legal ?? []).some((legal) => legal.startsWith(frame.marks.move.slice(0, 2)));
  const emphasis = (source) => frame.marks.move?.[0] === source && (frame.kind === "fault" && !isPossible ? "wrong" : "source");
  const factories = frame.factories.map((held, index) => {
    const source = String(index + 1);
    const angle = (2 * Math.PI * index) / frame.factories.length;
    const factory = element("div", ["factory", emphasis(source)], element("b", "", source), ...sourceTiles(frame, source, held));
    factory.style.left = `${50 + 37.5 * Math.sin(angle)}%`;
    factory.style.top = `${50 - 37.5 * Math.cos(angle)}%`;
    return factory;
  });
  const center = element("div", ["center", emphasis("C")], frame.marker ? tile("1") : null, ...sourceTiles(frame, "C", frame.center));
  table.replaceChildren(...factories, center);
  table.ariaLabel = [...frame.factories.map((held, index) => `Factory ${index + 1}: ${spoken(held)}`), `Center: ${spoken(frame.center)}`].join(". ");
}

function drawSupply(frame) {
  const row = (name, counts) => [name, ...counts].map((text) => element("span", "", String(text)));
  const heading = [element("span", ""), ...Object.keys(COLORS).map((letter) => Object.assign(tile(letter), { title: COLORS[letter] }))];
  byId("supply").replaceChildren(...(frame.bag ? [...heading, ...row("Bag", frame.bag), ...row("Lid", frame.lid)] : []));
}

function drawBoard(game, frame, seat) {
  const board = game.boards[frame.boards[seat - 1]];
  const isMarked = frame.marks.seat === seat;
  const marks = isMarked ? frame.marks : {};
  const targetClasses = (target) => [
    isMarked && betterMove(frame)[2] === target && "better",
    String(marks.line) === target ? "wrong" : (marks.legal ?? []).some((legal) => legal[2] === target) && "option",
  ];
  const isAt = (cell, row, column) => cell?.[0] === row && cell[1] === column;
  const rows = board.lines.map((held, index) => {
    const row = index + 1;
    const fresh = marks.move?.[2] === String(row) ? (marks.to_line ?? 0) : 0;
    const line = [...held.padEnd(row, ".")].map((letter, place) => tile(letter, place < held.length && place >= held.length - fresh && "fresh"));
    const wall = [...board.wall[index]].map((letter, place) => {
      if (letter === "." && game.pattern) return tile(game.pattern[index][place], "faint");
      return tile(letter, (marks.lit ?? []).some((cell) => isAt(cell, row, place + 1)) && "lit", isAt(marks.placed, row, place + 1) && "placed");
    });
    const drawn = element("div", "row", element("div", ["line", ...targetClasses(String(row))], ...line), element("div", "wall", ...wall));
    return Object.assign(drawn, { role: "img", ariaLabel: `Line ${row}: ${spoken(held)}. Wall row ${row}: ${spoken(board.wall[index])}.` });
  });
  const slots = game.floorCosts.map((cost, place) => {
    const slot = tile(board.floor[place], place < board.floor.length && place >= board.floor.length - (marks.to_floor ?? 0) && "fresh");
    if (place >= board.floor.length) slot.append(`−${cost}`);
    return slot;
  });
  const floor = Object.assign(element("div", ["floor", ...targetClasses("F")], ...slots), { role: "img", ariaLabel: `Floor: ${spoken(board.floor)}.` });
  const hasWon = frame.winners?.includes(seat);
  const head = element(
    "div",
    "board-head",
    Object.assign(element("span", "name", game.names[seat - 1]), { title: game.names[seat - 1] }),
    hasWon || frame.turn === seat ? element("span", "note", hasWon ? "wins" : "to move") : null,
    marks.points === undefined ? null : element("span", "gain", `${marks.points < 0 ? "−" : "+"}${Math.abs(marks.points)}`),
    element("span", "score", String(board.score)),
  );
  const classes = ["board", `seat-${seat}`, frame.turn === seat && "turn", hasWon && "winner", isMarked && frame.kind === "fault" && "faulty"];
  return element("div", classes, head, ...rows, floor);
}

function drawFrame(game, frame) {
  drawTable(frame);
  drawSupply(frame);
  byId("boards").replaceChildren(...game.names.map((_, index) => drawBoard(game, frame, index + 1)));
  const comments = [frame === game.frames[0] && game.comment, frame.comment].filter(Boolean);
  const [first, ...rest] = frame.text;
  const isList = frame.kind === "scoring" || frame.kind === "end" || frame.kind === "fault";
  const lines = isList && rest.length > 2 ? [first, rest.map((line) => line.trim()).join("  ·  ")] : frame.text;
  byId("caption").classList.toggle("fault", frame.kind === "fault");
  byId("caption").replaceChildren(...lines.map((line) => element("p", "", line)), ...comments.map((text) => element("p", "comment", text)));
}
