// Practice: a player's own mistakes, as puzzles.
import { button, counted, element, fill } from "../../view/assets/dom.js";
import { Viewer } from "../../view/assets/viewer.js";
import { habitLine } from "./habits.js";
import { lineFrom } from "./lines.js";
import { setOptions } from "./messages.js";
import { MoveInput } from "./move_input.js";
import { call } from "./server.js";

const PLAYER_KEY = "azul-board-pupil";

/** @typedef {{key: string, turn: number, id: string, label: string, game: Game, pools: Pools, choices: Choice[]}} Puzzle */
/** @typedef {{isRight: boolean, frame: Frame, pools: Pools, lines: Record<string, BestPlay>, number: number}} Answer */

export class PracticePage {
  element = element("div");
  #pupil = element("select", { ariaLabel: "Whose mistakes" });
  #causes = element("select", { ariaLabel: "Which mistakes" });
  #heading = element("header", "pupil", this.#pupil, this.#causes);
  #panel = element("section", "card");
  /** @type {Puzzle | null} */
  #puzzle = null;
  /** @type {Answer | null} */
  #answer = null;
  #player = "";
  #viewer;
  #input;
  #wanted;
  #cause;

  /**
   * @param {Hello} _hello
   * @param {string} rest
   */
  constructor(_hello, rest) {
    const query = new URLSearchParams(rest);
    this.#wanted = query.get("player");
    this.#cause = query.get("cause");
    const viewer = new Viewer();
    this.#viewer = viewer;
    viewer.book.hidden = true;
    viewer.element.classList.add("unheaded");
    viewer.onShow = (stop) => this.#onShow(stop);
    this.#input = new MoveInput(
      viewer.stage,
      (name) => this.#give(name),
      (buttons, chosen) => this.#onPick(buttons, chosen),
    );
  }

  async start() {
    const { players, player, isSample, habits, cause, total, solved, puzzle } = await call("puzzle", {
      player: this.#wanted ?? localStorage.getItem(PLAYER_KEY),
      cause: this.#cause,
    });
    this.#player = player;
    this.#puzzle = puzzle;
    this.#answer = null;
    /** @type {Map<string, number>} */
    const counts = new Map(players);
    const names = [...counts].map(([name, puzzles]) => /** @type {Option} */ ([name, `${name} (${puzzles})`]));
    setOptions(this.#pupil, names, player);
    if (this.#wanted && this.#wanted !== player) {
      const href = `#/games?${new URLSearchParams({ player: this.#wanted })}`;
      const words = element("p", "lead", `${this.#wanted} has no puzzles yet. They come from reviewed games.`);
      const card = element("section", "card", words, element("a", { href }, "Choose games to review"));
      fill(this.element, element("main", "sheet narrow", card));
      return;
    }
    this.#pupil.onchange = () => {
      localStorage.setItem(PLAYER_KEY, this.#pupil.value);
      this.#wanted = null;
      this.#cause = null;
      history.replaceState(null, "", "#/practice");
      return this.start();
    };
    fill(
      this.#panel,
      element("h2", "", "Practice"),
      element("p", { id: "standing" }, `${solved} of ${counted(total, "puzzle")} solved`),
      element("progress", { max: total || 1, value: solved, ariaLabel: "Solved" }),
      this.#offerCauses(habits, cause),
      element(
        "p",
        "muted",
        "Any move within a point of the best is right. A puzzle that you miss comes back soon, and a solved one after some days.",
      ),
      isSample &&
        element("p", "muted", "These are from the sample game. Review one of your own to practice your mistakes."),
    );
    if (!puzzle) {
      this.#panel.append(element("p", "lead", "All solved for now. Review another game for more."));
      fill(this.element, this.#heading, element("main", "sheet narrow", this.#panel));
      return;
    }
    const viewer = this.#viewer;
    viewer.aside.prepend(this.#panel);
    if (!viewer.element.isConnected) fill(this.element, this.#heading, viewer.element);
    viewer.load(puzzle.game, puzzle.pools);
    viewer.element.classList.add("reviewed");
    viewer.show(viewer.line[0]);
  }

  /**
   * @param {Habit[]} habits
   * @param {string | null} cause the one that the puzzles are narrowed to
   * @returns what to work on, if the reviews tell
   */
  #offerCauses(habits, cause) {
    const options = habits.map((each) => /** @type {Option} */ ([each.cause, `${each.words} (${each.mistakes})`]));
    setOptions(this.#causes, [["", "All mistakes"], ...options], cause ?? "");
    this.#causes.hidden = !habits.length;
    this.#causes.onchange = () => {
      this.#cause = this.#causes.value || null;
      const query = new URLSearchParams({ player: this.#player, cause: this.#causes.value });
      history.replaceState(null, "", `#/practice?${query}`);
      return this.start();
    };
    const habit = habits.find((each) => each.cause === cause) ?? habits[0];
    return habit && habitLine(habit);
  }

  /**
   * @param {HTMLElement[] | null} buttons
   * @param {string[]} chosen
   */
  #onPick(buttons, chosen) {
    const viewer = this.#viewer;
    const letGo = () => viewer.go(viewer.stop);
    if (!buttons) return letGo();
    const { hint } = this.#input;
    fill(viewer.actions, ...buttons, (chosen.length > 1 || Boolean(hint)) && button("Cancel", letGo));
    if (hint) fill(viewer.caption, element("p", "lead", hint), element("p", "", chosen.join(" › ")));
  }

  close() {
    this.#viewer.autoplay(false);
  }

  /** @param {Stop} stop */
  #onShow(stop) {
    const { actions, caption } = this.#viewer;
    const answer = this.#answer;
    this.#input.offer(answer ? [] : (this.#puzzle?.choices ?? []));
    if (!answer) {
      fill(
        actions,
        button("Show the answer", () => this.#give(null)),
      );
      return;
    }
    if (!stop.owner) caption.classList.add(answer.isRight ? "better" : "fault");
    const lines = Object.entries(answer.lines).map(([name, line]) =>
      button(name, () => this.#showLine(name, line, answer.number)),
    );
    fill(
      actions,
      button("Next puzzle", () => this.start(), "primary"),
      ...lines,
    );
  }

  /** @param {string | null} move */
  async #give(move) {
    const viewer = this.#viewer;
    const puzzle = this.#puzzle;
    if (!puzzle) return;
    fill(viewer.actions, element("span", "muted", "Checking…"));
    try {
      /** @type {Answer} */
      const answer = await call("answer", { player: this.#player, key: puzzle.key, turn: puzzle.turn, move });
      if (puzzle !== this.#puzzle) return;
      this.#answer = answer;
      Object.assign(viewer.line[0], { frame: answer.frame, pools: answer.pools });
      this.#panel.append(element("a", { href: `#/game/${puzzle.id}/${puzzle.label}-before` }, "Open this game here"));
    } finally {
      viewer.go(viewer.line[0]);
    }
    viewer.actions.querySelector("button")?.focus({ preventScroll: true });
  }

  /**
   * @param {string} name
   * @param {BestPlay} line
   * @param {number} number
   */
  async #showLine(name, line, number) {
    const viewer = this.#viewer;
    const from = viewer.line[0];
    const [first] = await lineFrom(from, viewer.game.names, line, name, number);
    if (from === viewer.line[0]) viewer.go(first);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (!this.#puzzle) return;
    this.#input.press(event);
    this.#viewer.press(event);
  }
}
