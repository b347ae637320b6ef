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
 * @param {Arts} arts
 * @param {string} possible
 * @param {Edit} edit
 */
export function dealButtons(arts, possible, edit) {
  const tiles = Object.entries(arts).map(([color, name]) => {
    const tap = button(tileIcon(color), () => edit({ do: "deal", color }), "tap");
    return Object.assign(tap, { ariaLabel: name, title: `${name} (${color})`, disabled: !possible.includes(color) });
  });
  return [...tiles, button("Random", () => edit({ do: "deal" }))];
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
  if (kind === "side" && frame.chip)
    buttons.push(onceButton("Promote", () => edit({ do: "promote", at }, "The line is promoted.")));
  if (kind === "side" && (frame.chip || frame.kind === "fault")) {
    buttons.push(onceButton("Delete", () => edit({ do: "delete", at }, "The side line is deleted from that move on.")));
  }
  return buttons;
}
