// What a player should work on, as their page and practice say it.
import { counted, element } from "../../view/assets/dom.js";

/** @param {Habit} habit */
export function habitLine({ words, advice, mistakes, points }) {
  const cost = `: ${counted(mistakes, "mistake")}, ${counted(points, "point")} lost. `;
  return element("p", "habit", element("b", "", words), cost, advice, " ");
}
