// Short messages over the page, and dialogs.
import { button, element } from "../../view/assets/dom.js";

const SECONDS_SHOWN = 9;

/**
 * @param {string} text
 * @param {{isError?: boolean, offer?: [label: string, action: () => unknown]}} options
 */
export function tell(text, { isError = false, offer } = {}) {
  document.querySelector("#messages .toast")?.remove();
  const toast = element("p", { className: isError ? "toast error" : "toast", role: isError ? "alert" : "status" });
  const close = () => toast.remove();
  toast.append(element("span", "", text));
  if (offer) {
    const accept = () => {
      close();
      offer[1]();
    };
    toast.append(button(offer[0], accept, "offer"));
  }
  toast.append(Object.assign(button("×", close), { ariaLabel: "Dismiss" }));
  document.getElementById("messages")?.append(toast);
  if (!isError) setTimeout(close, SECONDS_SHOWN * 1000);
}

/** An offer to undo belongs to the page that made it. */
export function dropOffer() {
  document.querySelector("#messages .toast:has(.offer)")?.remove();
}

/**
 * @param {string} title
 * @param {import("../../view/assets/dom.js").Child[]} content
 */
export function openDialog(title, ...content) {
  const dialog = element("dialog", { ariaLabel: title }, element("h2", "", title), ...content);
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} words
 * @param {HTMLElement} control
 */
export function field(words, control) {
  return element("label", "field", element("span", "", words), control);
}

/**
 * @param {Record<string, string>} options the words for each value
 * @param {string} chosen
 * @param {() => unknown} [onchange]
 */
export function chooser(options, chosen, onchange) {
  const entries = Object.entries(options).sort(([one], [other]) => Number(other === "") - Number(one === ""));
  const select = element(
    "select",
    { onchange },
    ...entries.map(([value, words]) => element("option", { value }, words)),
  );
  select.value = chosen;
  return select;
}

/**
 * The control for one of the server's fields.
 * @param {Field} wanted
 */
export function controlFor({ value, options, bounds, pattern }) {
  if (options) return chooser(options, value);
  if (bounds)
    return element("input", { type: "number", value, min: `${bounds[0]}`, max: `${bounds[1]}`, required: true });
  return element("input", { value, pattern, spellcheck: false });
}

/**
 * @param {Record<string, KindOfGame>} games
 * @param {string} chosen
 */
export function gameChooser(games, chosen) {
  return chooser(Object.fromEntries(Object.entries(games).map(([name, { title }]) => [name, title])), chosen);
}

/** @param {string} code */
export async function copyCode(code) {
  try {
    await navigator.clipboard.writeText(code);
    tell("The position's code is copied.");
  } catch {
    // A phone on plain HTTP has no clipboard, so the code is shown to be copied by hand.
    const text = element("textarea", { value: code, readOnly: true, rows: 5, ariaLabel: "The position's code" });
    const dialog = openDialog(
      "The position's code",
      text,
      button("Close", () => dialog.close()),
    );
    text.select();
  }
}
