// The players of the library, and each one's page.
import { button, counted, element, fill, onceButton, svgElement } from "../../view/assets/dom.js";
import { gameRow } from "./game_rows.js";
import { habitLine } from "./habits.js";
import { field, setOptions, tell } from "./messages.js";
import { askForReport } from "./selection.js";
import { call } from "./server.js";
import { WorkPanel } from "./work.js";

const HABITS_SHOWN = 2;
const RATINGS =
  "Everyone starts at a rating of 1500, and gains more for beating a stronger player. Only finished games without a fault count.";

/** @typedef {{title: string, finished: number, wins: number, meanScore: number, rating: number, history: [string, number][]}} Standing */
/** @typedef {{name: string, ahead: number, level: number, behind: number}} Opponent */
/** @typedef {{name: string, games: number, standings: Standing[], opponents: Opponent[], last: Row[], spellings: string[], strangers: string[], habits: Habit[]}} Profile */

/**
 * @param {string} name
 * @param {string} words
 */
export function playerLink(name, words = name) {
  return element("a", { href: `#/players?${new URLSearchParams({ name })}` }, element("bdi", "", words));
}

/**
 * @param {string[]} headings
 * @param {(Node | string | number)[][]} rows
 */
function table(headings, rows) {
  const cell = (/** @type {Node | string | number} */ value) =>
    element("td", "", value instanceof Node ? value : String(value));
  const head = element("tr", "", ...headings.map((heading) => element("th", "", heading)));
  return element("table", "figures", head, ...rows.map((row) => element("tr", "", ...row.map(cell))));
}

/** @param {Standing} standing */
function ratingChart({ history }) {
  const ratings = [1500, ...history.map(([, rating]) => rating)];
  const top = Math.ceil((Math.max(...ratings) + 1) / 50) * 50;
  const bottom = Math.floor((Math.min(...ratings) - 1) / 50) * 50;
  const height = (/** @type {number} */ rating) => `${(100 * (top - rating)) / (top - bottom)}`;
  const points = ratings.map((rating, game) => `${(100 * game) / history.length},${height(rating)}`).join(" ");
  const start = svgElement("line", { x1: 0, x2: 100, y1: height(1500), y2: height(1500) });
  const label = `Rating from 1500 to ${ratings.at(-1)}, between ${Math.min(...ratings)} and ${Math.max(...ratings)}`;
  const frame = { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label };
  const axis = (/** @type {string} */ name, /** @type {unknown[]} */ ...ends) =>
    element("div", name, ...ends.map((end) => element("span", "", String(end))));
  return element(
    "figure",
    "rating",
    axis("heights", top, bottom),
    svgElement("svg", frame, start, svgElement("polyline", { points })),
    axis("days", history[0][0] || "first game", "game by game", history.at(-1)?.[0] || "last game"),
  );
}

/** @param {Standing} standing */
function standingCard(standing) {
  const { title, finished, wins, meanScore, rating } = standing;
  const words = `Won ${wins} of ${counted(finished, "finished game")}, with ${meanScore} points on average.`;
  const heading = element("h2", "", `${title}: rating ${rating}`);
  return element("section", "card", heading, element("p", "", words), ratingChart(standing));
}

/** @param {Profile} profile */
function habitsCard({ name, habits }) {
  const lines = habits.slice(0, HABITS_SHOWN).map((habit) => {
    const line = habitLine(habit);
    const href = `#/practice?${new URLSearchParams({ player: name, cause: habit.cause })}`;
    line.append(element("a", { href }, "Practice these"));
    return line;
  });
  return element("section", "card", element("h2", "", "What to work on"), ...lines);
}

export class PlayersPage {
  element = element("main", "sheet");
  #work = new WorkPanel(() => {});
  #name;

  /**
   * @param {Hello} _hello
   * @param {string} rest
   */
  constructor(_hello, rest) {
    this.#name = new URLSearchParams(rest).get("name");
  }

  async start() {
    if (!this.element.childElementCount) fill(this.element, element("p", "muted", "Reading the games…"));
    if (this.#name === null) return this.#drawRoster();
    this.#drawProfile(await call("player", { spelling: this.#name }));
    await this.#work.refresh();
  }

  close() {
    this.#work.close();
  }

  async #drawRoster() {
    /** @type {{players: {name: string, games: number, standings: Standing[]}[]}} */
    const { players } = await call("players");
    const rows = players.map(({ name, games, standings }) => {
      const wins = standings.reduce((sum, standing) => sum + standing.wins, 0);
      const [most] = standings;
      const rating = most ? `${most.rating}${most.title === "Azul" ? "" : ` in ${most.title}`}` : "";
      return [playerLink(name), games, wins, rating];
    });
    const content = rows.length ? table(["Player", "Games", "Wins", "Rating"], rows) : "No games yet.";
    fill(
      this.element,
      element("h1", "", "Players"),
      element("section", "card", content),
      element("p", "muted", RATINGS),
    );
  }

  /** @param {Profile} profile */
  #drawProfile(profile) {
    const { name, games, standings, opponents, last } = profile;
    const query = new URLSearchParams({ player: name });
    const rows = opponents.map((each) => [playerLink(each.name), each.ahead, each.level, each.behind]);
    fill(
      this.element,
      element("h1", "", element("bdi", "", name)),
      element(
        "div",
        "buttons starting",
        element("a", { className: "button", href: `#/games?${query}` }, counted(games, "game")),
        element("a", { className: "button", href: `#/practice?${query}` }, "Practice"),
        onceButton("Report", () => askForReport({ filter: { player: name } }, this.#work)),
      ),
      this.#work.element,
      profile.habits.length > 0 && habitsCard(profile),
      ...standings.map(standingCard),
      element("p", "muted", RATINGS),
      element("h2", "", "Last games"),
      element("ul", "games card", ...last.map((game) => gameRow(game))),
      this.#spellings(profile),
      rows.length > 0 && element("section", "card", table(["Against", "Ahead", "Level", "Behind"], rows)),
    );
  }

  /** @param {Profile} profile */
  #spellings({ name, spellings, strangers }) {
    /**
     * @param {object} request
     * @param {string} news
     */
    const change = async (request, news) => {
      await call("merge", request);
      await this.start();
      tell(news);
    };
    const other = element("select");
    setOptions(other, [["", "Choose a name"], ...strangers.map((each) => /** @type {Option} */ ([each, each]))], "");
    const merge = () => other.value && change({ spelling: other.value, name }, `${other.value} now counts as ${name}.`);
    const rows = spellings.map((spelling) => {
      const separate = button("Separate", () => change({ spelling }, `${spelling} is another player again.`));
      return element("div", "job", element("span", "", `Also written as ${spelling}`), separate);
    });
    const offer = element(
      "div",
      "job",
      field(`Another spelling, to count as ${name}`, other),
      onceButton("Merge", merge),
    );
    return element("section", "card", element("h2", "", "Other spellings"), ...rows, offer);
  }
}
