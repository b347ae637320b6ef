// The list of a game's moves, with its side lines and comments.
import { chipOf, element, fill, signed } from "./dom.js";
import { GRADE_SIGNS } from "./tree.js";

/** @param {Stop} stop */
function moveContent({ frame, kind }) {
  const grade = frame.review?.grade ?? "";
  return [
    kind === "game" && element("small", "", frame.id.split(".")[1]),
    frame.chip && chipOf(frame.chip),
    element("b", "sign", GRADE_SIGNS[grade] ?? frame.mark?.sign ?? ""),
  ];
}

/** @param {Stop} stop */
function contentOf(stop) {
  const { frame } = stop;
  const scores = frame.scores.join(" – ");
  const luck = stop.line.slice(stop.index + 1, stop.index + 3).find((later) => later.frame.review)?.frame.review?.luck;
  switch (frame.kind) {
    case "move":
      return moveContent(stop);
    case "deal":
      return [`Round ${frame.round} `, luck && element("small", "", `luck ${luck.map(signed).join(" ")}`)];
    case "start":
      return [frame.id === "start" ? "Before the first deal" : `Set position, round ${frame.round}`];
    case "scoring":
      return [`Scored: ${scores}`];
    case "end":
      return [`Final: ${scores}`];
    case "fault":
      return [frame.text[0]];
    case "prompt":
      return [stop.owner ? "Go on" : "Now"];
    default:
      return null;
  }
}

export class MoveList {
  element = element("div", { id: "moves", role: "group", ariaLabel: "Moves" });
  /** @type {Map<Stop, HTMLElement>} */
  #entries = new Map();
  #go;

  /** @param {(stop: Stop) => void} go */
  constructor(go) {
    this.#go = go;
  }

  /**
   * @param {Stop[]} line
   * @param {number} seats
   */
  draw(line, seats) {
    this.#entries.clear();
    /** @type {HTMLElement[]} */
    const rounds = [];
    for (const stop of line) {
      if (stop.frame.kind === "deal" || !rounds.length) rounds.push(element("div", `round seats-${seats}`));
      rounds[rounds.length - 1].append(...this.#partsOf(stop));
    }
    fill(this.element, ...rounds);
  }

  /**
   * A stop's entry, then its comment and its side lines.
   * @param {Stop} stop
   * @returns {HTMLElement[]}
   */
  #partsOf(stop) {
    const content = contentOf(stop);
    if (!content) return [];
    const { frame } = stop;
    const classes =
      frame.kind === "move" ? `move seat-${frame.seat} ${frame.review?.grade ?? ""}` : `wide ${frame.kind}`;
    // A link, since Space on a button would press it again.
    const entry = element("a", { className: classes, href: `#${frame.id}`, title: frame.text[0] }, ...content);
    if (frame.kind === "move") entry.ariaLabel = [...frame.text, ...(frame.verdict ?? [])].join(" ");
    if (frame.warnings) entry.append(element("b", { className: "warned", title: frame.warnings.join(" ") }, "!"));
    entry.dataset.frame = frame.id;
    entry.onclick = (event) => {
      event.preventDefault();
      this.#go(stop);
    };
    this.#entries.set(stop, entry);
    const sideLines = stop.branches
      .filter((line) => line[0].kind === "side")
      .map((line) => element("div", "side-line", ...line.flatMap((each) => this.#partsOf(each))));
    return [entry, ...(frame.comment ? [element("div", "comment", frame.comment)] : []), ...sideLines];
  }

  /**
   * A stop without an entry, such as a single tile's, belongs to the next that has one.
   * @param {Stop} stop
   * @returns {HTMLElement | undefined}
   */
  #entryFor(stop) {
    const later = stop.line.slice(stop.index).find((each) => this.#entries.has(each));
    if (later) return this.#entries.get(later);
    return stop.owner ? this.#entryFor(stop.owner) : undefined;
  }

  /** @param {Stop} stop */
  show(stop) {
    const list = this.element;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const entry = this.#entryFor(stop);
    if (!entry) return;
    entry.ariaCurrent = "step";
    list.scrollTop = Math.min(Math.max(list.scrollTop, entry.offsetTop + 60 - list.clientHeight), entry.offsetTop - 30);
  }
}
