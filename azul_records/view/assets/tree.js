// Links frames into a tree that can be walked.

/** @type {Record<string, string>} */
export const GRADE_SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/**
 * @param {Frame[]} frames
 * @param {Pools} pools
 * @param {string} kind "game", "side", "better", "played" or "preview"
 * @param {Stop | null} previous the stop before the first
 * @param {Stop | null} owner
 * @returns {Stop[]}
 */
export function linkLine(frames, pools, kind = "game", previous = null, owner = null) {
  /** @type {Stop[]} */
  const line = [];
  for (const frame of frames) {
    /** @type {Stop} */
    const stop = {
      frame,
      pools,
      kind,
      line,
      index: line.length,
      previous: line.at(-1) ?? previous,
      owner,
      branches: [],
    };
    stop.branches = (frame.branches ?? []).map((branch) =>
      linkLine(branch.frames, pools, branch.kind, stop.previous, stop),
    );
    line.push(stop);
  }
  return line;
}

/**
 * @param {Stop[]} line
 * @returns {Stop[]}
 */
export function everyStop(line) {
  return line.flatMap((stop) => [stop, ...stop.branches.flatMap(everyStop)]);
}

/**
 * The stop of the game's own line that this one is, or branches from.
 * @param {Stop} stop
 * @returns {Stop}
 */
export function inGame(stop) {
  return stop.owner ? inGame(stop.owner) : stop;
}

/**
 * The reviewed mistake that this stop shows, or pauses before.
 * @param {Stop} stop
 */
export function mistakeAt(stop) {
  const played = stop.frame.kind === "decision" ? stop.line[stop.index + 1] : stop;
  return played.previous?.frame.kind === "decision" && played.kind === "game" ? played : null;
}

/**
 * All that a frame says, a review's verdict first.
 * @param {Frame} frame
 */
export function wordsOf({ verdict = [], text }) {
  return [...verdict, ...text];
}

/**
 * By seat, the win chances in a line that is not the game's own, as far as a review tells them.
 * @param {Stop} stop
 */
export function chancesInLine({ kind, owner, frame }) {
  const review = owner && mistakeAt(owner)?.frame.review;
  const known = { better: review?.betterChances, played: review?.chances }[kind];
  return known ?? frame.scores.map(() => null);
}
