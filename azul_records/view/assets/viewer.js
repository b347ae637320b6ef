// A game on the board, with its caption, its steps and its panels. The offline page and the app both build on it.
import { actionOf, stepButtons } from "./controls.js";
import { button, element, fill, refill, tileIcon } from "./dom.js";
import { Graphs } from "./graphs.js";
import { MoveList } from "./move_list.js";
import { Stage } from "./stage.js";
import { keyOf, summaryOf } from "./summary.js";
import { everyStop, inGame, linkLine, mistakeAt, wordsOf } from "./tree.js";

const AUTOPLAY_MILLISECONDS = 1000;
/** @type {Record<string, string>} */
const LINE_NAMES = {
  side: "Side line",
  better: "The better line",
  played: "Best play after it",
  preview: "The engine's line",
};

/** @param {Stop} stop */
const isFlagged = (stop) => stop.frame.kind === "fault" || stop.frame.kind === "decision";

export class Viewer {
  stage = new Stage();
  caption = element("div", { id: "caption", role: "status", tabIndex: 0 });
  /** Buttons that belong to the stop shown. */
  actions = element("div", { id: "actions" });
  aside = element("aside");
  /** @type {Stop[]} */
  line = [];
  /** @type {Stop} */
  stop = /** @type {never} */ (null);
  /** @type {Game} */
  game = /** @type {never} */ (null);
  /** @type {(stop: Stop) => void} Called after each stop is drawn. */
  onShow = () => {};
  /** @type {(stop: Stop, own: HTMLElement[]) => HTMLElement[]} The buttons for a stop, given the viewer's own. */
  actionsAt = (_, own) => own;
  /** @type {(played: Stop, kind: "better" | "played") => unknown} */
  showReviewLine = (played, kind) => this.go(played.branches.find((line) => line[0].kind === kind)?.[0] ?? played);

  moves = new MoveList((stop) => this.go(stop));
  #graphs = new Graphs();
  #supply = element("div", { id: "supply" });
  #summary = element("div", { id: "summary" });
  steps = stepButtons((action) => this.act(action));
  #tabs = element("div", { className: "tabs", role: "tablist" });
  /** @type {Record<string, HTMLElement>} */
  #pages;
  #page = "Moves";
  #key = element("div", "page scrolls");
  #moreKeys;
  /** @type {number | undefined} */
  #timer;

  /** @param {string} [moreKeys] for the key */
  constructor(moreKeys) {
    this.#moreKeys = moreKeys;
    this.#pages = {
      Moves: element("div", "page", this.#graphs.element, this.moves.element, this.#supply),
      Review: element("div", "page scrolls", this.#summary),
      Key: this.#key,
    };
    this.book = element("section", "book", this.#tabs, ...Object.values(this.#pages));
    this.aside.append(this.book);
    const deck = element("section", { id: "deck" }, this.caption, this.actions, this.steps);
    this.element = element("main", "viewer", element("div", "play-area", this.stage.element, deck), this.aside);
  }

  /**
   * Take a game. Nothing is drawn until `show`.
   * @param {Game} game
   * @param {Pools} pools
   */
  load(game, pools) {
    this.autoplay(false);
    this.game = game;
    this.element.classList.toggle("reviewed", game.summary.length > 0);
    fill(this.#key, ...keyOf(game, this.#moreKeys));
    this.line = linkLine(game.frames, pools);
    /** @param {Stop} stop */
    const go = (stop) => this.go(stop);
    this.moves.draw(this.line, game.names.length);
    this.#graphs.draw(this.line, go);
    const reveal = (/** @type {Stop} */ stop) => {
      this.go(stop);
      this.stage.element.scrollIntoView({ block: "nearest" });
    };
    const remarks = game.reviewRemarks.map((text) => element("p", "warning", text));
    fill(this.#summary, ...remarks, ...summaryOf(game, this.line, reveal));
    this.turnTo(this.#page);
  }

  /** @param {string} wanted the name of a tab */
  turnTo(wanted) {
    const names = Object.keys(this.#pages).filter((name) => name !== "Review" || this.game.summary.length);
    this.#page = names.includes(wanted) ? wanted : "Moves";
    if (this.#tabs.children.length !== names.length) {
      fill(
        this.#tabs,
        ...names.map((name) => element("button", { role: "tab", onclick: () => this.turnTo(name) }, name)),
      );
    }
    for (const tab of this.#tabs.children) tab.ariaSelected = String(tab.textContent === this.#page);
    for (const [name, page] of Object.entries(this.#pages)) page.hidden = name !== this.#page;
  }

  /** @param {string} id */
  find(id) {
    const label = /^\d+$/.test(id) ? `${id}.0` : id;
    const found = everyStop(this.line).find((stop) => stop.frame.id === label);
    return found ?? { start: this.line[0], end: this.line.at(-1) }[label];
  }

  get hasFlagged() {
    return this.line.some(isFlagged);
  }

  /** @param {Stop} stop */
  go(stop) {
    this.autoplay(false);
    this.show(stop);
  }

  /** @param {Stop} stop */
  show(stop) {
    this.stop = stop;
    const { frame } = stop;
    this.#drawCaption(stop);
    this.stage.draw(frame.scene, stop.pools);
    this.stage.point(frame.arrows ?? []);
    this.#drawSupply(frame.scene);
    this.moves.show(stop);
    this.#graphs.show(stop);
    this.#drawActions(stop);
    this.onShow(stop);
  }

  /** @param {Stop} stop */
  #drawCaption(stop) {
    const { frame } = stop;
    const [first, ...rest] = wordsOf(frame);
    const comments = [stop === this.line[0] && this.game.comment, frame.comment];
    this.caption.className = `${frame.kind} ${stop.kind}`;
    this.caption.classList.toggle("with-verdict", Boolean(frame.verdict));
    this.caption.scrollTop = 0;
    fill(
      this.caption,
      element("p", "lead", stop.owner && element("span", "badge", LINE_NAMES[stop.kind] ?? stop.kind), first),
      ...rest.map((line) => element("p", "", line)),
      frame.mark && element("p", "comment", `${frame.mark.sign} Marked as ${frame.mark.meaning}.`),
      ...comments.map((text) => text && element("p", "comment", text)).filter((each) => each !== ""),
      ...(frame.warnings ?? []).map((text) => element("p", "warning", text)),
    );
  }

  /** @param {Stop} stop */
  #drawActions(stop) {
    const played = mistakeAt(stop);
    const flaggedName = this.game.status === "invalid" && !this.game.summary.length ? "Show the fault" : "Next mistake";
    const flagged = button(flaggedName, () => this.act("flagged"));
    flagged.id = "flagged";
    const own = [
      played && button("Better line", () => this.showReviewLine(played, "better"), "good"),
      played === stop && button("Show why", () => this.showReviewLine(stop, "played")),
      stop.owner && button("Back to the game", () => this.act("leave")),
      !stop.owner && this.line.some((other) => other !== stop && isFlagged(other)) && flagged,
    ];
    const buttons = own.filter((each) => each instanceof HTMLElement);
    this.showActions(this.actionsAt(stop, buttons));
  }

  /** @param {HTMLElement[]} buttons */
  showActions(buttons) {
    const hadFocus = this.actions.contains(document.activeElement);
    refill(this.actions, ...buttons);
    if (hadFocus && !this.actions.contains(document.activeElement)) this.caption.focus({ preventScroll: true });
  }

  /** @param {Scene} scene */
  #drawSupply({ tallies }) {
    const icons = Object.entries(this.game.arts).map(([art, name]) => Object.assign(tileIcon(art), { title: name }));
    const rows = tallies.map(([name, counts]) => {
      const cells = counts.map((count, index) => element("span", "chip", icons[index].cloneNode(), String(count)));
      return element("div", "", element("span", "", name), ...cells);
    });
    fill(this.#supply, ...rows);
  }

  /** @param {boolean} isOn */
  autoplay(isOn) {
    clearInterval(this.#timer);
    this.#timer = undefined;
    const advance = () => {
      const next = this.stop.line[this.stop.index + 1];
      if (next) this.show(next);
      else this.autoplay(false);
    };
    if (isOn) {
      this.#timer = setInterval(advance, AUTOPLAY_MILLISECONDS);
      this.show(this.stop.line[this.stop.index + 1] ?? this.stop.line[0]);
    }
    const control = this.steps.querySelector("#play");
    if (control) control.textContent = isOn ? "Pause" : "Play";
  }

  /** @param {string} action */
  act(action) {
    if (action === "play") {
      this.autoplay(this.#timer === undefined);
      return;
    }
    const { stop, line } = this;
    const home = inGame(stop);
    const rounds = line.filter((each) => each.frame.kind === "deal" || each.frame.kind === "start");
    const flagged = line.filter(isFlagged);
    /** @type {Record<string, Stop | null | undefined>} */
    const targets = {
      first: line[0],
      "previous-round": rounds.findLast((each) => each.index < home.index) ?? line[0],
      previous: stop.previous,
      next: stop.line[stop.index + 1],
      "next-round": rounds.find((each) => each.index > home.index) ?? line.at(-1),
      last: stop.line.at(-1),
      flagged: flagged.find((each) => each.index > home.index) ?? flagged[0],
      leave: home,
    };
    this.go(targets[action] ?? stop);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    this.act(action);
  }
}
