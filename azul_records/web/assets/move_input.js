// Choose a move on the stage: by clicking or touching its parts in turn, by dragging, or by keyboard.
// A move is only a name and a list of parts, so nothing here knows a rule.
import { button, element, isTyping, tileIcon } from "../../view/assets/dom.js";
import { DOUBLE_TAP_MILLISECONDS } from "./taps.js";

const DRAG_PIXELS = 7;
const REACH_PIXELS = 14; // a finger that just misses a small tile still means it
export const MOVE_KEY = /^[\w/:+=@]$/;
const LINES = ["line1", "line2", "line3", "line4", "line5", "floor"];
const LINE_OR_FLOOR = /^board\d\/(line\d|floor)$/;
const SHORT_NAME = 3; // a longer move may go on in ways that are not listed, so it waits for Enter

/** @param {EventTarget | null} target */
function partOf(target) {
  return target instanceof HTMLElement ? target.dataset.part : undefined;
}

/**
 * Make a part's elements clickable, and its first one a button.
 * @param {import("../../view/assets/stage.js").Stage} stage
 * @param {string} part
 * @param {string} className
 */
export function enablePart(stage, part, className) {
  const elements = stage.elementsOf(part);
  for (const each of elements) {
    each.classList.add(className);
    each.tabIndex = -1; // or a phone moves a tap on a small tile to the nearest one that can take the focus
  }
  const [ariaLabel] = stage.wordsFor(part).split("|");
  if (elements.length) Object.assign(elements[0], { role: "button", tabIndex: 0, ariaLabel });
}

/**
 * A button with these words; or where they are "words|lead|arts", with tiles, four of them clockwise as a square.
 * @param {string} description
 * @param {() => unknown} action
 */
export function choiceButton(description, action) {
  const [words, lead, shown] = description.split("|");
  const arts = shown?.split(" ") ?? [];
  const isSquare = arts.length === 4;
  const inRows = isSquare ? [arts[0], arts[1], arts[3], arts[2]] : arts;
  const picture = element("span", "pictured", lead, element("span", isSquare ? "square" : "", ...inRows.map(tileIcon)));
  return Object.assign(button(shown ? picture : words, action, "good"), { ariaLabel: words });
}

/**
 * The parts with which a choice can go on, after those of it that are chosen.
 * @param {Choice} choice
 * @param {string[]} chosen
 */
function nextParts({ parts, loose }, chosen) {
  const [start, stop] = loose ?? [0, 0];
  if (chosen.length < start || chosen.length >= stop) return parts.slice(chosen.length, chosen.length + 1);
  const left = parts.slice(start, stop);
  for (const part of chosen.slice(start)) left.splice(left.indexOf(part), 1);
  return left;
}

export class MoveInput {
  /** @type {Choice[]} */
  #choices = [];
  /** @type {string[]} */
  #chosen = [];
  #typed = "";
  #hasDragged = false;
  #usesKeyboard = false;
  #pickedAt = 0;
  /** @type {(() => unknown)[] | null} taps and keys that came while the last move was being saved */
  #held = null;
  /** @type {(typed: string) => unknown} Hears of a move that is being typed. */
  onType = () => {};
  /** @type {(parts: string[]) => unknown} Hears of a place that is tapped, and that the chosen tiles cannot go to. */
  onBarred = () => {};
  #stage;
  #onMove;
  #onPick;

  /**
   * @param {import("../../view/assets/stage.js").Stage} stage
   * @param {(name: string) => unknown} onMove
   * @param {(buttons: HTMLElement[] | null, chosen: string[]) => unknown} onPick gets a button for each way to go on,
   * or null when let go, and words for each part so far
   */
  constructor(stage, onMove, onPick) {
    this.#stage = stage;
    this.#onMove = onMove;
    this.#onPick = onPick;
    stage.element.addEventListener("pointerdown", (event) => this.#startDrag(event));
    stage.element.addEventListener("click", (event) => this.#hasDragged || this.#tap(event));
  }

  /** Keep taps and keys from now on, for the position that is on its way. */
  hold() {
    this.#held ??= [];
  }

  /** Act on those, as far as they fit. One that makes a move holds the rest again. */
  release() {
    const held = this.#held ?? [];
    this.#held = null;
    for (const act of held) this.whenFree(act);
  }

  get isHolding() {
    return Boolean(this.#held?.length);
  }

  /**
   * Do something now, or after the taps and keys that are held.
   * @param {() => unknown} act
   */
  whenFree(act) {
    if (this.#held) this.#held.push(act);
    else act();
  }

  /** @param {MouseEvent} event */
  #tap(event) {
    const near = this.#partsNear(event);
    const wasHeld = Boolean(this.#held);
    this.whenFree(() => {
      const isOffered = (/** @type {string} */ part) => this.#next.includes(part) || this.#after([part]).length > 0;
      const exact = partOf(event.target);
      const isOnBoard = exact?.startsWith("board") && !exact.includes("/plate");
      const part = isOnBoard ? exact : (near.find(isOffered) ?? exact);
      const isRepeated = part === this.#chosen[0] && event.timeStamp - this.#pickedAt < DOUBLE_TAP_MILLISECONDS;
      this.#pickedAt = event.timeStamp;
      const isLegal = Boolean(part && isOffered(part));
      if (part && isOnBoard && !isLegal && this.#chosen.length) {
        this.onBarred([...this.#chosen, part]);
        return;
      }
      if (isRepeated && !this.#next.includes(part)) return; // a double tap would let go of the tiles
      if (isLegal || !wasHeld) this.#choose(part);
    });
  }

  /**
   * The parts under a tap and around it, the nearest first.
   * @param {MouseEvent} event
   */
  #partsNear({ clientX, clientY, target }) {
    const reached = [...this.#stage.element.querySelectorAll(".tile[data-part]")].map((tile) => {
      const { left, right, top, bottom } = tile.getBoundingClientRect();
      const distance = Math.hypot(
        Math.max(left - clientX, clientX - right, 0),
        Math.max(top - clientY, clientY - bottom, 0),
      );
      return { part: partOf(tile), distance };
    });
    const near = reached
      .filter(({ distance }) => distance < REACH_PIXELS)
      .sort((one, other) => one.distance - other.distance);
    return [partOf(target), ...near.map(({ part }) => part)].filter((part) => part !== undefined);
  }

  /** @param {Choice[]} choices */
  offer(choices) {
    this.#choices = choices;
    this.#chosen = [];
    this.#typed = "";
    this.#mark();
    if (this.#usesKeyboard && choices.length) this.#focusFirst();
  }

  /** @param {string[]} chosen */
  #after(chosen) {
    return this.#choices.filter((choice) =>
      chosen.every((part, index) => nextParts(choice, chosen.slice(0, index)).includes(part)),
    );
  }

  get #next() {
    return [...new Set(this.#after(this.#chosen).flatMap((choice) => nextParts(choice, this.#chosen)))];
  }

  /** What the parts are for that come next, where they may come in any order. */
  get hint() {
    const [start, , hint] = this.#after(this.#chosen).find((choice) => choice.loose)?.loose ?? [0, 0, ""];
    return this.#chosen.length >= start ? hint : "";
  }

  #mark() {
    for (const each of this.#stage.element.querySelectorAll(".offered, .target, .picked")) {
      each.classList.remove("offered", "target", "picked");
      for (const name of ["role", "tabindex", "aria-label"]) each.removeAttribute(name);
    }
    const firstParts = new Set(this.#choices.map((choice) => choice.parts[0]));
    for (const part of firstParts) enablePart(this.#stage, part, "offered");
    const isLastPart = this.#after(this.#chosen).every((choice) => choice.parts.length === this.#chosen.length + 1);
    if (this.#chosen.length || isLastPart) for (const part of this.#next) enablePart(this.#stage, part, "target");
    for (const part of this.#chosen) for (const each of this.#stage.elementsOf(part)) each.classList.add("picked");
  }

  /** A button for each part that can come next, large enough for a finger where the board is not. */
  buttons() {
    const next = this.#next;
    const board = next.length && next.every((part) => LINE_OR_FLOOR.test(part)) ? next[0].split("/")[0] : null;
    // Lines that cannot take the tiles keep their buttons, so that each line's is always in the same place.
    const lines = board ? LINES.map((line) => `${board}/${line}`) : [];
    const parts = board && lines.every((part) => this.#stage.elementsOf(part).length) ? lines : next;
    return parts.map((part) => {
      const words = this.#stage.wordsFor(part);
      const made = choiceButton(words, () => this.whenFree(() => this.#chooseByWords(words, part)));
      made.classList.toggle("barred", !next.includes(part));
      return made;
    });
  }

  /**
   * A button that was tapped ahead may by now mean the next player's line of that name.
   * @param {string} words
   * @param {string} part
   */
  #chooseByWords(words, part) {
    const meant = this.#next.includes(part) ? part : this.#next.find((each) => this.#stage.wordsFor(each) === words);
    if (meant) this.#choose(meant);
    else if (this.#chosen.length) this.onBarred([...this.#chosen, part]);
  }

  #focusFirst() {
    this.#stage.elementsOf(this.#next[0])[0]?.focus({ preventScroll: true });
  }

  /** @param {string | undefined} part */
  #choose(part) {
    const wasPicking = this.#chosen.length > 0;
    this.#typed = "";
    if (part && this.#next.includes(part)) this.#chosen.push(part);
    else if (part && part !== this.#chosen[0] && this.#after([part]).length) this.#chosen = [part];
    else this.#chosen = [];
    const whole = this.#after(this.#chosen).find((choice) => choice.parts.length === this.#chosen.length);
    if (whole) {
      this.offer([]);
      this.#onMove(whole.name);
      return;
    }
    this.#mark();
    const words = this.#chosen.map((each) => this.#stage.wordsFor(each).split("|")[0]);
    if (words.length) this.#onPick(this.buttons(), words);
    else if (wasPicking) this.#onPick(null, words);
  }

  /** @param {PointerEvent} down */
  #startDrag(down) {
    this.#hasDragged = false;
    this.#usesKeyboard = false;
    const part = partOf(down.target);
    if (!part || down.button || !this.#after([part]).some((choice) => choice.parts.length > 1)) return;
    const tiles = this.#stage
      .elementsOf(part)
      .map((each) => element("i", `icon ${each.className.match(/art-[\w-]+/)}`));
    const ghost = element("div", "ghost", ...tiles);
    const dragging = new AbortController();
    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (!this.#hasDragged && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > DRAG_PIXELS) {
        this.#hasDragged = true;
        if (this.#chosen[0] !== part) this.#choose(part);
        document.body.append(ghost);
      }
      ghost.style.left = `${event.clientX}px`;
      ghost.style.top = `${event.clientY}px`;
    };
    /** @param {PointerEvent} event */
    const drop = (event) => {
      dragging.abort();
      ghost.remove();
      if (!this.#hasDragged || event.type !== "pointerup") return;
      const under = document.elementsFromPoint(event.clientX, event.clientY).map(partOf);
      const target = under.find((each) => each && this.#next.includes(each));
      if (target) this.#choose(target);
    };
    window.addEventListener("pointermove", follow, { signal: dragging.signal });
    for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
      window.addEventListener(end, drop, { signal: dragging.signal });
    }
  }

  /**
   * Enter chooses the part in focus, Escape lets go, and a move can be typed by its name.
   * @param {KeyboardEvent} event
   */
  press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || isTyping(event) || event.target instanceof HTMLSelectElement)
      return;
    const part = partOf(event.target);
    if (event.key === "Enter" && this.#typed.length > 1) {
      this.#playTyped();
    } else if (event.key === "Backspace" && this.#typed) {
      const kept = this.#typed.slice(0, -1);
      this.offer(this.#choices);
      this.onType("");
      for (const letter of kept) this.#type(letter);
    } else if (part && (event.key === "Enter" || event.key === " ")) {
      this.#usesKeyboard = true;
      this.#choose(part);
      if (this.#chosen.length) this.#focusFirst();
    } else if (event.key === "Escape" && (this.#chosen.length || this.#typed)) {
      this.#choose(undefined);
      this.onType("");
    } else if (!MOVE_KEY.test(event.key) || !this.#type(event.key.toUpperCase())) {
      return;
    }
    event.preventDefault();
  }

  /** What is not listed goes to the server all the same, which plays it or says why not. */
  #playTyped() {
    const name = this.#choices.find((choice) => choice.name.toUpperCase() === this.#typed)?.name ?? this.#typed;
    this.offer([]);
    this.#onMove(name);
  }

  /**
   * @param {string} letter
   * @returns whether it starts a move, or goes on with one
   */
  #type(letter) {
    const startingWith = (/** @type {string} */ start) =>
      this.#choices.filter((choice) => choice.name.toUpperCase().startsWith(start));
    const typed = this.#typed + letter;
    if (!startingWith(typed).length) {
      const areAllShort = this.#choices.length > 0 && this.#choices.every(({ name }) => name.length === SHORT_NAME);
      if (!this.#typed && !(areAllShort && /[\dC]/.test(letter))) return false;
      this.#typed = typed;
      if (areAllShort && typed.length === SHORT_NAME) this.#playTyped();
      else this.onType(typed);
      return true;
    }
    const matching = startingWith(typed);
    const { parts } = matching[0];
    const isWhole = typed.length <= SHORT_NAME && matching.every((choice) => choice.name.length === typed.length);
    const firstOpen = parts.findIndex((part, index) => matching.some((other) => other.parts[index] !== part));
    // A move that is not typed to its end is never played, even where it is the only one left.
    const settled = isWhole ? parts : parts.slice(0, firstOpen);
    if (settled.length) this.#chosen = [];
    else this.#choose(undefined);
    for (const part of settled) this.#choose(part);
    this.#typed = isWhole ? "" : typed;
    if (!isWhole) this.onType(typed);
    return true;
  }
}
