// Set up a position by hand, or from a code.
import { button, element, fill, tileIcon } from "../../view/assets/dom.js";
import { Stage } from "../../view/assets/stage.js";
import { chooser, copyCode, field } from "./messages.js";
import { enablePart } from "./move_input.js";
import { createGame } from "./new_game.js";
import { call, Refusal } from "./server.js";

/** @typedef {{seats: number, wall: string, round: number, player: number, boards: {score: number}[]}} Setup */
const DRAFT_KEY = "azul-board-setup";
const ADVICE = "Choose a tile below, then tap where it goes: a factory, the center, a line, the wall or the floor.";

export class SetupPage {
  #stage = new Stage();
  #caption = element("div", { id: "caption", role: "status" });
  #brushes = element("div", { id: "actions", role: "group", ariaLabel: "Tile to place" });
  #facts = element("div", "fields");
  #text = element("textarea", { rows: 4, spellcheck: false, ariaLabel: "The position's code" });
  #analyze = button("Analyze", () => this.#startAnalysis(), "primary");
  #play = button("Play from here", () => location.assign(`#/new/${this.#code}`));
  /** @type {Setup} */
  #setup = /** @type {never} */ (null);
  /** @type {Promise<unknown>} */
  #changes = Promise.resolve();
  #brush = "";
  #code;
  #isOpen = true;

  /**
   * @param {Hello} hello
   * @param {string} code
   */
  constructor({ arts }, code) {
    this.#code = code;
    [this.#brush] = Object.keys(arts);
    const brushes = [...Object.entries(arts), ["1", "first-player marker"], ["", "Erase"]].map(([art, name]) => {
      const brush = button(art ? tileIcon(art) : name, () => this.#takeBrush(art), art ? "tap" : "");
      return Object.assign(brush, { ariaLabel: name, title: name, value: art });
    });
    fill(this.#brushes, ...brushes);
    this.#takeBrush(this.#brush);
    this.#stage.element.classList.add("editing");
    this.#stage.element.onclick = (event) => this.#paint(event.target);
    const read = button("Read the code", () => this.#read(this.#text.value));
    const clear = button("Clear", () => this.#change(() => ({})));
    const copy = button("Copy", () => copyCode(this.#code));
    const form = element(
      "section",
      "card",
      element("div", "buttons wide", this.#analyze, this.#play),
      this.#facts,
      field("Code", this.#text),
      element("div", "buttons wide", read, copy, clear),
    );
    const deck = element("section", { id: "deck" }, this.#caption, this.#brushes);
    this.element = element(
      "main",
      "viewer unheaded",
      element("div", "play-area", this.#stage.element, deck),
      element("aside", "", form),
    );
  }

  async start() {
    const code = this.#code;
    // A position that is half built has no code, so the tab keeps it, with the address that it was left at.
    const draft = JSON.parse(sessionStorage.getItem(DRAFT_KEY) ?? "null");
    const isResumed = draft && (!code || code === draft.address);
    await this.#change(() => (isResumed ? { setup: draft.setup } : {}));
    if (code && !isResumed) await this.#read(code);
  }

  close() {
    this.#isOpen = false;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if ((event.key === "Enter" || event.key === " ") && this.#paint(event.target)) event.preventDefault();
  }

  /** @param {string} art */
  #takeBrush(art) {
    this.#brush = art;
    for (const each of this.#brushes.querySelectorAll("button")) each.ariaPressed = String(each.value === art);
  }

  /** @param {EventTarget | null} target */
  #paint(target) {
    const part = target instanceof HTMLElement && target.dataset.part;
    const brush = this.#brush;
    return part && this.#change(() => ({ setup: this.#setup, part, brush }));
  }

  /** @param {string} code */
  async #read(code) {
    try {
      await this.#change(() => ({ code }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#text.value = code;
      this.#say(`That code cannot be read. ${error.message}`);
    }
  }

  /** @param {() => object} request made when its turn comes, from the setup as it is then */
  #change(request) {
    const changed = this.#changes.then(async () => this.#draw(await call("setup", request())));
    this.#changes = changed.catch(() => {});
    return changed;
  }

  /** @param {string | null} problem */
  #say(problem) {
    this.#caption.className = problem ? "fault" : "";
    fill(this.#caption, element("p", "lead", problem ?? "This position is possible."), element("p", "muted", ADVICE));
    this.#analyze.disabled = Boolean(problem);
    this.#play.disabled = Boolean(problem);
  }

  /** @param {{setup: Setup, code: string, problem: string | null, scene: Scene, pools: Pools}} answer */
  #draw({ setup, code, problem, scene, pools }) {
    const focused = document.activeElement instanceof HTMLElement && document.activeElement.dataset.part;
    this.#setup = setup;
    this.#code = code;
    this.#text.value = code;
    if (this.#isOpen && !problem) history.replaceState(null, "", `#/setup/${code}`);
    const address = location.hash.replace(/^#\/setup\/?/, "");
    if (this.#isOpen) sessionStorage.setItem(DRAFT_KEY, JSON.stringify({ setup, address: problem && address }));
    this.#say(problem);
    this.#stage.draw(scene, pools);
    const parts = [...this.#stage.element.querySelectorAll("[data-part]")].map((each) =>
      each.getAttribute("data-part"),
    );
    for (const part of new Set(parts)) enablePart(this.#stage, part ?? "", "offered");
    if (focused) this.#stage.elementsOf(focused)[0]?.focus({ preventScroll: true });
    this.#drawFacts(setup);
  }

  /** @param {Setup} setup */
  #drawFacts(setup) {
    /**
     * @param {string} words
     * @param {HTMLInputElement | HTMLSelectElement} control
     * @param {(setup: Setup, value: string) => unknown} set
     */
    const fact = (words, control, set) => {
      const request = () => {
        const changed = structuredClone(this.#setup);
        set(changed, control.value);
        return { setup: changed };
      };
      control.onchange = () => control.reportValidity() && this.#change(request);
      return field(words, control);
    };
    /**
     * @param {number} value
     * @param {number} least
     */
    const number = (value, least) =>
      element("input", { type: "number", value: `${value}`, min: `${least}`, max: "200", required: true });
    const seats = Object.fromEntries(setup.boards.map((_, index) => [index + 1, `Player ${index + 1}`]));
    const facts = [
      fact("Players", chooser({ 2: "2", 3: "3", 4: "4" }, `${setup.seats}`), (to, value) =>
        Object.assign(to, { seats: Number(value) }),
      ),
      fact("Wall", chooser({ standard: "Colored", gray: "Gray" }, setup.wall), (to, wall) =>
        Object.assign(to, { wall }),
      ),
      fact("Round", number(setup.round, 1), (to, value) => Object.assign(to, { round: Number(value) })),
      fact("To move", chooser(seats, `${setup.player}`), (to, value) => Object.assign(to, { player: Number(value) })),
      ...setup.boards.map((board, index) =>
        fact(`Score of player ${index + 1}`, number(board.score, 0), (to, value) =>
          Object.assign(to.boards[index], { score: Number(value) }),
        ),
      ),
    ];
    // A field that has the focus stays, so that what is being typed into it is not lost.
    const old = [...this.#facts.children];
    facts.forEach((each, index) => {
      if (!old[index]) this.#facts.append(each);
      else if (!old[index].contains(document.activeElement)) old[index].replaceWith(each);
    });
    for (const extra of old.slice(facts.length)) extra.remove();
  }

  async #startAnalysis() {
    await this.#changes;
    return createGame({ players: this.#setup.boards.map(() => ""), start: this.#code });
  }
}
