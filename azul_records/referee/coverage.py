"""Which of the hard rules a game exercised."""

from __future__ import annotations

from azul_records.referee.game import Game
from azul_records.rules.board import end_bonuses
from azul_records.rules.ruleset import FLOOR_SLOTS
from azul_records.rules.tiles import FACTORY_SIZE, factory_count

# The order is that of the bits in a coverage mask, here and in the compiled replay.
RULES = {
    "lid-refill": "the lid refills the bag",
    "short-deal": "a deal is short",
    "floor-overflow": "a floor overflows",
    "stop-at-zero": "a score stops at zero",
    "both-ways": "a tile scores both ways",
    "row-bonus": "a row bonus",
    "column-bonus": "a column bonus",
    "color-bonus": "a color bonus",
    "tie-break": "full rows break a tie",
    "shared-win": "a win is shared",
}


def coverage_mask(game: Game) -> int:
    met: set[str] = set()
    if (before := game._start) is None:
        return 0
    wanted = FACTORY_SIZE * factory_count(len(before.boards))
    for step in game.steps:
        happened = {}
        if step.kind == "deal":
            happened["lid-refill"] = sum(before.supply.bag) < wanted and any(before.supply.lid)
            happened["short-deal"] = before.supply.total < wanted
        elif (take := step._take) and step.player:
            items = take.to_floor + (take.took_marker and before.rules.marker_fills_slot)
            happened["floor-overflow"] = len(before.boards[step.player - 1].floor) + items > FLOOR_SLOTS
        elif step.kind == "scoring":
            placements = [placed for tiling in step._tilings for placed in tiling.placements]
            happened["stop-at-zero"] = any(tiling.forgiven for tiling in step._tilings)
            happened["both-ways"] = any(len(placed.across) > 1 and len(placed.down) > 1 for placed in placements)
        elif step.kind == "end":
            final = step.position
            happened = {
                f"{bonus.kind}-bonus": True for board in final.boards for bonus in end_bonuses(board, final.rules)
            }
            happened["tie-break"] = final.scores.count(max(final.scores)) > len(final.winners)
            happened["shared-win"] = len(final.winners) > 1
        met.update(name for name, did in happened.items() if did)
        before = step.position
    return sum(1 << bit for bit, name in enumerate(RULES) if name in met)
