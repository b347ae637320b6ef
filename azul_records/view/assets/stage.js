// Draws a scene, in whichever of its arrangements fills the room best, with arrows between its parts.
import { element, svgElement } from "./dom.js";

const LARGEST_SCALE = 1.7;
const MARGIN = 4;
const LOYALTY = 1.25; // a caption that grows by a line must not rearrange the table
const RHOMB_WIDTH = 3 ** -0.5;
const SMALL_SCALE = 0.56;

/**
 * @param {Item} item
 * @param {Outline} panel
 */
function drawItem(item, panel) {
  const drawn = element("div", `${item.kind} ${item.style} ${item.art ? `art-${item.art}` : ""}`, item.text);
  drawn.style.left = `${(100 * item.x) / panel.width}%`;
  drawn.style.top = `${(100 * item.y) / panel.height}%`;
  drawn.style.width = `${(100 * item.width) / panel.width}%`;
  drawn.style.height = `${(100 * item.height) / panel.height}%`;
  if (item.rhomb !== undefined) drawn.style.transform = `rotate(${item.rhomb}deg) scaleX(${RHOMB_WIDTH}) rotate(45deg)`;
  if (item.part) drawn.dataset.part = `${panel.name}/${item.part}`;
  if (item.kind === "label") {
    drawn.style.setProperty("--size", String(item.size));
    drawn.style.setProperty("--height", String(item.height));
    drawn.style.textAlign = item.align ?? "center";
    drawn.ariaHidden = "true";
  }
  return drawn;
}

/**
 * @param {Panel} panel
 * @param {Pools} pools
 */
function unpack(panel, pools) {
  const [outlineNumber, ...groupNumbers] = panel;
  const groups = groupNumbers.map((number) => pools.groups[number]);
  const items = groups.flatMap(([, ...numbers]) => numbers.map((number) => pools.items[number]));
  const ariaLabel = groups
    .map(([spoken]) => spoken)
    .filter(Boolean)
    .join(". ");
  return { outline: pools.outlines[outlineNumber], items, ariaLabel };
}

/** @param {ReturnType<typeof unpack>} content */
function drawPanel({ outline, items, ariaLabel }) {
  const drawn = items.map((item) => drawItem(item, outline));
  return element("div", { className: `panel ${outline.style}`, role: "group", ariaLabel }, ...drawn);
}

export class Stage {
  element = element("div", { id: "stage", role: "group", ariaLabel: "Position" });
  #overlay = svgElement("svg", { class: "arrows", "aria-hidden": "true" });
  /** @type {{key: string, outline: Outline, element: HTMLElement}[]} */
  #drawn = [];
  /** @type {Arrangement[]} */
  #arrangements = [];
  /** @type {Arrow[]} */
  #arrows = [];
  /** @type {Map<string, string>} */
  #words = new Map();
  #way = -1;

  constructor() {
    this.element.append(this.#overlay);
    new ResizeObserver(() => this.#arrange()).observe(this.element);
  }

  /**
   * @param {Scene} scene
   * @param {Pools} pools
   */
  draw(scene, pools) {
    const earlier = this.#drawn;
    this.#words.clear();
    this.#drawn = scene.panels.map((number) => {
      const content = unpack(pools.panels[number], pools);
      const key = JSON.stringify(content);
      return earlier.find((old) => old.key === key) ?? { key, outline: content.outline, element: drawPanel(content) };
    });
    for (const { outline } of this.#drawn) {
      for (const [part, words] of outline.parts) this.#words.set(`${outline.name}/${part}`, words);
    }
    for (const old of earlier) if (!this.#drawn.includes(old)) old.element.remove();
    // A panel that has not changed stays in place, so that it keeps the focus and does not animate again.
    this.#drawn.forEach((drawn, index) => {
      if (!drawn.element.parentNode) this.element.insertBefore(drawn.element, this.element.children[index]);
    });
    this.#arrangements = pools.arrangements[scene.arrangements];
    this.#arrows = [];
    this.#arrange();
  }

  /** @param {Arrow[]} arrows */
  point(arrows) {
    this.#arrows = arrows;
    const pointedAt = arrows.flatMap(({ parts }) => this.elementsOf(parts[0]));
    for (const each of this.element.querySelectorAll(".trigger")) {
      each.classList.toggle(
        "pointed-at",
        pointedAt.some((other) => other === each),
      );
    }
    this.#drawArrows();
  }

  /** @param {string} part */
  elementsOf(part) {
    return /** @type {HTMLElement[]} */ ([...this.element.querySelectorAll(`[data-part="${part}"]`)]);
  }

  /** @param {string} part */
  wordsFor(part) {
    return this.#words.get(part) ?? part;
  }

  #arrange() {
    const width = this.element.clientWidth - 2 * MARGIN;
    const height = this.element.clientHeight - 2 * MARGIN;
    if (!this.#arrangements.length || width <= 0 || height <= 0) return;
    /** @param {Arrangement} way */
    const scaleOf = (way) => Math.min(LARGEST_SCALE, width / way.width, height / way.height);
    const merits = this.#arrangements.map(
      (way, index) => way.appeal * scaleOf(way) ** 2 * (index === this.#way ? LOYALTY : 1),
    );
    this.#way = merits.indexOf(Math.max(...merits));
    const best = this.#arrangements[this.#way];
    const scale = scaleOf(best);
    const left = MARGIN + (width - best.width * scale) / 2;
    const top = MARGIN + (height - best.height * scale) / 2;
    this.#drawn.forEach(({ outline, element: drawn }, index) => {
      const [x, y, own] = best.places[index];
      drawn.style.left = `${left + x * scale}px`;
      drawn.style.top = `${top + y * scale}px`;
      drawn.style.width = `${outline.width * own * scale}px`;
      drawn.style.height = `${outline.height * own * scale}px`;
      drawn.classList.toggle("small", own * scale < SMALL_SCALE);
      drawn.style.setProperty("--unit", `${own * scale}px`);
    });
    this.#drawArrows();
  }

  /**
   * The middle of a part's first element, or of its top right square where it is long.
   * @param {string} part
   */
  #spot(part) {
    const origin = this.element.getBoundingClientRect();
    const box = this.elementsOf(part)[0]?.getBoundingClientRect();
    if (!box) return null;
    const size = Math.min(box.width, box.height);
    return { x: box.right - size / 2 - origin.left, y: box.top + size / 2 - origin.top, size };
  }

  #drawArrows() {
    const shapes = this.#arrows.flatMap((arrow) => {
      const [from, to = from] = arrow.parts.flatMap((part) => this.#spot(part) ?? []);
      if (!from) return [];
      const length = Math.hypot(to.x - from.x, to.y - from.y);
      const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
      const shaft = Math.max(2.5, to.size * 0.11);
      const neck = length - 4.2 * shaft;
      const ring = from.size * 0.62;
      const outline = `M${ring} ${-shaft / 2}L${neck} ${-shaft}v${-1.5 * shaft}L${length} 0L${neck} ${2.5 * shaft}v${-1.5 * shaft}L${ring} ${shaft / 2}z`;
      const attributes = {
        class: `arrow ${arrow.style}`,
        transform: `translate(${from.x} ${from.y}) rotate(${angle})`,
      };
      const shafts = to === from ? [] : [svgElement("path", { d: outline })];
      return [svgElement("g", attributes, svgElement("circle", { r: ring }), ...shafts)];
    });
    this.#overlay.replaceChildren(...shapes);
  }
}
