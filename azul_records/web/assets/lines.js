// Lines that are shown on the board without being part of the game, and where a move made in one belongs.
import { linkLine } from "../../view/assets/tree.js";
import { call } from "./server.js";

/**
 * The last stop up to here that the record has, and the moves from there.
 * @param {Stop} stop
 * @returns {{at: string, via: string[]}}
 */
export function anchorOf(stop) {
  const { frame, kind, previous } = stop;
  if (!previous) return { at: frame.id, via: [] };
  if (frame.kind === "decision" || frame.kind === "fault") return anchorOf(previous);
  if (kind === "game" || kind === "side") return { at: frame.id, via: [] };
  const { at, via } = anchorOf(previous);
  return { at, via: frame.chip ? [...via, frame.chip.written] : via };
}

/**
 * @param {Stop | null} stop
 * @returns {number}
 */
function movesInRound(stop) {
  if (!stop || stop.frame.kind === "deal" || stop.frame.kind === "start") return 0;
  return movesInRound(stop.previous) + (stop.frame.chip ? 1 : 0);
}

/**
 * @param {Stop} stop
 * @returns {string | undefined} the code of its position, or of the one just before it
 */
export function codeAt(stop) {
  return stop.frame.code ?? (stop.previous ? codeAt(stop.previous) : undefined);
}

/**
 * Fetch a line's frames, through to its scoring, and hang them after a stop.
 * @param {Stop} from
 * @param {string[]} names
 * @param {BestPlay} line
 * @param {string} kind
 * @param {number} number of its first move within the round
 */
export async function lineFrom(from, names, line, kind, number = movesInRound(from) + 1) {
  const { frames, pools } = await call("line", { code: codeAt(from), names, ...line, prefix: "line~", number });
  return linkLine(frames, pools, kind, from, from);
}

/**
 * @param {Stop} stop
 * @param {KindOfGame} kind
 */
export function choicesAt({ frame }, kind) {
  return (frame.choices ?? []).map((number) => kind.choices[number]);
}
