// What a review found about each player, and the key to the colors and marks.
import { button, chipOf, counted, element, signed, tileIcon } from "./dom.js";
import { GRADE_SIGNS } from "./tree.js";

const ABOUT_POINTS =
  "Points are of the final lead, with best play from then on. Luck is what a deal was worth beyond an average one.";

/**
 * @param {Stop} stop
 * @param {(stop: Stop) => void} go
 */
function worstMove(stop, go) {
  const { id, chip, review } = stop.frame;
  const [round, move] = id.split(".");
  const cost = element("b", review?.grade, ...(review?.losses ?? []).map((loss) => element("span", "", loss)));
  const label = element("span", "", element("span", "", `Round ${round}, move ${move}`), chip && chipOf(chip), cost);
  return button(label, () => go(stop.previous ?? stop), "worst");
}

/**
 * @param {Game} game
 * @param {Stop[]} line
 * @param {(stop: Stop) => void} go
 */
export function summaryOf(game, line, go) {
  return game.summary.map((player, seat) => {
    const grades = [
      counted(player.grades.blunder, "blunder"),
      counted(player.grades.mistake, "mistake"),
      counted(player.grades.inaccuracy, "inaccuracy", "inaccuracies"),
    ];
    const worst = player.worst.flatMap((id) => line.filter((stop) => stop.frame.id === id));
    return element(
      "section",
      `player seat-${seat + 1}`,
      element("h3", "", game.names[seat]),
      element("p", "", `Lost ${player.lost} points in ${counted(player.decisions, "decision")}.`),
      element("p", "muted", `${grades.join(", ")}. Luck of the deals: ${signed(player.luck)} points.`),
      ...worst.map((stop) => worstMove(stop, go)),
    );
  });
}

/**
 * @param {Game} game
 * @param {string} [moreKeys]
 */
export function keyOf({ arts, key }, moreKeys = "") {
  const [art] = Object.keys(arts);
  /** @param {string} style */
  const sample = (style) => element("i", `icon tile art-${art} ${style}`);
  /** @type {[Node, string][]} */
  const rows = [
    [tileIcon("1"), "The first-player marker"],
    [sample("faint"), "An empty place, and the color that it takes"],
    [sample("fresh"), "Tiles that have just moved, or are scoring"],
    [sample("taken"), "Where the tiles just taken lay"],
    [element("b", "warned", "!"), "A warning about the record"],
    [sample("meant"), "What a mistake's reason speaks of"],
    [element("b", "better", "⟶"), "A better move"],
    [element("b", "blunder", "⇢"), "The move that was played instead"],
    [
      element("b", "inaccuracy", GRADE_SIGNS.inaccuracy),
      "An inaccuracy: it loses 1.5 points or more, or 10% of win chance",
    ],
    [element("b", "mistake", GRADE_SIGNS.mistake), "A mistake: 3 points or 20%"],
    [element("b", "blunder", GRADE_SIGNS.blunder), "A blunder: 6 points or 35%"],
  ];
  const colors = Object.entries(arts).map(([each, name]) => element("span", "chip", tileIcon(each), name));
  return [
    element("p", "colors", ...colors),
    element("dl", "key", ...rows.flatMap(([sign, words]) => [element("dt", "", sign), element("dd", "", words)])),
    ...[ABOUT_POINTS, ...key].map((text) => element("p", "muted", text)),
    element(
      "p",
      "muted",
      `Keys: ← → a step, ↑ ↓ a round, Space plays, M finds the next mistake, Esc leaves a line. ${moreKeys}`,
    ),
  ];
}
