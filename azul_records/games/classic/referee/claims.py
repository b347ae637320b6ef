"""Compare what a record claims with what the replay finds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from azul_records.core.errors import IllegalMove
from azul_records.core.problems import Problem
from azul_records.core.words import counted, listed, quoted
from azul_records.games.classic.notation.record import MoveEntry, Result, Round
from azul_records.games.classic.referee import narration
from azul_records.games.classic.referee.miswritten import WITH_BONUSES, agree
from azul_records.games.classic.rules import objections
from azul_records.games.classic.rules.board import end_bonuses
from azul_records.games.classic.rules.moves import MOVES
from azul_records.games.classic.rules.position import Position, Take, finish, is_last_round, make_move, written_scores
from azul_records.games.classic.rules.supply import describe_counts
from azul_records.games.classic.rules.tiles import COLORS, EMPTY
from azul_records.games.classic.rules.tiling import Tiling


def play_claimed(before: Position, entry: MoveEntry, *, is_opening: bool) -> tuple[Position, Take]:
    """Play a move object. Raises IllegalMove where it is illegal, or claims what is not so."""
    if entry.player is not None and entry.player != before.player and before.phase == "draft":
        raise objections.wrong_player(before, entry.player, is_opening)
    after, take = make_move(before, MOVES[entry.move], entry.count)
    if entry.to_floor is not None and entry.to_floor != take.to_floor:
        rule = f"The record drops {counted(entry.to_floor, 'tile')} to the floor, but this move drops {take.to_floor}."
        raise IllegalMove("count-mismatch", rule, "A line takes all that fits, and only the rest falls.")
    return after, take


def supply_problem(round_: Round, dealt: Position, here: str) -> Problem | None:
    """`here` is the round's pointer."""
    for name, claim, counts in (("bag", round_.bag, dealt.supply.bag), ("lid", round_.lid, dealt.supply.lid)):
        if isinstance(claim, int) and claim != sum(counts):
            said, found = counted(claim, "tile"), str(sum(counts))
        elif isinstance(claim, dict) and (claimed := tuple(claim.get(color, 0) for color in COLORS)) != counts:
            said, found = describe_counts(claimed), describe_counts(counts)
        else:
            continue
        message = f"The record says that after the deal the {name} holds {said}, but it holds {found}."
        return Problem("supply-mismatch", message, dealt.round, pointer=f"{here}/{name}")
    return None


class ScoreClaims:
    """Reports a score where it goes wrong, and not again while it stays off by the same amount."""

    def __init__(self, seats: int):
        self._offsets = [0] * seats

    def _newly_wrong(self, claimed: Sequence[int | None], position: Position) -> Iterator[tuple[int, str]]:
        for index, (claim, board) in enumerate(zip(claimed, position.boards, strict=True)):
            if claim is None:
                continue
            before, self._offsets[index] = self._offsets[index], claim - board.score
            if claim - board.score not in (0, before):
                said = f"The record gives {position.names[index]} {quoted(claim)}, but the replay gives {board.score}."
                yield index + 1, said + f" The record was already off by {before:+}." * bool(before)

    def of_round(
        self, claimed: Sequence[int | None], scored: Position, tilings: Sequence[Tiling], here: str
    ) -> Iterator[Problem]:
        written = scored if written_scores(scored) == scored.scores else finish(scored)
        if is_last_round(scored) and not agree(claimed, written.scores) and agree(claimed, finish(scored).scores):
            seat, said = next(ScoreClaims(len(claimed))._newly_wrong(claimed, written))
            pointer = f"{here}/scores/{seat - 1}"
            yield Problem("score-mismatch", f"{WITH_BONUSES}\n{said}", scored.round, None, pointer, seat)
            return
        for seat, said in self._newly_wrong(claimed, written):
            lines = [said, *narration.describe_tiling(tilings[seat - 1], scored.rules)]
            if written.phase == "over":
                lines.append(narration.describe_final_score(written, seat))
            message = "\n  ".join(lines)
            pointer = f"{here}/scores/{seat - 1}"
            yield Problem("score-mismatch", message, scored.round, None, pointer, seat)

    def of_result(self, result: Result, final: Position, unclaimed_round: Sequence[Tiling]) -> Iterator[Problem]:
        """`unclaimed_round` is the last round's scoring where the record gives no scores for it."""
        reported = set()
        for seat, said in self._newly_wrong(result.scores, final) if result.scores else ():
            lines = narration.describe_tiling(unclaimed_round[seat - 1], final.rules) if unclaimed_round else []
            is_over = final.phase == "over"
            lines.append(narration.describe_final_score(final, seat) if is_over else "a stalled game pays no bonuses")
            reported.add(seat)
            yield Problem("score-mismatch", "\n  ".join([said, *lines]), None, None, f"/result/scores/{seat - 1}", seat)
        for seat, claim in enumerate(result.bonuses or (), 1):
            earned = end_bonuses(final.boards[seat - 1], final.rules) if final.phase == "over" else ()
            if claim != (points := sum(bonus.points for bonus in earned)) and seat not in reported:
                said = (
                    f"The record gives {final.names[seat - 1]} a bonus of {quoted(claim)}, "
                    f"but the replay gives {points}."
                )
                message = f"{said}\n  {narration.describe_final_score(final, seat)}"
                yield Problem("score-mismatch", message, None, None, f"/result/bonuses/{seat - 1}", seat)


def winner_problem(claimed: Sequence[int], final: Position) -> Problem | None:
    """Where the game has no winner of its own, only a seat that does not exist is wrong."""
    seats = range(1, len(final.names) + 1)
    if set(claimed) == set(final.winners):
        return None
    named = (
        listed(final.names[seat - 1] if seat in seats else f"seat {quoted(seat)}" for seat in claimed[:5]) or "nobody"
    )
    truth = narration.describe_outcome(final) if final.winners else "A stalled game has no winner."
    return Problem("winner-mismatch", f"The record gives the win to {named}. {truth}", pointer="/result/winners")


def ending_problem(ending: str, position: Position, is_stalled: bool) -> Problem | None:
    is_over = position.phase == "over"
    if ending == "complete" and not is_over:
        longest = max(5 - row.count(EMPTY) for board in position.boards for row in board.wall)
        why = f"no wall has a full row (the longest has {longest} of 5 tiles)"
        if position.rules.last_round:
            why = f"these rules go on to the end of round {position.rules.last_round}"
        if position.phase != "deal":
            why = f"round {position.round} is not played out"
        message = f'The result is that of a complete game, but {why}. A game that stopped early needs an "ending": '
        wanted = "stalled." if is_stalled else "conceded, forfeited or abandoned."
        return Problem("game-not-over", message + wanted, pointer="/result")
    if ending != "complete" and (is_over or (ending == "stalled" and not is_stalled)):
        truth = f"was played to its end in round {position.round}" if is_over else "has tiles left to play"
        return Problem("ending-mismatch", f'The ending is "{ending}", but the game {truth}.', pointer="/result/ending")
    return None
