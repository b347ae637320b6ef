// One game on the board: analyzing it, recording it, or playing it against the engine. Every change is saved at once.
import { button, element, fill, isTyping, onceButton } from "../../view/assets/dom.js";
import { Viewer } from "../../view/assets/viewer.js";
import {
  askWhatIsMeant,
  moveButtons,
  openCorrections,
  removeButton,
  waitingList,
  waitingWords,
} from "./corrections.js";
import { EnginePanel } from "./engine_panel.js";
import { gameMenu } from "./game_menu.js";
import { listAddress } from "./games.js";
import { anchorOf, choicesAt, lineFrom } from "./lines.js";
import { dropMessage, keepFocus, tell } from "./messages.js";
import { MOVE_KEY, MoveInput } from "./move_input.js";
import { progressBar, watchReview } from "./reviewing.js";
import { Saver } from "./saving.js";
import { call, Refusal } from "./server.js";
import { taskButtons, treeButtons } from "./stop_actions.js";
import { noteMoveMade } from "./taps.js";

const REPLY_MILLISECONDS = 650;
const MOVE_KEYS =
  "To move, Tab to the tiles and press Enter, or type the move; a long one ends with Enter. While dealing, type the colors. Ctrl-Z undoes, and Ctrl-Y redoes.";
const CORRECTING = "Play the move that was really made. The rest is kept.";
const ADDING = "Play the move that was left out. The rest is kept.";
const RESCORED = "The scores are the true ones now. What was claimed is kept as a note at the game's start.";
const WELCOME = "Try it: tap some tiles, then a line. Or press Next mistake.";

export class AnalysisPage {
  /** @type {State} */
  #state = /** @type {never} */ (null);
  #title = element("h1", { id: "title" });
  #about = element("p", { id: "about" });
  #review = button("Review", () => this.#startReview(), "primary");
  #progress = progressBar();
  #undo = button("Undo", () => this.#input.whenFree(() => this.#edit({ do: "undo" })), "history");
  #redo = button("Redo", () => this.#input.whenFree(() => this.#edit({ do: "redo" })), "history");
  #saver = new Saver({
    state: () => this.#state,
    shown: () => this.#label,
    onBusy: (isBusy) => {
      this.element.ariaBusy = String(isBusy);
      if (isBusy) this.#input.hold();
      else this.#input.release();
    },
  });
  /** @type {string | null} */
  #mend = null;
  /** @type {number | undefined} */
  #replyTimer;
  /** @type {{before: Stop, label: string | null, isAdded: boolean} | null} where the next move corrects the game */
  #correcting = null;
  #isOpen = true;
  #lastShown = "";
  #wanted;
  #viewer;
  #input;
  #kinds;
  #engine;

  /**
   * @param {Hello} hello
   * @param {string} rest the game's id, then perhaps a slash and a frame's
   */
  constructor({ games }, rest) {
    this.#wanted = rest.split("/");
    const viewer = new Viewer(MOVE_KEYS);
    this.#viewer = viewer;
    this.#kinds = games;
    viewer.actionsAt = (stop, own) => this.#actionsAt(stop, own);
    viewer.onShow = (stop) => this.#onShow(stop);
    viewer.steps.prepend(this.#undo);
    viewer.steps.append(this.#redo);
    viewer.caption.before(element("div", "message-place"));
    viewer.showReviewLine = (played, kind) =>
      this.#showLine(played.previous ?? played, played.frame.review?.lines?.[kind] ?? { moves: [] }, kind);
    this.#input = new MoveInput(
      viewer.stage,
      (name) => this.#move(name),
      (buttons, chosen) => this.#onPick(buttons, chosen),
    );
    this.#input.onType = (typed) => this.#onType(typed);
    this.#input.onBarred = (parts) => this.#explainBarred(parts);
    this.#engine = new EnginePanel(viewer, (from, line) => this.#showLine(from, line, "preview"));
    viewer.aside.prepend(this.#engine.element);
    const back = element("a", { className: "button back", href: listAddress(), ariaLabel: "Games" }, "‹");
    const menu = gameMenu(
      () => this.#state,
      () => viewer.stop,
      (change) => this.#edit({ ...change, at: this.#label }),
    );
    const heading = element(
      "header",
      "heading",
      back,
      element("div", "titles", this.#title, this.#about),
      this.#progress.element,
      this.#review,
      menu,
    );
    this.element = element("div", { hidden: true }, heading, viewer.element);
  }

  async start() {
    const [id, label] = this.#wanted;
    /** @type {State} */
    const state = await call("open", { id });
    this.#engine.turn(!(state.mode && state.isOpen));
    this.element.hidden = false;
    this.#take(state, label || (state.isOpen ? "end" : "fault"));
    this.#watchReview();
  }

  /** The page stays, with any dialog that is open on it. */
  async reconnect() {
    if (!this.#state) return this.start();
    await this.#reopen();
    this.#watchReview();
  }

  close() {
    this.#isOpen = false;
    this.#engine.stop();
    this.#viewer.autoplay(false);
    clearTimeout(this.#replyTimer);
  }

  /**
   * @param {State} state
   * @param {string} label the frame to show
   */
  #take(state, label) {
    const { game } = state;
    const hadRecord = this.#state?.record;
    this.#state = state; // even when closed, since edits may still be waiting for it
    if (!this.#isOpen) return;
    document.title = `${game.names.join(" – ")} · Azul board`;
    fill(this.#title, game.names.join(" – "));
    fill(this.#about, [state.isSample ? "A sample game" : state.place, game.about].filter(Boolean).join(" · "));
    this.#review.hidden = state.isReviewed || Boolean(state.noReview) || this.#progress.isWatched;
    this.#review.className = state.isOpen ? "" : "primary";
    const viewer = this.#viewer;
    const isUnderWay = Boolean(state.mode) && (state.isOpen || Boolean(state.waiting));
    this.element.className = isUnderWay ? "under-way" : "";
    Object.assign(this.#undo, { disabled: !state.undo, title: `Undo ${state.undo ?? ""}` });
    Object.assign(this.#redo, { disabled: !state.redo, title: `Redo ${state.redo ?? ""}` });
    viewer.load(game, state.pools);
    if (state.waiting?.rounds.length)
      viewer.moves.element.append(waitingList(state.waiting, (...edit) => this.#edit(...edit)));
    if (hadRecord !== state.record) this.#mend = null;
    viewer.show(viewer.find(label) ?? viewer.find("fault") ?? viewer.line[0]);
    if (game.status === "invalid" && hadRecord !== state.record) this.#lookForMend(state);
  }

  /** @returns {Task | undefined} what the frame that is shown asks for */
  get #task() {
    return this.#state.tasks[this.#viewer.stop.frame.id];
  }

  /** Where to come back to, when the game is loaded again. */
  get #label() {
    const { stop, line } = this.#viewer;
    if (stop === line.at(-1) && (this.#state.isOpen || this.#task)) return "end";
    return stop.kind === "game" || stop.kind === "side" ? stop.frame.id : anchorOf(stop).at;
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
    dropMessage();
    viewer.showActions([...buttons, ...(chosen.length > 1 || hint || this.#task ? [button("Cancel", letGo)] : [])]);
    if (chosen.length < 2 && !hint) return; // the board shows a first part by itself
    const lead = element("p", "lead", hint || "Choose how the move goes on.");
    fill(viewer.caption, lead, element("p", "", chosen.join(" › ")));
  }

  /** @param {string} typed */
  #onType(typed) {
    const { caption } = this.#viewer;
    caption.querySelector(".typed")?.remove();
    if (typed) caption.prepend(element("p", "typed lead", `Typed: ${typed}`));
  }

  /** @param {Stop} stop */
  #isEnginesTurn(stop) {
    return stop === this.#viewer.line.at(-1) && this.#state.isEnginesTurn;
  }

  /**
   * Also offers the stop's moves, since some of those are buttons.
   * @param {Stop} stop
   * @param {HTMLElement[]} own the viewer's
   */
  #actionsAt(stop, own) {
    const state = this.#state;
    const task = this.#task;
    /** @type {import("./stop_actions.js").Edit} */
    const edit = (change, news) => this.#edit(change, news);
    const choices = this.#isEnginesTurn(stop) ? [] : choicesAt(stop, this.#kinds[state.game.name]);
    const isAtFault =
      stop.kind === "game" &&
      stop.frame.kind === "fault" &&
      (choices.length || stop.frame.choicesOf) &&
      !state.correctable[stop.frame.id]?.endsWith("end");
    if (stop !== this.#correcting?.before)
      this.#correcting = isAtFault ? { before: stop, label: state.waiting?.misfit ?? null, isAdded: false } : null;
    this.#input.offer(task ? task.choices : choices);

    const mend =
      stop.frame.id === "fault" && this.#mend
        ? [button("Mend it", () => edit({ do: "mend" }, "The game is mended."), "good")]
        : [];
    if (stop.kind === "game" && stop.frame.kind === "fault" && state.canRescore)
      mend.push(button("Use the true scores", () => edit({ do: "rescore" }, RESCORED), mend.length ? "" : "good"));
    if (this.#correcting) return [...mend, ...this.#correctingButtons(this.#correcting)];
    const buttons = [
      ...mend,
      ...(task ? [...taskButtons(task, edit)] : []),
      ...(task && stop.kind === "game" ? [] : own),
      ...treeButtons(stop, edit),
    ];
    if (task) buttons.unshift(...this.#input.buttons());
    if (stop === this.#viewer.line.at(-1) && state.look && !this.#isEnginesTurn(stop))
      buttons.push(button(state.look, () => edit({ do: "look" })));
    const ahead = stop.kind === "side" ? stop.line.slice(stop.index + 1) : [];
    const due = ahead.at(-1);
    if (due && state.tasks[due.frame.id] && !ahead.some((later) => later.frame.chip))
      buttons.push(button("Go on", () => this.#viewer.go(due), "good"));
    return [...buttons, ...this.#correctButtons(stop)];
  }

  /** @param {Stop} stop */
  #correctButtons(stop) {
    const state = this.#state;
    const { frame } = stop;
    if (stop.kind !== "game" || state.isSample || state.mode === "play") return [];
    const before = stop.previous;
    if (frame.chip && before?.frame.turn)
      return [button("Correct", () => this.#startCorrecting({ before, label: frame.id, isAdded: false }))];
    const at = state.correctable[frame.id];
    if (!at && frame.kind === "fault" && state.waiting?.misfit)
      return [removeButton(state.waiting.misfit, (...edit) => this.#edit(...edit))];
    const open = () => this.#saver.inTurn(() => openCorrections(this.#state, at, (...edit) => this.#edit(...edit)));
    return at ? [onceButton("Correct", open)] : [];
  }

  /** @param {{before: Stop, label: string | null, isAdded: boolean}} correcting */
  #correctingButtons({ before, label, isAdded }) {
    const next = before.line[before.index + 1];
    const cancel = () => {
      this.#correcting = null;
      this.#viewer.go(before.frame.kind === "fault" ? before : next);
    };
    if (isAdded) return [button("Cancel", cancel)];
    if (!label) return [];
    const add = button("Add a move", () => this.#startCorrecting({ before, label, isAdded: true }));
    const buttons = [add, ...moveButtons(label, (...edit) => this.#edit(...edit))];
    return before.frame.kind === "fault" ? buttons : [...buttons, button("Cancel", cancel)];
  }

  /** @param {Stop} stop */
  #onShow(stop) {
    const { caption, line } = this.#viewer;
    const state = this.#state;
    const correcting = this.#correcting;
    if (this.#isOpen) history.replaceState(null, "", `#/game/${state.id}/${this.#label}`);
    if (stop.frame.id !== this.#lastShown && document.querySelector(".message-place .toast")) dropMessage();
    this.#lastShown = stop.frame.id;
    if (stop.frame.choicesOf && !this.#isEnginesTurn(stop)) this.#askForChoices(stop);

    const isFault = stop.kind === "game" && stop.frame.kind === "fault";
    const misfit = isFault && state.mode === "record" && state.waiting;
    const asked = correcting?.isAdded || !correcting?.label ? ADDING : CORRECTING;
    const entered = correcting?.label && !isFault ? this.#viewer.find(correcting.label)?.frame.text[0] : null;
    const meant = entered && `${correcting?.isAdded ? "It comes before" : "As entered"}: ${entered}`;
    // A log's reader needs a fault's place, but a player what to do.
    if (misfit)
      caption.firstChild?.replaceWith(element("p", "lead", `${waitingWords(misfit)} ${correcting ? asked : ""}`));
    if (stop.frame.id === "fault" && this.#mend) caption.append(element("p", "lead", this.#mend));
    if (correcting && (!isFault || correcting.isAdded))
      fill(caption, element("p", "lead", asked), meant && element("p", "", meant));
    else if (correcting && !misfit) caption.append(element("p", "", asked));
    if (state.waiting && stop.kind === "game" && !misfit && (isFault || this.#task))
      caption.append(element("p", "", waitingWords(state.waiting)));
    if (state.isSample && stop === line[0]) caption.append(element("p", "lead", WELCOME));
    keepFocus();

    clearTimeout(this.#replyTimer);
    if (this.#isEnginesTurn(stop)) this.#replyTimer = setTimeout(() => this.#edit({ do: "reply" }), REPLY_MILLISECONDS);
    // Here the engine's arrow would pass for the correction.
    this.#engine.follow(stop, correcting ? "this move is being corrected" : state.noEngine);
  }

  /**
   * Where the moves are too many to send with every frame.
   * @param {Stop} stop
   */
  async #askForChoices(stop) {
    const ask = async () => {
      if (this.#viewer.stop !== stop) return;
      /** @type {{choices: Choice[]}} */
      const { choices } = await call("choices", { code: stop.frame.choicesOf });
      if (this.#viewer.stop === stop) this.#input.offer(choices);
    };
    await this.#saver.inTurn(ask); // so that taps wait for them
  }

  /** @param {{before: Stop, label: string | null, isAdded: boolean}} correcting */
  #startCorrecting(correcting) {
    this.#correcting = correcting;
    this.#viewer.go(correcting.before);
    window.scrollTo(0, 0); // on a phone, the list of moves is below the board
  }

  /**
   * Say why tiles cannot go where the user tapped.
   * @param {string[]} parts
   */
  async #explainBarred(parts) {
    const { stop, game } = this.#viewer;
    const isOwn = parts.at(-1)?.startsWith(`board${stop.frame.turn}/`);
    const meant = this.#kinds[game.name].choices.find((choice) => `${choice.parts}` === `${parts}`)?.name;
    const guessed = parts.join().match(/^(?:factory(\d)|center)\/(\w),board\d\/line(\d)$/);
    const name = meant ?? (guessed && `${guessed[1] ?? "C"}${guessed[2]}${guessed[3]}`);
    const reason = isOwn && name ? await this.#objectionTo(name).catch(() => null) : null;
    const turn = isOwn || !stop.frame.turn ? "" : `It is ${game.names[stop.frame.turn - 1]}'s turn. `;
    tell(reason ?? `${turn}That cannot go there. The places that it can go to are lit.`, { isError: true });
  }

  /** @param {string} name */
  async #objectionTo(name) {
    const { stop, game } = this.#viewer;
    const [first] = await lineFrom(stop, game.names, { moves: [name] }, "preview");
    return first?.frame.kind === "fault" ? first.frame.text.slice(1).join(" ") : null;
  }

  /** @param {string} name */
  #move(name) {
    const { stop } = this.#viewer;
    const state = this.#state;
    noteMoveMade();
    if (this.#task) return this.#edit({ do: "answer", at: this.#task.at, answer: name });
    const { at, via } = anchorOf(stop);
    const correct = (/** @type {boolean} */ isAdded) =>
      this.#edit(
        { do: "correct", at, move: name, is_added: isAdded },
        `The move is ${isAdded ? "added" : "corrected"}.`,
      );
    if (this.#correcting) return correct(this.#correcting.isAdded);
    const next = stop.line.slice(stop.index + 1).find((later) => later.frame.kind !== "decision");
    const known =
      next && [next, ...next.branches.map((line) => line[0])].find((each) => each.frame.chip?.name === name);
    if (known) return this.#viewer.go(known);
    const play = (takesOver = false) => {
      this.#engine.stop();
      this.#saver.inTurn(() => this.#drawAhead(stop, name).catch(() => {})); // the edit reports any failure
      return this.#edit({ do: "play", at, moves: [...via, name], takes_over: takesOver });
    };
    if (!next || stop.kind !== "game" || !state.mode || !(state.isOpen || state.waiting)) return play();
    const instead = { "Play this instead": () => play(true) };
    const corrections = { "A correction": () => correct(false), "A move that was left out": () => correct(true) };
    return this.#askIfLegal(name, { ...(state.mode === "play" ? instead : corrections), "A side line": () => play() });
  }

  /**
   * @param {string} name of a move in the middle of a game under way
   * @param {Record<string, () => unknown>} meanings
   */
  #askIfLegal(name, meanings) {
    return this.#saver.inTurn(async () => {
      this.#viewer.go(this.#viewer.stop);
      const objection = await this.#objectionTo(name);
      if (objection) throw new Refusal(objection);
      askWhatIsMeant(meanings);
    });
  }

  /**
   * One position comes much sooner than the whole game, saved, so the tiles move and the engine starts at once.
   * @param {Stop} from
   * @param {string} name
   */
  async #drawAhead(from, name) {
    const viewer = this.#viewer;
    const [ahead] = await lineFrom(from, viewer.game.names, { moves: [name] }, "preview");
    if (viewer.stop !== from || !this.#isOpen || ahead.frame.kind === "fault") return;
    viewer.stage.draw(ahead.frame.scene, ahead.pools);
    this.#engine.follow(ahead, this.#state.noEngine);
  }

  /**
   * @param {{do: string, [key: string]: unknown}} edit
   * @param {string} [news] what to say once it is done
   */
  async #edit(edit, news) {
    const viewer = this.#viewer;
    const take = (/** @type {State} */ state) => {
      const wasAtEnd = this.#state.isOpen && viewer.stop === viewer.line.at(-1);
      if (this.#isOpen) dropMessage();
      this.#take(state, state.cursor ?? "end");
      const words = [state.waiting && edit.do !== "remove" ? "" : news, state.notice].filter(Boolean).join(" ");
      if (words) tell(words);
      const isMove = edit.do === "play" || edit.do === "reply";
      if (this.#isOpen && isMove && wasAtEnd && !viewer.stop.owner && viewer.stop !== viewer.line.at(-1))
        viewer.autoplay(true);
    };
    try {
      await this.#saver.save(edit, take);
    } catch (error) {
      if (edit.do !== "reply") viewer.go(viewer.stop);
      throw error;
    }
  }

  /**
   * @param {Stop} from
   * @param {BestPlay} line
   * @param {string} kind
   */
  async #showLine(from, line, kind) {
    const viewer = this.#viewer;
    const shown = viewer.stop;
    const [first] = await lineFrom(from, viewer.game.names, line, kind);
    if (!first || viewer.stop !== shown) return;
    viewer.go(first);
    viewer.stage.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {State} state */
  async #lookForMend(state) {
    const { message } = await call("mend", { id: state.id });
    if (!message || this.#state.record !== state.record) return;
    this.#mend = message;
    if (this.#viewer.stop.frame.id === "fault") this.#viewer.go(this.#viewer.stop);
  }

  async #startReview() {
    await this.#saver.settled;
    const id = this.#state.id;
    const { reason } = await call("review", { ids: [id], is_urgent: true });
    if (reason) throw new Refusal(reason);
    await this.#watchReview({ isAsked: true });
  }

  #reopen() {
    return this.#saver.inTurn(async () => this.#take(await call("open", { id: this.#state.id }), this.#label));
  }

  async #watchReview({ isAsked = false } = {}) {
    const wasQueued = await watchReview(this.#progress, () => this.#isOpen, this.#state.id);
    if (this.#isOpen && (wasQueued || isAsked)) {
      await this.#reopen();
      if (this.#state.isReviewed) this.#viewer.turnTo("Review");
    }
    this.#review.hidden = this.#state.isReviewed || Boolean(this.#state.noReview);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (!this.#state || isTyping(event)) return;
    const isEntry = MOVE_KEY.test(event.key) || event.key === "Backspace";
    // What is typed ahead is meant for the game as it will be, so it waits for that.
    if (isEntry || (event.key === "Enter" && this.#input.isHolding)) this.#input.whenFree(() => this.#press(event));
    else this.#press(event);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const task = this.#task;
    const isFree = !event.altKey && !isTyping(event);
    const isCommand = event.ctrlKey || event.metaKey;
    const key = event.key.toUpperCase();
    if (isFree && isCommand && (key === "Z" || key === "Y")) {
      event.preventDefault();
      this.#edit({ do: key === "Y" || event.shiftKey ? "redo" : "undo" });
    } else if (isFree && !isCommand && key.length === 1 && task?.tiles.some(({ letter }) => letter === key)) {
      this.#edit({ do: "answer", at: task.at, answer: key, is_tile: true });
    } else {
      this.#input.press(event);
      const isAtEnd = Boolean(task) || this.#viewer.stop === this.#viewer.line.at(-1);
      if (isFree && !event.defaultPrevented && key === "BACKSPACE" && isAtEnd) this.#edit({ do: "undo" });
      else this.#viewer.press(event);
    }
  }
}
