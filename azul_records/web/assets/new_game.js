// Start a game: one at a real table to record, or one against the engine, perhaps from a position.
import { button, element, fill, onceButton } from "../../view/assets/dom.js";
import { chooser, controlFor, field, gameChooser, openDialog } from "./messages.js";
import { choiceButton } from "./move_input.js";
import { call, callOnce } from "./server.js";

/** @typedef {{game: string, code: string, seats: number, player: number, round: number}} Start */
const SETUPS = { table: "As on the table", random: "Random" };
/** @type {Record<string, string>} */
const LEVELS = {
  beginner: "Beginner: takes what looks best now",
  casual: "Casual: looks one move ahead",
  club: "Club: looks a few moves ahead",
  strong: "Strong: searches the whole round",
};
const NAMES_KEY = "azul-board-names";

/** @returns {string[]} */
export function lastNames() {
  return (localStorage.getItem(NAMES_KEY) ?? "").split("\n");
}

/** @param {string[]} names */
export function rememberNames(names) {
  localStorage.setItem(NAMES_KEY, names.join("\n"));
}

/**
 * With `setup`, the server asks about the game's set-up until it has all the answers.
 * @param {{setup?: string[], [key: string]: unknown}} wanted
 */
export async function createGame(wanted) {
  /** @type {{id?: string, text: string[], choices: Choice[]}} */
  const { id, text, choices } = await callOnce("create", wanted);
  document.querySelector("dialog")?.close();
  if (id) {
    // Until the page has gone, its button must take no second tap.
    const hasLeft = new Promise((resolve) => window.addEventListener("hashchange", resolve, { once: true }));
    location.hash = `#/game/${id}`;
    await hasLeft;
    return;
  }
  const given = wanted.setup ?? [];
  /** @type {Promise<void> | undefined} only one answer counts */
  let answered;
  const answer = (/** @type {string[]} */ setup) => {
    answered ??= createGame({ ...wanted, setup }).finally(() => {
      answered = undefined;
    });
    return answered;
  };
  const answers = choices.map(({ name, parts }) => choiceButton(parts[0], () => answer([...given, name])));
  const back = given.length > 0 && button("Back", () => answer(given.slice(0, -1)));
  const cancel = button("Cancel", () => dialog.close());
  const dialog = openDialog(text[0], element("div", "answers", ...answers), element("div", "buttons", back, cancel));
}

/**
 * The number of players and the game's own settings, which a position to start from has decided already.
 * @param {KindOfGame} kind
 * @param {Start | null} start
 */
function settingsOf(kind, start) {
  const size = chooser(Object.fromEntries(kind.seats.map((count) => [count, `${count}`])), `${start?.seats ?? 2}`);
  const controls = kind.settings.map(controlFor);
  const own = kind.settings.map(({ words }, index) => field(words, controls[index]));
  return {
    size,
    fields: start ? [] : [kind.seats.length > 1 && field("Players", size), ...own],
    values: () => Object.fromEntries(kind.settings.map(({ name }, index) => [name, controls[index].value])),
  };
}

/**
 * @param {string} value
 * @param {string} placeholder
 */
function nameInput(value, placeholder) {
  return element("input", { value, placeholder, maxLength: 60 });
}

/**
 * @param {string} game
 * @param {KindOfGame} kind
 * @param {Start | null} start
 */
function recordCard(game, kind, start) {
  const names = [0, 1, 2, 3].map((seat) => nameInput(lastNames()[seat] ?? "", `Player ${seat + 1}`));
  const labels = start ? ["Player 1", "Player 2", "Player 3", "Player 4"] : ["Who starts", "Second", "Third", "Fourth"];
  const { size, fields, values } = settingsOf(kind, start);
  const setup = chooser(SETUPS, "table");
  const seats = element("div", "fields");
  const seated = () => names.slice(0, Number(size.value));
  const showSeats = () => fill(seats, ...seated().map((input, seat) => field(labels[seat], input)));
  size.onchange = showSeats;
  showSeats();
  const begin = () => {
    const players = seated().map((input) => input.value);
    rememberNames(names.map((input) => input.value));
    const answers = setup.value === "table" ? [] : undefined;
    return createGame({ game, players, mode: "record", settings: values(), setup: answers, start: start?.code });
  };
  return element(
    "section",
    { className: "card", ariaLabel: "Record" },
    element("h2", "", "Record a game at your table"),
    element("p", "muted", "Tap in each deal, then each move. The board keeps the score, and saves every step."),
    !start && element("div", "fields", ...fields, kind.hasSetup && field("Set-up", setup)),
    seats,
    onceButton("Start recording", begin, "primary"),
  );
}

/**
 * @param {string} game
 * @param {KindOfGame} kind
 * @param {Start | null} start
 */
function playCard(game, kind, start) {
  const name = nameInput(lastNames()[(start?.player ?? 1) - 1] ?? "", "You");
  const { size, fields, values } = settingsOf(kind, start);
  const levels = Object.fromEntries(kind.levels.map((each) => [each, LEVELS[each]]));
  const level = chooser(levels, kind.levels[1] ?? kind.levels[0]);
  const seatNumbers = Array.from({ length: start?.seats ?? 0 }, (_, index) => index + 1);
  const seatWords = seatNumbers.map((seat) => [seat, `Player ${seat}${seat === start?.player ? ", to move" : ""}`]);
  const seat = start
    ? chooser(Object.fromEntries(seatWords), String(start.player))
    : chooser({ 1: "First", 2: "Second" }, "1");
  if (start) {
    seat.onchange = () => {
      name.value = lastNames()[Number(seat.value) - 1] ?? ""; // a set-up's names belong to its boards
    };
  }
  const begin = () => {
    const count = Number(size.value);
    const players = Array.from(
      { length: count },
      (_, index) => `Engine${count > 2 ? ` ${index + 1}` : ""} (${level.value})`,
    );
    players[Number(seat.value) - 1] = name.value.trim() || "You";
    return createGame({
      game,
      players,
      mode: "play",
      settings: values(),
      level: level.value,
      seat: Number(seat.value),
      start: start?.code,
    });
  };
  return element(
    "section",
    { className: "card", ariaLabel: "Play" },
    element("h2", "", "Play against the engine"),
    element("p", "muted", "You can take moves back, and turn on its hints."),
    fields.some(Boolean) && element("div", "fields", ...fields),
    element("div", "fields", field("Your name", name), field("You play", seat)),
    field("Level", level),
    onceButton("Start playing", begin, "primary"),
  );
}

export class NewGamePage {
  element = element("main", "sheet");
  #games;
  #code;

  /**
   * @param {Hello} hello
   * @param {string} code of the position to start from, if any
   */
  constructor({ games }, code) {
    this.#games = games;
    this.#code = code;
  }

  async start() {
    /** @type {Start | null} */
    const start = this.#code ? await call("setup", { code: this.#code }) : null;
    const game = gameChooser(this.#games, start?.game ?? Object.keys(this.#games)[0]);
    const cards = element("div", "cards");
    const showCards = () => {
      const makers = start ? [playCard, recordCard] : [recordCard, playCard];
      fill(cards, ...makers.map((make) => make(game.value, this.#games[game.value], start)));
    };
    game.onchange = showCards;
    showCards();
    const title = start ? `Go on from round ${start.round}` : "New game";
    fill(this.element, element("h1", "", title), !start && field("Game", game), cards);
  }
}
