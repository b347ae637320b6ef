// Start a game: one at a real table to record, or one against the engine, perhaps from a position.
import { button, element, fill } from "../../view/assets/dom.js";
import { chooser, field } from "./messages.js";
import { call } from "./server.js";

const SIZES = { 2: "2", 3: "3", 4: "4" };
const WALLS = { standard: "Colored", gray: "Gray" };
const LEVELS = {
  beginner: "Beginner: just fills its lines",
  casual: "Casual: looks one move ahead",
  club: "Club: looks a few moves ahead",
  strong: "Strong: searches the whole round",
};
const NAMES_KEY = "azul-board-names";

/** @returns {string[]} */
function lastNames() {
  return (localStorage.getItem(NAMES_KEY) ?? "").split("\n");
}

/** @param {object} wanted */
export async function createGame(wanted) {
  const { id } = await call("create", wanted);
  location.hash = `#/game/${id}`;
}

/**
 * @param {string} value
 * @param {string} placeholder
 */
function nameInput(value, placeholder) {
  return element("input", { value, placeholder, maxLength: 60 });
}

/** @param {{code: string, seats: number} | null} start */
function recordCard(start) {
  const names = [0, 1, 2, 3].map((seat) => nameInput(lastNames()[seat] ?? "", `Player ${seat + 1}`));
  const labels = start ? ["Player 1", "Player 2", "Player 3", "Player 4"] : ["Who starts", "Second", "Third", "Fourth"];
  const seats = element("div", "fields");
  const seated = () => names.slice(0, Number(size.value));
  const showSeats = () => fill(seats, ...seated().map((input, seat) => field(labels[seat], input)));
  const size = chooser(SIZES, String(start?.seats ?? 2), showSeats);
  const wall = chooser(WALLS, "standard");
  showSeats();
  const begin = () => {
    const players = seated().map((input) => input.value);
    localStorage.setItem(NAMES_KEY, names.map((input) => input.value).join("\n"));
    return createGame({ players, mode: "record", wall: wall.value, start: start?.code });
  };
  return element(
    "section",
    { className: "card", ariaLabel: "Record" },
    element("h2", "", "Record a game at your table"),
    element("p", "muted", "Tap in each deal, then each move. The board keeps the score, and saves every step."),
    !start && element("div", "fields", field("Players", size), field("Wall", wall)),
    seats,
    button("Start recording", begin, "primary"),
  );
}

/** @param {{code: string, seats: number, player: number} | null} start */
function playCard(start) {
  const name = nameInput(lastNames()[0], "You");
  const size = chooser(SIZES, String(start?.seats ?? 2));
  const wall = chooser(WALLS, "standard");
  const level = chooser(LEVELS, "casual");
  const seatNumbers = Array.from({ length: start?.seats ?? 0 }, (_, index) => index + 1);
  const seatWords = seatNumbers.map((seat) => [seat, `Player ${seat}${seat === start?.player ? ", to move" : ""}`]);
  const seat = start
    ? chooser(Object.fromEntries(seatWords), String(start.player))
    : chooser({ 1: "First", 2: "Second" }, "1");
  const begin = () => {
    const count = Number(size.value);
    const players = Array.from(
      { length: count },
      (_, index) => `Engine${count > 2 ? ` ${index + 1}` : ""} (${level.value})`,
    );
    players[Number(seat.value) - 1] = name.value.trim() || "You";
    return createGame({
      players,
      mode: "play",
      wall: wall.value,
      level: level.value,
      seat: Number(seat.value),
      start: start?.code,
    });
  };
  return element(
    "section",
    { className: "card", ariaLabel: "Play" },
    element("h2", "", "Play against the engine"),
    element(
      "p",
      "muted",
      "You can take moves back, and turn on its hints. On the gray wall it plays no better than Casual.",
    ),
    !start && element("div", "fields", field("Players", size), field("Wall", wall)),
    element("div", "fields", field("Your name", name), field("You play", seat)),
    field("Level", level),
    button("Start playing", begin, "primary"),
  );
}

export class NewGamePage {
  element = element("main", "sheet");
  #code;

  /**
   * @param {Hello} _
   * @param {string} code of the position to start from, if any
   */
  constructor(_, code) {
    this.#code = code;
  }

  async start() {
    const found = this.#code ? await call("setup", { code: this.#code }) : null;
    const start = found && { code: found.code, seats: found.setup.seats, player: found.setup.player };
    const cards = start ? [playCard(start), recordCard(start)] : [recordCard(null), playCard(null)];
    const title = start ? `Go on from round ${found.setup.round}` : "New game";
    fill(this.element, element("h1", "", title), element("div", "cards", ...cards));
  }
}
