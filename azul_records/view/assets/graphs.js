// The score and the win chances through a game. Each graph is a slider too.
import { element, fill, svgElement } from "./dom.js";
import { chancesInLine, inGame, wordsOf } from "./tree.js";

/**
 * @param {string} title
 * @param {Stop[]} line
 * @param {number[][]} values by stop, then by seat
 * @param {[number, number]} range
 * @param {(stop: Stop) => void} go
 */
function graph(title, line, values, [low, high], go) {
  /**
   * @param {number} index
   * @param {string} className
   */
  const upright = (index, className) => svgElement("line", { x1: index, x2: index, y1: 0, y2: 100, class: className });
  const deals = line.filter((stop) => stop.frame.kind === "deal").map((stop) => upright(stop.index, ""));
  const curves = values[0].map((_, seat) => {
    const points = values.map((each, index) => `${index},${97 - (94 * (each[seat] - low)) / (high - low)}`);
    return svgElement("polyline", { points: points.join(" "), class: `seat-${seat + 1}` });
  });
  const cursor = upright(0, "cursor");
  const box = {
    viewBox: `0 0 ${Math.max(1, line.length - 1)} 100`,
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  };
  const slider = element("input", {
    type: "range",
    max: `${line.length - 1}`,
    ariaLabel: `${title}: move through the game`,
  });
  slider.oninput = () => go(line[Number(slider.value)]);
  const legend = element("div");
  const plot = element("div", "plot", svgElement("svg", box, ...deals, ...curves, cursor), slider);
  return {
    element: element("div", "graph", legend, plot),
    /**
     * @param {number} index
     * @param {(number | null)[] | null} ofLine the figures of a line that leaves the game there
     */
    show(index, ofLine) {
      for (const end of ["x1", "x2"]) cursor.setAttribute(end, String(index));
      slider.value = String(index);
      slider.ariaValueText = wordsOf(line[index].frame)[0];
      plot.classList.toggle("left", Boolean(ofLine));
      const figures = (ofLine ?? values[index]).map((value, seat) =>
        element("b", `seat-${seat + 1}`, ` ${value === null ? "–" : Math.round(value)}`),
      );
      fill(legend, title, ...figures);
    },
  };
}

export class Graphs {
  element = element("div", { id: "graphs" });
  /** @type {ReturnType<typeof graph>[]} */
  #graphs = [];

  /**
   * @param {Stop[]} line
   * @param {(stop: Stop) => void} go
   */
  draw(line, go) {
    const scores = line.map((stop) => stop.frame.scores);
    this.#graphs = [graph("Score", line, scores, [Math.min(0, ...scores.flat()), Math.max(10, ...scores.flat())], go)];
    let latest = line.find((stop) => stop.frame.review)?.frame.review?.chances;
    if (latest) {
      const chances = line.map((stop) => {
        latest = stop.frame.review?.chances ?? latest;
        return (latest ?? []).map((chance) => 100 * chance);
      });
      this.#graphs.push(graph("Win chance, %", line, chances, [0, 100], go));
    }
    fill(this.element, ...this.#graphs.map((each) => each.element));
  }

  /** @param {Stop} stop */
  show(stop) {
    const [scores, chances] = this.#graphs;
    const { index } = inGame(stop);
    const percents = stop.owner && chancesInLine(stop).map((chance) => chance && 100 * chance);
    scores.show(index, stop.owner && stop.frame.scores);
    chances?.show(index, percents);
  }
}
