// The buttons and keys that step through a game.
import { button, element, isTyping, svgElement } from "./dom.js";

const BUTTONS = [
  ["first", "Start", "Home", "M2 2h2v12H2zM14 2v12L5 8z"],
  ["previous-round", "Previous round", "↑", "M8 3v10L1 8zM15 3v10L8 8z"],
  ["previous", "Previous step", "←", "M10 2l2 2-4 4 4 4-2 2-6-6z"],
  ["play", "Play", "space", ""],
  ["next", "Next step", "→", "M6 2L4 4l4 4-4 4 2 2 6-6z"],
  ["next-round", "Next round", "↓", "M8 3v10l7-5zM1 3v10l7-5z"],
  ["last", "End", "End", "M12 2h2v12h-2zM2 2v12l9-6z"],
];
/** @type {Record<string, string>} */
const KEYS = {
  Home: "first",
  ArrowUp: "previous-round",
  ArrowLeft: "previous",
  " ": "play",
  ArrowRight: "next",
  ArrowDown: "next-round",
  End: "last",
  m: "flagged",
  M: "flagged",
  Escape: "leave",
};

/** @param {(action: string) => void} act */
export function stepButtons(act) {
  const buttons = BUTTONS.map(([id, name, key, path]) => {
    const face = path ? svgElement("svg", { viewBox: "0 0 16 16" }, svgElement("path", { d: path })) : name;
    return Object.assign(
      button(face, () => act(id)),
      { id, title: `${name} (${key})`, ariaLabel: path ? name : null },
    );
  });
  return element("nav", { className: "steps", ariaLabel: "Steps" }, ...buttons);
}

/**
 * The action of a key, unless the control that has the focus needs that key itself.
 * @param {KeyboardEvent} event
 */
export function actionOf(event) {
  const { key, target } = event;
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || isTyping(event)) return null;
  if (target instanceof HTMLSelectElement && key !== "ArrowLeft" && key !== "ArrowRight") return null;
  if (key === " " && target instanceof Element && target.matches("button, summary, input")) return null;
  return KEYS[key] ?? null;
}
