// One game on the board: analyzing it, recording it, or playing it against the engine. Every change is saved at once.
import { button, element, fill, isTyping } from "../../view/assets/dom.js";
import { Viewer } from "../../view/assets/viewer.js";
import { EnginePanel } from "./engine_panel.js";
import { gameMenu } from "./game_menu.js";
import { anchorOf, choicesAt, lineFrom } from "./lines.js";
import { tell } from "./messages.js";
import { MoveInput } from "./move_input.js";
import { progressBar, watchReviews } from "./reviewing.js";
import { call, Refusal } from "./server.js";
import { taskButtons, treeButtons } from "./stop_actions.js";

const REPLY_MILLISECONDS = 650;
const MOVE_KEYS =
  "To move, Tab to the tiles and press Enter, or type the move; a long one ends with Enter. While dealing, type the colors; Backspace undoes.";
const CORRECTING = "Play the move that was really made. The rest of the game is kept.";
const WELCOME = "Try it: tap some tiles, then a line. Or press Next mistake.";

/** @param {string} record */
function notesIn(record) {
  return record.match(/"(comment|variations|mark)":/g)?.length ?? 0;
}

export class AnalysisPage {
  /** @type {State} */
  #state = /** @type {never} */ (null);
  #title = element("h1", { id: "title" });
  #about = element("p", { id: "about" });
  #review = button("Review", () => this.#startReview(), "primary");
  #progress = progressBar();
  /** @type {Promise<unknown>} */
  #edits = Promise.resolve();
  #unsavedEdits = 0;
  /** @type {string | null} */
  #mend = null;
  /** @type {number | undefined} */
  #replyTimer;
  /** @type {Stop | null} where the next move replaces the game's */
  #correcting = null;
  /** @type {{record: string, undo: () => unknown} | null} the last edit that can be undone, and what it made */
  #undoable = null;
  #isOpen = true;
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
    viewer.onShow = (stop) => this.#onShow(stop);
    viewer.showReviewLine = (played, kind) =>
      this.#showLine(played.previous ?? played, played.frame.review?.lines?.[kind] ?? [], kind);
    this.#input = new MoveInput(
      viewer.stage,
      (name) => this.#move(name),
      (buttons, chosen) => this.#onPick(buttons, chosen),
    );
    this.#engine = new EnginePanel(viewer, (from, moves) => this.#showLine(from, moves, "preview"));
    viewer.aside.prepend(this.#engine.element);
    const back = element("a", { className: "button back", href: "#/games", ariaLabel: "Games" }, "‹");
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
    await this.#reopen(this.#state.id);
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
    if (state.notice) tell(state.notice);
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
    viewer.load(game, state.pools);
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
    if (stop === line.at(-1) && this.#state.isOpen) return "end";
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
    fill(viewer.actions, ...buttons);
    const { hint } = this.#input;
    if (chosen.length > 1 || hint || this.#task) viewer.actions.append(button("Cancel", letGo));
    if (chosen.length < 2 && !hint) return; // the board shows a first part by itself
    const lead = element("p", "lead", hint || "Choose how the move goes on.");
    fill(viewer.caption, lead, element("p", "", chosen.join(" › ")));
  }

  /** @param {Stop} stop */
  #onShow(stop) {
    const { actions, caption, line } = this.#viewer;
    const state = this.#state;
    const isLast = stop === line.at(-1);
    const task = this.#task;
    /** @type {import("./stop_actions.js").Edit} */
    const edit = (change, undoable) => this.#edit(change, undoable);
    if (this.#isOpen) history.replaceState(null, "", `#/game/${state.id}/${this.#label}`);

    const isEnginesTurn = isLast && state.isEnginesTurn;
    const choices = isEnginesTurn ? [] : choicesAt(stop, this.#kinds[state.game.name]);
    const canMove = choices.length || stop.frame.choicesOf;
    if (stop.kind === "game" && stop.frame.kind === "fault" && canMove) this.#correcting = stop;
    if (stop !== this.#correcting) this.#correcting = null;

    this.#input.offer(task ? task.choices : choices);
    if (stop.frame.choicesOf && !isEnginesTurn) this.#askForChoices(stop);
    if (task) actions.prepend(...this.#input.buttons(), ...taskButtons(task, edit));
    if (isLast && state.look && !isEnginesTurn) actions.append(button(state.look, () => edit({ do: "look" })));
    if (isLast && (state.canUndo || this.#undoable?.record === state.record))
      actions.append(button("Undo", () => this.#undo()));
    const ahead = stop.kind === "side" ? stop.line.slice(stop.index + 1) : [];
    const due = ahead.at(-1);
    if (due && state.tasks[due.frame.id] && !ahead.some((later) => later.frame.chip))
      actions.append(button("Go on", () => this.#viewer.go(due), "good"));
    actions.append(...treeButtons(stop, edit));
    const { previous } = stop;
    if (stop.kind === "game" && stop.frame.chip && previous?.frame.turn && !state.isSample && state.mode !== "play")
      actions.append(button("Correct", () => this.#startCorrecting(previous)));
    if (stop.frame.id === "fault" && this.#mend) {
      caption.append(element("p", "lead", this.#mend));
      actions.prepend(button("Mend it", () => edit({ do: "mend" }, "The game is mended."), "good"));
    }
    if (this.#correcting && stop.frame.kind === "fault") caption.append(element("p", "", CORRECTING));
    else if (this.#correcting) {
      fill(caption, element("p", "lead", CORRECTING));
      fill(
        actions,
        button("Cancel", () => this.#viewer.go(line[stop.index + 1])),
      );
    }
    if (state.isSample && stop === line[0]) caption.append(element("p", "lead", WELCOME));

    clearTimeout(this.#replyTimer);
    if (isEnginesTurn) this.#replyTimer = setTimeout(() => edit({ do: "reply" }), REPLY_MILLISECONDS);
    // Here the engine's arrow would pass for the correction.
    this.#engine.follow(stop, this.#correcting ? "this move is being corrected" : state.noEngine);
  }

  /**
   * Where the moves are too many to send with every frame.
   * @param {Stop} stop
   */
  async #askForChoices(stop) {
    /** @type {{choices: Choice[]}} */
    const { choices } = await call("choices", { code: stop.frame.choicesOf });
    if (this.#viewer.stop === stop) this.#input.offer(choices);
  }

  /** @param {Stop} before */
  #startCorrecting(before) {
    this.#correcting = before;
    this.#viewer.go(before);
  }

  /** Straight after a promotion or a correction, that is the last step. */
  #undo() {
    if (this.#undoable?.record === this.#state.record) return this.#undoable.undo();
    return this.#edit({ do: "undo" });
  }

  /** @param {string} name */
  #move(name) {
    const { stop } = this.#viewer;
    if (this.#task) return this.#edit({ do: "answer", at: this.#task.at, answer: name });
    if (stop === this.#correcting)
      return this.#edit({ do: "correct", at: anchorOf(stop).at, move: name }, "The move is corrected.");
    const next = stop.line.slice(stop.index + 1).find((later) => later.frame.kind !== "decision");
    const known =
      next && [next, ...next.branches.map((line) => line[0])].find((each) => each.frame.chip?.name === name);
    if (known) return this.#viewer.go(known);
    const { at, via } = anchorOf(stop);
    this.#engine.stop();
    this.#edits = this.#edits.then(() => this.#drawAhead(stop, name)).catch(() => {}); // the edit reports any failure
    return this.#edit({ do: "play", at, moves: [...via, name] });
  }

  /**
   * One position comes much sooner than the whole game, saved, so the tiles move and the engine starts at once.
   * @param {Stop} from
   * @param {string} name
   */
  async #drawAhead(from, name) {
    const viewer = this.#viewer;
    const [ahead] = await lineFrom(from, viewer.game.names, [name], "preview");
    if (viewer.stop !== from || !this.#isOpen) return;
    viewer.stage.draw(ahead.frame.scene, ahead.pools);
    this.#engine.follow(ahead, this.#state.noEngine);
  }

  /**
   * Edits wait for each other, so that quick taps arrive in order, each on the record that the last one made.
   * @param {{do: string, [key: string]: unknown}} edit
   * @param {string} [undoable] what to say, with an offer to undo it
   * @param {string} [record] to send in place of the current one
   */
  async #edit(edit, undoable, record) {
    const seen = this.#state.record;
    const send = async () => {
      const viewer = this.#viewer;
      const before = this.#state;
      // After another edit the same label may name another line.
      if ((edit.do === "delete" || edit.do === "promote") && before.record !== seen) return;
      const shown = viewer.stop;
      const wasAtEnd = before.isOpen && shown === viewer.line.at(-1);
      try {
        /** @type {State} */
        const state = await call("change", {
          id: before.id,
          version: before.version,
          record: record ?? before.record,
          edit,
        });
        this.#take(state, state.cursor ?? "end");
      } catch (error) {
        if (edit.do !== "reply") viewer.go(shown);
        throw error;
      }
      const isMove = edit.do === "play" || edit.do === "reply";
      if (this.#isOpen && isMove && wasAtEnd && !viewer.stop.owner && viewer.stop !== viewer.line.at(-1))
        viewer.autoplay(true);
      const after = this.#state.record;
      const hasLostNotes = edit.do === "undo" && notesIn(after) < notesIn(before.record);
      const words = hasLostNotes ? "Its comments and side lines went with it." : undoable;
      // What was turned up is written into the set-up or the deal, where the server's Undo does not reach.
      const isTurnedUp = edit.do === "answer" && before.tasks[shown.frame.id]?.isTurningUp;
      if (!words && !isTurnedUp) return;
      const undo = () => {
        if (this.#state.record !== after) throw new Refusal("The game has changed since, so that cannot be undone.");
        this.#undoable = null;
        return this.#edit({ do: "restore", at: shown.frame.id }, undefined, before.record);
      };
      if (!hasLostNotes) this.#undoable = { record: after, undo };
      if (!words) return viewer.go(viewer.stop);
      tell(`${words} ${this.#state.notice ?? ""}`, {
        offer: [hasLostNotes ? "Bring back" : "Undo", async () => undo()],
      });
    };
    const sent = this.#edits.then(send);
    const settled = sent.catch(() => {});
    this.#edits = settled;
    this.#unsavedEdits += 1;
    this.element.ariaBusy = "true";
    settled.then(() => {
      this.#unsavedEdits -= 1;
      this.element.ariaBusy = String(this.#unsavedEdits > 0);
    });
    await sent; // a promise of its own, so that a refusal still counts as unhandled and is told
  }

  /**
   * @param {Stop} from
   * @param {string[]} moves
   * @param {string} kind
   */
  async #showLine(from, moves, kind) {
    const viewer = this.#viewer;
    const shown = viewer.stop;
    const [first] = await lineFrom(from, viewer.game.names, moves, kind);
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
    await this.#edits;
    /** @type {{started: ReviewProgress[], refused: string[]}} */
    const { started, refused } = await call("review", { ids: [this.#state.id] });
    if (refused.length) throw new Refusal(refused[0]);
    if (started[0]?.notice) tell(started[0].notice);
    await this.#reopen(started[0]?.id ?? this.#state.id);
    this.#watchReview();
  }

  /** @param {string} id */
  #reopen(id) {
    const reopened = this.#edits.then(async () => this.#take(await call("open", { id }), this.#label));
    this.#edits = reopened.catch(() => {});
    return reopened;
  }

  async #watchReview() {
    const finish = async () => {
      await this.#reopen(this.#state.id);
      this.#viewer.turnTo("Review");
    };
    await watchReviews(this.#progress, () => this.#isOpen, this.#state.id, finish);
    this.#review.hidden = this.#state.isReviewed || Boolean(this.#state.noReview);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (!this.#state) return;
    const { canUndo } = this.#state;
    const task = this.#task;
    const isPlain = !event.altKey && !event.ctrlKey && !event.metaKey && !isTyping(event);
    const isLast = this.#viewer.stop === this.#viewer.line.at(-1);
    const color = event.key.toUpperCase();
    if (isPlain && color.length === 1 && task?.colors.includes(color)) {
      this.#edit({ do: "answer", at: task.at, answer: color });
    } else if (isPlain && task?.canUndo && event.key === "Backspace") {
      this.#edit({ do: "undo", at: task.at });
    } else if (isPlain && isLast && canUndo && event.key === "Backspace") {
      this.#undo();
    } else {
      this.#input.press(event);
      this.#viewer.press(event);
    }
  }
}
