"""Follow one game event by event. `replay` feeds it a record, and `Recorder` a running engine."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from azul_records.errors import IllegalMove, RecordError
from azul_records.notation.record import MoveEntry, Result, Round
from azul_records.problems import Problem
from azul_records.referee import claims
from azul_records.referee.game import CHECKS
from azul_records.referee.steps import Step
from azul_records.rules import objections
from azul_records.rules.moves import MOVES
from azul_records.rules.position import Columns, Position, finish, is_last_round, make_move, score_round, start_round
from azul_records.rules.tiles import COLOR_NAMES, factory_count
from azul_records.words import counted, quoted

_MOVES, _DEALS, _TURNS, _COUNTS, _ROUND_SCORES, _FINAL_SCORES, _WINNERS = range(len(CHECKS))
_ROUND_KEYS = {
    "factory-count": "/factories",
    "deal-size": "/factories",
    "deal-impossible": "/factories",
    "wrong-player": "/first",
}


class Referee:
    """Each method raises RecordError at an error that stops the replay. Other findings gather in `problems`."""

    def __init__(self, start: Position):
        self.position = start
        self.steps: list[Step] = []
        self.problems: list[Problem] = []
        self.checked = [0] * len(CHECKS)
        self._scores = claims.ScoreClaims(len(start.boards))
        self._round_start = 0  # the index of this round's deal among the steps
        self._has_round_scores = False

    @property
    def is_stalled(self) -> bool:
        return self.position.phase == "deal" and not self.position.supply.total

    def deal(self, round_: Round) -> None:
        number = self.position.round + 1
        try:
            dealt = start_round(self.position, round_.factories, round_.first)
        except IllegalMove as error:
            pointer = f"/rounds/{number - 1}{_ROUND_KEYS.get(error.code, '')}"
            raise RecordError(Problem(error.code, error.reason, number, None, pointer)) from None
        if round_.factories is not None:
            self.checked[_DEALS] += 1
            if problem := claims.supply_problem(round_, dealt):
                raise RecordError(problem)
        self.position, self._round_start = dealt, len(self.steps)
        self.steps.append(Step("deal", dealt))

    def move(self, entry: str | MoveEntry) -> None:
        before, checked = self.position, self.checked
        number, seat = len(self.steps) - self._round_start, before.player
        try:
            if isinstance(entry, str):
                after, take = make_move(before, MOVES[entry])
            else:
                if entry.player is not None and entry.player != seat and before.phase == "draft":
                    raise objections.wrong_player(before, entry.player, number == 1)
                after, take = make_move(before, MOVES[entry.move], entry.count)
                if entry.to_floor is not None and entry.to_floor != take.to_floor:
                    rule = (
                        f"The record drops {counted(entry.to_floor, 'tile')} to the floor, "
                        f"but this move drops {take.to_floor}."
                    )
                    raise IllegalMove("count-mismatch", rule, "A line takes all that fits, and only the rest falls.")
                checked[_TURNS] += entry.player is not None
                checked[_COUNTS] += entry.count is not None and before.factories is not None
        except IllegalMove as error:
            text = entry if isinstance(entry, str) else entry.move
            player = seat if before.phase == "draft" else None
            problem = Problem(
                error.code, self._with_history(error, text), before.round, number, None, player, error.line
            )
            raise RecordError(replace(problem, pointer=f"/rounds/{before.round - 1}/moves/{number - 1}")) from None
        if not take.to_line and take.move[2] != "F":
            message = (
                f"{before.names[seat - 1]}'s line {take.move[2]} is already full of {COLOR_NAMES[take.move.color]}, "
                f"so this is a move to the floor ({take.move[:2]}F)."
            )
            pointer = f"/rounds/{before.round - 1}/moves/{number - 1}"
            self.problems.append(Problem("line-full", message, before.round, number, pointer, seat, take.move.line))
        checked[_MOVES] += 1
        self.position = after
        self.steps.append(Step("move", after, number, seat, take))

    def _with_history(self, error: IllegalMove, move: str) -> str:
        if error.code == "color-on-wall" and error.player:
            for step in self.steps:
                placements = step._tilings[error.player - 1].placements if step._tilings else ()
                if any((placed.row, placed.color) == (error.line, move[1]) for placed in placements):
                    return f"{error._rule.removesuffix('.')}, since round {step.round}. {error._instead}"
        return error.reason

    def count_takes(self, round_: Round, is_over: bool) -> None:
        """Without deals: check that the round's takes add up to a possible deal, and take it from the bag."""
        position, before = self.position, self.steps[self._round_start].position.supply
        takes = [step._take for step in self.steps[self._round_start :] if step._take]
        tiles = "".join(take.move.color * take.count for take in takes)
        try:
            left = before.after_deal(tiles, factory_count(len(position.boards)), whole=is_over, verb="taken")
        except IllegalMove as error:
            pointer = f"/rounds/{position.round - 1}/moves"
            raise RecordError(Problem(error.code, error.reason, position.round, None, pointer)) from None
        if is_over and (problem := claims.supply_problem(round_, replace(position, supply=left))):
            raise RecordError(problem)
        lid = tuple(
            kept + now - then for kept, now, then in zip(left.lid, position.supply.lid, before.lid, strict=True)
        )
        self.position = replace(position, supply=replace(left, lid=lid))

    def score(self, columns: Columns | None, claimed: Sequence[int | None] | None) -> None:
        before, here = self.position, f"/rounds/{self.position.round - 1}"
        try:
            scored, tilings = score_round(before, columns)
        except IllegalMove as error:
            if error.player and error.line and columns:
                here += f"/columns/{error.player - 1}/{error.line - 1}"
            problem = Problem(error.code, error.reason, before.round, None, here, error.player, error.line)
            raise RecordError(problem) from None
        if before.marker_holder is None and before.rules.leftovers_to_center and self.steps[-1].kind == "move":
            message = (
                "Nobody took from the center, so nobody holds the marker. "
                f'Unless a next round has a "first", {before.names[before.opener - 1]} opens again.'
            )
            self.problems.append(Problem("marker-untaken", message, before.round, None, here))
        self.steps.append(Step("scoring", scored, None, None, None, tilings))
        self._has_round_scores = claimed is not None
        if claimed is not None:
            self.checked[_ROUND_SCORES] += len(claimed) - claimed.count(None)
            self.problems += self._scores.of_round(claimed, scored, tilings)
        self.position = scored
        if is_last_round(scored):
            self.position = finish(scored)
            self.steps.append(Step("end", self.position))

    def close(self, result: Result | None) -> None:
        position, is_stalled = self.position, self.is_stalled
        if is_stalled:
            message = (
                "Every tile is on a wall or a pattern line and no row is full: "
                "the game stops with no bonuses and no winner."
            )
            self.problems.append(Problem("stalled", message, position.round or None, None, "/rounds"))
        if result is None:
            return
        ending = result.ending or ("stalled" if is_stalled else "complete")
        if problem := claims.ending_problem(ending, position, is_stalled):
            raise RecordError(problem)
        if ending in ("complete", "stalled"):
            last_scoring = next((step._tilings for step in reversed(self.steps) if step._tilings), ())
            self.problems += self._scores.of_result(result, position, () if self._has_round_scores else last_scoring)
            self.checked[_FINAL_SCORES] += len(result.scores or ())
            if result.winners is not None:
                self.checked[_WINNERS] += 1
                self.problems += filter(None, [claims.winner_problem(result.winners, position)])
        elif (seat := max(result.winners or [1])) > len(position.boards):
            message = f"The record gives the win to seat {quoted(seat)}, but the seats are 1 to {len(position.boards)}."
            self.problems.append(Problem("winner-mismatch", message, pointer="/result/winners"))
