// The offline page: which game is shown, and the address that follows it.
import { counted, element, fill } from "./dom.js";
import { Viewer } from "./viewer.js";

/** @type {{games: Game[], pools: Pools, notices: string[]}} */
const { games, pools, notices } = JSON.parse(document.getElementById("data")?.textContent ?? "");
const viewer = new Viewer();
const title = element("h1", { id: "title" });
const about = element("p", { id: "about" });
const chooser = element("select", { id: "chooser", ariaLabel: "Game", hidden: games.length < 2 }, ...games.map(option));

/**
 * @param {Game} game
 * @param {number} index
 */
function option(game, index) {
  const place = `${game.place ?? index + 1}${game.opensOn ? ` at ${game.opensOn}` : ""}`;
  const scores = game.names.map((name, seat) => `${name} ${game.scores[seat]}`).join(", ");
  return element("option", "", `${place} · ${scores}${game.status === "valid" ? "" : ` (${game.status})`}`);
}

/**
 * @param {number} index
 * @returns the stop to open on
 */
function choose(index) {
  const game = games[index];
  chooser.selectedIndex = index;
  fill(title, game.names.join(" – "));
  fill(about, [game.status !== "valid" && game.status, game.about].filter(Boolean).join(" · "));
  viewer.load(game, pools);
  return viewer.find(game.opensOn || "fault") ?? viewer.line[0];
}

/** @param {Stop} stop */
function keepAddress(stop) {
  const game = games.length > 1 ? `${chooser.selectedIndex + 1}/` : "";
  try {
    history.replaceState(null, "", `#${game}${stop.frame.id}`);
  } catch {
    // Embedded in a notebook or a report, the page has no address of its own.
  }
}

function followAddress() {
  const [, number = "1", label] = location.hash.match(/^#?(?:(\d+)\/)?(.*)$/) ?? [];
  const hasGame = Number(number) >= 1 && Number(number) <= games.length;
  const opening = choose(hasGame ? Number(number) - 1 : 0);
  const wanted = hasGame && label ? viewer.find(label.replaceAll(/%7E/gi, "~")) : opening;
  viewer.onShow = () => {};
  viewer.show(wanted ?? opening);
  viewer.onShow = keepAddress;
  const missingGame = `This page has ${counted(games.length, "game")}, and no game ${number}. This is the first.`;
  if (!hasGame) viewer.caption.prepend(element("p", "warning", missingGame));
  else if (!wanted) viewer.caption.prepend(element("p", "warning", `This game has no position ${label}.`));
}

function noticeList() {
  const list = element("ul", "", ...notices.map((text) => element("li", "", text)));
  return element("details", { id: "notices" }, element("summary", "", counted(notices.length, "remark")), list);
}

chooser.onchange = () => viewer.go(choose(chooser.selectedIndex));
document.addEventListener("keydown", (event) => viewer.press(event));
window.addEventListener("hashchange", followAddress);
const heading = element(
  "header",
  "heading",
  element("div", "titles", title, about),
  chooser,
  notices.length > 0 && noticeList(),
);
document.body.append(heading, viewer.element);
followAddress();
