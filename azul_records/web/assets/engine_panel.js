// The engine's best moves in the position shown, refined as it thinks.
import { button, chipOf, element, fill, signed } from "../../view/assets/dom.js";
import { codeAt } from "./lines.js";
import { call, pause, Refusal } from "./server.js";

const MOST_REMEMBERED = 300;
const REST_MILLISECONDS = 120; // someone stepping quickly through a game needs no deep search of each position

/** @typedef {{moves: Candidate[], isFinal?: boolean, isWaiting?: boolean, stage: number}} Thought */
/** @type {Map<string, Thought>} */
const remembered = new Map();

/** @param {Candidate} move */
function chanceOf({ chance, isExact }) {
  if (!isExact && chance > 0.99) return ">99%";
  if (!isExact && chance < 0.01) return "<1%";
  return `${Math.round(100 * chance)}%`;
}

export class EnginePanel {
  #switch = element("input", { type: "checkbox", role: "switch", checked: true });
  #status = element("span", "muted");
  #rows = element("div", "candidates");
  element = element(
    "section",
    { id: "engine", ariaLabel: "Engine" },
    element("div", "engine-head", element("label", "", this.#switch, "Best moves"), this.#status),
    this.#rows,
  );
  /** @type {Stop | null} */
  #stop = null;
  /** @type {string | null} */
  #obstacle = null;
  #turn = 0;
  /** @type {Promise<unknown>} */
  #deepSearch = Promise.resolve();
  #viewer;
  #onLine;

  /**
   * @param {import("../../view/assets/viewer.js").Viewer} viewer
   * @param {(from: Stop, line: BestPlay) => unknown} onLine
   */
  constructor(viewer, onLine) {
    this.#viewer = viewer;
    this.#onLine = onLine;
    this.#switch.onchange = () => viewer.go(viewer.stop);
  }

  /** @param {boolean} isOn */
  turn(isOn) {
    this.#switch.checked = isOn;
  }

  stop() {
    this.#turn++;
  }

  /**
   * @param {Stop} stop
   * @param {string | null} obstacle why the engine cannot play this game
   */
  follow(stop, obstacle) {
    this.#stop = stop;
    this.#obstacle = obstacle;
    this.stop();
    const isOn = this.#switch.checked && !obstacle;
    this.#switch.disabled = Boolean(obstacle);
    this.#rows.hidden = !isOn;
    this.#rows.classList.add("stale");
    if (isOn && stop.frame.turn) return this.#think(stop, this.#turn);
    fill(this.#rows);
    this.#status.textContent = this.#idleWords();
  }

  #idleWords() {
    if (this.#obstacle) return `None: ${this.#obstacle}.`;
    return this.#switch.checked ? "Nobody is to move" : "Off";
  }

  /**
   * @param {Stop} stop
   * @param {number} turn
   */
  async #think(stop, turn) {
    const code = codeAt(stop) ?? "";
    let thought = remembered.get(code);
    while (turn === this.#turn) {
      if (thought) this.#draw(stop, thought);
      if (thought?.isFinal) return;
      const stage = thought ? thought.stage + 1 : 0;
      if (stage) await Promise.allSettled([this.#deepSearch, pause(REST_MILLISECONDS)]);
      if (turn !== this.#turn) return;
      const search = call("think", { code, stage });
      if (stage) this.#deepSearch = search;
      const answer = await search.catch((error) =>
        error instanceof Refusal ? { refusal: error.message } : Promise.reject(error),
      );
      if (answer.refusal || answer.isWaiting) {
        if (turn === this.#turn)
          this.#status.textContent = answer.refusal ?? "Getting ready. The first time takes half a minute.";
        await pause(answer.refusal ? 1000 : 300);
        continue;
      }
      thought = /** @type {Thought} */ ({ ...answer, stage });
      if (remembered.size >= MOST_REMEMBERED) remembered.clear();
      remembered.set(code, thought);
    }
  }

  /**
   * @param {Stop} stop
   * @param {Thought} thought
   */
  #draw(stop, { moves, isFinal }) {
    const names = this.#viewer.game.names;
    const name = names[(stop.frame.turn ?? 1) - 1];
    let depth = isFinal ? "" : " · thinking…";
    if (moves[0].isExact) depth = " · proven";
    this.#status.textContent = `for ${name}${depth}`;
    this.#rows.classList.remove("stale");
    const focused = [...this.#rows.querySelectorAll("button")].findIndex((each) => each.matches(":focus"));
    fill(this.#rows, ...moves.map((move, rank) => this.#row(stop, move, rank, name)));
    this.#rows.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
    if (stop.frame.arrows) return;
    this.#viewer.stage.point(
      moves.map((move, rank) => ({ parts: move.parts, style: rank ? "other" : "better" })).reverse(),
    );
  }

  /**
   * @param {Stop} stop
   * @param {Candidate} move
   * @param {number} rank
   * @param {string} name
   */
  #row(stop, move, rank, name) {
    const moves = move.line.map((chip) => chip.written);
    const title = `${name}'s expected final lead in points, and chance to win`;
    const value = element(
      "span",
      { className: "value", title },
      element("b", "", signed(move.margin)),
      element("small", "", `${chanceOf(move)} win`),
    );
    const rest = element(
      "span",
      "rest muted",
      moves.length > 1 && element("span", "", "then"),
      ...move.line.slice(1, 6).map(chipOf),
    );
    const content = element("span", "", value, element("span", "words", element("span", "", move.words), rest));
    const row = button(
      content,
      () => this.#stop === stop && this.#onLine(stop, { moves, scoring: move.scoring }),
      rank ? "candidate" : "candidate best",
    );
    row.title = "Step through this line";
    row.disabled = !moves.length;
    return row;
  }
}
