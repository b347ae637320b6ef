"""Follow one game event by event. `replay` feeds it a record, and `Recorder` a running engine."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from azul_records.core import game as verdicts
from azul_records.core.claims import absent_winners, untaken_marker
from azul_records.core.drafting import factory_count
from azul_records.core.errors import IllegalMove, RecordError
from azul_records.core.game import CHECKS
from azul_records.core.problems import Problem
from azul_records.core.record import Result
from azul_records.core.side_lines import side_line_problems
from azul_records.core.words import quoted
from azul_records.games.classic.notation.record import MoveEntry, Round
from azul_records.games.classic.notation.start import is_mid_round
from azul_records.games.classic.referee import claims
from azul_records.games.classic.referee.steps import Step
from azul_records.games.classic.rules.dealing import start_round, with_specials
from azul_records.games.classic.rules.moves import MOVES
from azul_records.games.classic.rules.position import Position
from azul_records.games.classic.rules.ruleset import FLOOR_SLOTS
from azul_records.games.classic.rules.scoring import Columns, finish, is_last_round, score_round
from azul_records.games.classic.rules.supply import Supply
from azul_records.games.classic.rules.taking import make_move, unseen_tiles
from azul_records.games.classic.rules.tiles import COLOR_NAMES, COLORS

_ROUND_KEYS = {
    "factory-count": "/factories",
    "deal-size": "/factories",
    "deal-impossible": "/factories",
    "wrong-player": "/first",
    "special-illegal": "/special",
}


class Referee:
    """Each method raises RecordError at an error that stops the replay. Other findings gather in `problems`."""

    def __init__(self, start: Position, *, checks_side_lines: bool = True):
        self.position = start
        self.steps: list[Step] = []
        self.problems: list[Problem] = []
        self.checked = [0] * len(CHECKS)
        self._checks_side_lines = checks_side_lines
        self._scores = claims.ScoreClaims(len(start.boards))
        self.first_round = start.round if is_mid_round(start) else start.round + 1
        self._round_start = 0  # the index of this round's deal among the steps
        self._has_round_scores = False
        if start.phase == "over":
            self.steps.append(Step("end", start))
        elif start.round:
            self.steps.append(Step("start", start))
            if start.phase == "deal":
                self._end_if_due()

    @property
    def is_stalled(self) -> bool:
        return self.position.phase == "deal" and not self.position.supply.total

    @property
    def _is_resumed(self) -> bool:
        """Whether this round was dealt before the record starts."""
        return self.steps[self._round_start].kind == "start"

    def _pointer(self, round_number: int) -> str:
        return f"/rounds/{round_number - self.first_round}"

    def deal(self, round_: Round) -> None:
        number = self.position.round + 1
        try:
            dealt = start_round(self.position, round_.factories, round_.first)
            if round_.factories is not None:
                self.checked[verdicts.DEALS] += 1
                self._check_supply(round_, dealt)
            dealt = with_specials(dealt, round_.special)
        except IllegalMove as error:
            pointer = self._pointer(number) + _ROUND_KEYS.get(error.code, "")
            raise RecordError(Problem(error.code, error.reason, number, None, pointer)) from None
        self.position = dealt
        self._round_start = len(self.steps)
        self.steps.append(Step("deal", dealt))

    def resume(self, round_: Round) -> None:
        """Take up the round that the start is in, instead of dealing it."""
        start = self.position
        if round_.first not in (None, start.opener):
            message = (
                f"The record gives the opening move of this round to seat {quoted(round_.first)}, "
                f"but the start says that {start.names[start.opener - 1]} made it."
            )
            raise RecordError(Problem("wrong-player", message, start.round, None, "/rounds/0/first"))
        if start.factories is not None:
            may_have_spilled = any(len(board.floor) == FLOOR_SLOTS for board in start.boards)
            self._check_supply(round_, start, knows_lid=not may_have_spilled)

    def _check_supply(self, round_: Round, dealt: Position, *, knows_lid: bool = True) -> None:
        if round_.bag is None and round_.lid is None:
            return
        here = self._pointer(dealt.round)
        unknown = [] if knows_lid else ["lid"]
        if dealt.supply.is_pooled:
            unknown = ["bag", "lid"]
        for name in unknown:
            if getattr(round_, name) is not None:
                message = f'"{name}" is not checked: the start does not show what the {name} held after this deal.'
                self.problems.append(Problem("bad-metadata", message, dealt.round, None, f"{here}/{name}"))
        if problem := claims.supply_problem(replace(round_, **dict.fromkeys(unknown)), dealt, here):
            raise RecordError(problem)

    def move(self, entry: str | MoveEntry) -> None:
        before = self.position
        seat = before.player
        number = len(self.steps) - self._round_start
        try:
            if isinstance(entry, str):
                after, take = make_move(before, MOVES[entry])
            else:
                if entry.variations and self._checks_side_lines:
                    self.problems += side_line_problems(
                        before, entry, number, self._move_pointer(number), claims.play_claimed
                    )
                after, take = claims.play_claimed(before, entry, is_opening=number == 1 and not self._is_resumed)
                self.checked[verdicts.TURNS] += entry.player is not None
                self.checked[verdicts.COUNTS] += entry.count is not None and before.factories is not None
        except IllegalMove as error:
            message = self._with_history(error, entry if isinstance(entry, str) else entry.move)
            player = seat if before.phase == "draft" else None
            pointer = self._move_pointer(number)
            raise RecordError(Problem(error.code, message, before.round, number, pointer, player, error.line)) from None
        if not take.to_line and take.move[2] != "F":
            message = (
                f"{before.names[seat - 1]}'s line {take.move[2]} is already full of {COLOR_NAMES[take.move.color]}, "
                f"so this is a move to the floor ({take.move[:2]}F)."
            )
            pointer = self._move_pointer(number)
            self.problems.append(Problem("line-full", message, before.round, number, pointer, seat, take.move.line))
        self.checked[verdicts.MOVES] += 1
        self.position = after
        self.steps.append(Step("move", after, number, seat, take))

    def _move_pointer(self, number: int) -> str:
        return f"{self._pointer(self.position.round)}/moves/{number - 1}"

    def _with_history(self, error: IllegalMove, move: str) -> str:
        if error.code == "color-on-wall" and error.player:
            for step in self.steps:
                placements = step.tilings[error.player - 1].placements if step.tilings else ()
                if any((placed.row, placed.color) == (error.line, move[1]) for placed in placements):
                    return f"{error.rule.removesuffix('.')}, since round {step.round}. {error.instead}"
        return error.reason

    def count_takes(self, round_: Round, is_over: bool) -> None:
        """Without deals: check that the round's takes add up to a possible deal, and take it from the bag."""
        position = self.position
        began = self.steps[self._round_start].position
        supply = began.supply
        if self._is_resumed:  # the earlier takes are not told, and with them what this deal left in the bag
            supply = Supply(unseen_tiles(began), lost=supply.lost, is_pooled=True)
        takes = [step.take for step in self.steps[self._round_start :] if step.take]
        tiles = "".join(take.move.color * take.count for take in takes)
        is_whole = is_over and not self._is_resumed
        try:
            factories = factory_count(len(position.boards))
            left = supply.after_deal(tiles, factories, position.rules, whole=is_whole, verb="taken")
        except IllegalMove as error:
            pointer = f"{self._pointer(position.round)}/moves"
            raise RecordError(Problem(error.code, error.reason, position.round, None, pointer)) from None
        if is_over:
            self._check_supply(round_, replace(position, supply=left))
        if left.is_pooled:
            self.position = replace(position, supply=replace(left, bag=unseen_tiles(position)))
            return
        heaps = zip(COLORS, position.supply.lid, began.supply.lid, strict=True)
        spilled = "".join(color * (now - then) for color, now, then in heaps)
        self.position = replace(position, supply=left.discard(spilled))

    def score(self, columns: Columns | None, claimed: Sequence[int | None] | None) -> None:
        before = self.position
        here = self._pointer(before.round)
        try:
            scored, tilings = score_round(before, columns)
        except IllegalMove as error:
            if error.player and error.line and columns:
                here += f"/columns/{error.player - 1}/{error.line - 1}"
            problem = Problem(error.code, error.reason, before.round, None, here, error.player, error.line)
            raise RecordError(problem) from None
        needs_marker = before.rules.leftovers_to_center and before.rules.opener in ("marker", "same")
        if before.marker_holder is None and needs_marker and self.steps[-1].kind == "move":
            self.problems.append(untaken_marker(before, here, may_choose=True))
        self.steps.append(Step("scoring", scored, None, None, None, tilings))
        self._has_round_scores = claimed is not None
        if claimed is not None:
            self.checked[verdicts.ROUND_SCORES] += len(claimed) - claimed.count(None)
            self.problems += self._scores.of_round(claimed, scored, tilings, here)
        self.position = scored
        self._end_if_due()

    def _end_if_due(self) -> None:
        if is_last_round(self.position):
            self.position = finish(self.position)
            self.steps.append(Step("end", self.position))

    def close(self, result: Result | None) -> None:
        position = self.position
        is_stalled = self.is_stalled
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
            last_scoring = next((step.tilings for step in reversed(self.steps) if step.tilings), ())
            self.problems += self._scores.of_result(result, position, () if self._has_round_scores else last_scoring)
            self.checked[verdicts.FINAL_SCORES] += len(result.scores or ())
            if result.winners is not None:
                self.checked[verdicts.WINNERS] += 1
                self.problems += filter(None, [claims.winner_problem(result.winners, position)])
        else:
            self.problems += absent_winners(result.winners, len(position.boards))
