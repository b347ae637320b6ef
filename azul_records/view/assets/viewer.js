// Which game and frame are shown, and the ways to change that: buttons, keys, autoplay and the address.
const { games } = JSON.parse(byId("data").textContent);
const AUTOPLAY_MILLISECONDS = 1000;
let game, index, entries, graphs, timer;

const isFlagged = (frame) => frame.kind === "fault" || frame.review?.grade in FAULTY_GRADES;
const indicesOf = (test) => game.frames.flatMap((frame, at) => (test(frame) ? [at] : []));

function show(at) {
  index = Math.max(0, Math.min(game.frames.length - 1, at));
  drawFrame(game, game.frames[index]);
  for (const drawn of graphs) drawn.show(index);
  const list = byId("moves");
  const entry = entries[index];
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  entry.setAttribute("aria-current", "step");
  list.scrollTop = Math.min(Math.max(list.scrollTop, entry.offsetTop + 70 - list.clientHeight), entry.offsetTop - 30);
}

function step(at) {
  show(at);
  const address = `#${games.length > 1 ? `${games.indexOf(game) + 1}/` : ""}${game.frames[index].id}`;
  try {
    history.replaceState(null, "", address);
  } catch {
    // Embedded in a notebook or a report, the page has no address of its own.
  }
}

function autoplay(isOn) {
  clearInterval(timer);
  timer = isOn ? setInterval(() => (index < game.frames.length - 1 ? step(index + 1) : autoplay(false)), AUTOPLAY_MILLISECONDS) : undefined;
  if (isOn) step(index < game.frames.length - 1 ? index + 1 : 0);
  byId("play").ariaPressed = isOn;
  byId("play").textContent = isOn ? "Pause" : "Play";
}

function go(at) {
  autoplay(false);
  step(at);
}

function choose(number) {
  game = games[number];
  byId("chooser").selectedIndex = number;
  byId("title").textContent = game.names.join(" – ");
  byId("about").textContent = [game.status !== "valid" && game.status, game.about].filter(Boolean).join(" · ");
  byId("flagged").hidden = !game.frames.some(isFlagged);
  byId("flagged").textContent = game.status === "invalid" ? "Show the fault (m)" : "Next mistake (m)";
  document.body.className = `seats-${game.names.length}`;
  entries = drawMoveList(game, go);
  graphs = drawGraphs(game, go);
}

function followAddress() {
  const [, number = "1", written] = location.hash.match(/^#?(?:(\d+)\/)?(.*)$/);
  choose(games[number - 1] ? number - 1 : 0);
  const label = /^\d+$/.test(written) ? `${written}.0` : written || game.opensOn || "fault";
  const at = game.frames.findIndex((frame) => frame.id === label);
  show(at < 0 && label === "end" ? Infinity : at);
  if (at < 0 && written && label !== "end") byId("caption").prepend(element("p", "", `This game has no position ${written}.`));
}

const deals = () => indicesOf((frame) => frame.kind === "deal" || frame.kind === "start");
const ACTIONS = {
  first: () => go(0),
  "previous-round": () => go(deals().findLast((at) => at < index) ?? 0),
  previous: () => go(index - 1),
  play: () => autoplay(timer === undefined),
  next: () => go(index + 1),
  "next-round": () => go(deals().find((at) => at > index) ?? Infinity),
  last: () => go(Infinity),
  flagged: () => go(indicesOf(isFlagged).find((at) => at > index) ?? indicesOf(isFlagged)[0] ?? index),
};
const KEYS = { Home: "first", ArrowUp: "previous-round", ArrowLeft: "previous", " ": "play", ArrowRight: "next", ArrowDown: "next-round", End: "last", m: "flagged" };

for (const [id, action] of Object.entries(ACTIONS)) byId(id).addEventListener("click", action);
document.addEventListener("keydown", (event) => {
  const isForControl = event.target.tagName === "SELECT" || (event.key === " " && event.target.tagName === "BUTTON");
  if (!(event.key in KEYS) || isForControl || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  ACTIONS[KEYS[event.key]]();
});
byId("chooser").hidden = games.length < 2;
byId("chooser").append(
  ...games.map((each, number) => {
    const scores = each.names.map((name, seat) => `${name} ${each.scores[seat]}`).join(", ");
    return element("option", "", `${each.place ?? number + 1}${each.opensOn ? ` at ${each.opensOn}` : ""} · ${scores}${each.status === "valid" ? "" : ` (${each.status})`}`);
  }),
);
byId("chooser").addEventListener("change", (event) => {
  choose(event.target.selectedIndex);
  go(indicesOf((frame) => frame.id === (game.opensOn || "fault"))[0] ?? 0);
  event.target.blur();
});
window.addEventListener("hashchange", followAddress);
followAddress();
