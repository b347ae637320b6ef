"""Which of the hard rules a game exercised."""

from __future__ import annotations

from collections.abc import Iterator

from azul_records.core.coverage import mask_of
from azul_records.core.drafting import FACTORY_SIZE, factory_count
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.referee.steps import Step
from azul_records.games.classic.rules.board import end_bonuses, full_rows
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.ruleset import FLOOR_SLOTS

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
    "marker-on-tiles": "the marker is taken onto a floor that has tiles",
    "marker-on-full": "the marker is taken onto a full floor",
    "split-factory": "the bag runs out in the middle of a factory",
    "second-refill": "the lid refills the bag a second time",
    "early-bonus": "a column or color is complete before the last round",
    "tie-of-some": "a tie for the win, while a third player has more full rows",
}


def coverage_mask(game: Game) -> int:
    """Returns a bit for each of RULES that the game reached."""
    if game.record is None or not game.steps:
        return 0
    met: set[str] = set()
    before = game.at("start")
    for step in game.steps:
        if step.kind == "deal":
            met.update(_at_deal(before, has_refilled="lid-refill" in met))
        elif step.kind == "move":
            met.update(_at_move(before, step))
        elif step.kind == "scoring":
            met.update(_at_scoring(step))
        elif step.kind == "end":
            met.update(_at_end(step.position))
        before = step.position
    return mask_of(met, RULES)


def _at_deal(before: ClassicPosition, *, has_refilled: bool) -> Iterator[str]:
    wanted = FACTORY_SIZE * factory_count(len(before.boards))
    in_bag = sum(before.supply.bag)
    if in_bag < wanted and any(before.supply.lid):
        yield "second-refill" if has_refilled else "lid-refill"
        if in_bag % FACTORY_SIZE:
            yield "split-factory"
    if before.supply.total < wanted:
        yield "short-deal"
    if any(bonus.kind != "row" for board in before.boards for bonus in end_bonuses(board, before.rules)):
        yield "early-bonus"


def _at_move(before: ClassicPosition, step: Step) -> Iterator[str]:
    take = step.take
    assert take
    on_floor = len(before.boards[before.player - 1].floor)
    items = on_floor + take.to_floor
    if take.took_marker and before.rules.marker_fills_slot(before.round):
        items += 1
    if items > FLOOR_SLOTS:
        yield "floor-overflow"
    if take.took_marker and on_floor:
        yield "marker-on-tiles"
    if take.took_marker and on_floor == FLOOR_SLOTS:
        yield "marker-on-full"


def _at_scoring(step: Step) -> Iterator[str]:
    for tiling in step.tilings:
        if tiling.forgiven:
            yield "stop-at-zero"
        if any(len(placed.across) > 1 and len(placed.down) > 1 for placed in tiling.placements):
            yield "both-ways"


def _at_end(final: ClassicPosition) -> Iterator[str]:
    for board in final.boards:
        yield from (f"{bonus.kind}-bonus" for bonus in end_bonuses(board, final.rules))
    tied = [board for board in final.boards if board.score == max(final.scores)]
    if len(tied) > len(final.winners):
        yield "tie-break"
    if len(final.winners) > 1:
        yield "shared-win"
    if len(tied) > 1 and max(map(full_rows, tied)) < max(map(full_rows, final.boards)):
        yield "tie-of-some"
