// Making elements. Users' text is only ever set as text.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string | Partial<HTMLElementTagNameMap[K]>} properties a class name, or the element's properties
 * @param {Child[]} children
 */
export function element(tag, properties = "", ...children) {
  const made = document.createElement(tag);
  if (typeof properties !== "string") Object.assign(made, properties);
  else if (properties) made.className = properties;
  fill(made, ...children);
  return made;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.filter((child) => typeof child === "string" || child instanceof Node));
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Node[]} children
 */
export function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @param {Child} label
 * @param {() => unknown} action
 * @param {string} className
 */
export function button(label, action, className = "") {
  return element("button", { type: "button", className, onclick: action }, label);
}

/** @param {string} art */
export function tileIcon(art) {
  return element("i", `icon art-${art}`);
}

/**
 * A move in brief: so many of a tile, and where they go.
 * @param {Chip} chip
 */
export function chipOf(chip) {
  return element("span", "chip", chip.art && tileIcon(chip.art), chip.words);
}

/** @param {number} value */
export function signed(value) {
  const size = Math.abs(value).toFixed(1);
  return `${value < 0 && Number(size) ? "−" : "+"}${size}`;
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** @param {Event} event */
export function isTyping(event) {
  const target = event.target;
  const isField = target instanceof HTMLInputElement && !["range", "checkbox"].includes(target.type);
  return isField || target instanceof HTMLTextAreaElement || document.querySelector("dialog[open]") !== null;
}
