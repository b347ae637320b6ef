// The buttons under the board: what can be done at the stop that is shown.
import { button, element, tileIcon } from "../../view/assets/dom.js";
import { anchorOf } from "./lines.js";
import { chooser, field, openDialog } from "./messages.js";

const MARKS = {
  "": "None",
  "!": "! A good move",
  "!!": "!! An excellent move",
  "!?": "!? Worth a try",
  "?!": "?! Doubtful",
  "?": "? A mistake",
  "??": "?? A blunder",
};

/** @typedef {(edit: {do: string, [key: string]: unknown}, undoable?: string) => unknown} Edit */

/**
 * @param {Stop} stop
 * @param {Edit} edit
 */
function askForComment({ frame }, edit) {
  const comment = element("textarea", { rows: 4, value: frame.comment ?? "", maxLength: 10_000 });
  const mark = chooser(MARKS, frame.mark?.sign ?? "");
  // The dialog stays until the server has the comment, so that a lost server does not cost the words.
  const save = async () => {
    await edit({ do: "annotate", at: frame.id, comment: comment.value, mark: mark.value || null });
    dialog.close();
  };
  const buttons = element(
    "div",
    "buttons",
    button("Cancel", () => dialog.close()),
    button("Save", save, "primary"),
  );
  const dialog = openDialog("Comment on this move", field("Comment", comment), field("Mark", mark), buttons);
}

/**
 * The second click of a double click would fall on the same button of another move.
 * @param {string} label
 * @param {() => unknown} action
 */
function onceButton(label, action) {
  return element("button", { type: "button", onclick: (event) => event.detail < 2 && action() }, label);
}

/**
 * The tiles to tap, and the ways to skip that.
 * @param {Task} task
 * @param {Edit} edit
 */
export function taskButtons({ at, tiles, colors, isChance, isInGame, canUndo }, edit) {
  /** @type {HTMLElement[]} */
  const buttons = tiles.map(({ letter, art, name }) => {
    const tap = button(tileIcon(art), () => edit({ do: "answer", at, answer: letter }), "tap");
    return Object.assign(tap, { ariaLabel: name, title: `${name} (${letter})`, disabled: !colors.includes(letter) });
  });
  if (isChance) buttons.push(button("Random", () => edit({ do: "deal", at })));
  if (isInGame && isChance) buttons.push(button("As in the game", () => edit({ do: "deal", at, as_in_game: true })));
  if (canUndo) buttons.push(button("Undo", () => edit({ do: "undo", at })));
  return buttons;
}

/**
 * @param {Stop} stop
 * @param {Edit} edit
 */
export function treeButtons(stop, edit) {
  const { frame, kind } = stop;
  const at = frame.id;
  if (kind !== "game" && kind !== "side") {
    const last = stop.line.findLast((each) => each.frame.chip) ?? stop;
    const { at: from, via } = anchorOf(last);
    return [button("Keep as a side line", () => edit({ do: "play", at: from, moves: via }))];
  }
  const buttons = frame.chip ? [button("Comment", () => askForComment(stop, edit))] : [];
  const isStep = (/** @type {Stop} */ each) => each.frame.chip || each.frame.kind === "deal";
  const isSideStep = kind === "side" && isStep(stop);
  const lastStep = kind === "side" && frame.kind !== "fault" && stop.line.slice(0, stop.index + 1).findLast(isStep);
  if (lastStep) {
    const promote = () => edit({ do: "promote", at: lastStep.frame.id }, "The line is promoted.");
    buttons.push(onceButton("Promote", promote));
  }
  if (isSideStep || (kind === "side" && frame.kind === "fault")) {
    buttons.push(onceButton("Delete", () => edit({ do: "delete", at }, "The side line is deleted from that move on.")));
  }
  return buttons;
}
