"""Compare what a record claims with what the replay finds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from azul_records.core import claims
from azul_records.core.errors import IllegalMove
from azul_records.core.problems import Problem
from azul_records.core.record import Entry, Result
from azul_records.core.words import counted
from azul_records.games.classic.notation.record import MoveEntry, Round
from azul_records.games.classic.referee import narration
from azul_records.games.classic.referee.miswritten import WITH_BONUSES, agree
from azul_records.games.classic.rules import objections
from azul_records.games.classic.rules.board import end_bonuses
from azul_records.games.classic.rules.moves import MOVES
from azul_records.games.classic.rules.position import Position
from azul_records.games.classic.rules.scoring import finish, is_last_round, written_scores
from azul_records.games.classic.rules.taking import Take, make_move
from azul_records.games.classic.rules.tiles import COLORS, EMPTY, TILES
from azul_records.games.classic.rules.tiling import Tiling


def play_claimed(before: Position, entry: MoveEntry | Entry, *, is_opening: bool = False) -> tuple[Position, Take]:
    """Play a move object. Raises IllegalMove where it is illegal, or claims what is not so."""
    if entry.player is not None and entry.player != before.player and before.phase == "draft":
        raise objections.wrong_player(before, entry.player, is_opening)
    if isinstance(entry, Entry):
        return make_move(before, MOVES[entry.move])
    after, take = make_move(before, MOVES[entry.move], entry.count)
    if entry.to_floor is not None and entry.to_floor != take.to_floor:
        rule = f"The record drops {counted(entry.to_floor, 'tile')} to the floor, but this move drops {take.to_floor}."
        raise IllegalMove("count-mismatch", rule, "A line takes all that fits, and only the rest falls.")
    return after, take


def supply_problem(round_: Round, dealt: Position, here: str) -> Problem | None:
    """`here` is the round's pointer."""
    for name, claim, counts in (("bag", round_.bag, dealt.supply.bag), ("lid", round_.lid, dealt.supply.lid)):
        if isinstance(claim, int) and claim != sum(counts):
            said = counted(claim, "tile")
            found = str(sum(counts))
        elif isinstance(claim, dict) and (claimed := tuple(claim.get(color, 0) for color in COLORS)) != counts:
            said = TILES.describe_counts(claimed)
            found = TILES.describe_counts(counts)
        else:
            continue
        message = f"The record says that after the deal the {name} holds {said}, but it holds {found}."
        return Problem("supply-mismatch", message, dealt.round, pointer=f"{here}/{name}")
    return None


class ScoreClaims:
    """Explains the scores that go wrong."""

    def __init__(self, seats: int):
        self._offsets = claims.Offsets(seats)

    def of_round(
        self, claimed: Sequence[int | None], scored: Position, tilings: Sequence[Tiling], here: str
    ) -> Iterator[Problem]:
        written = scored if written_scores(scored) == scored.scores else finish(scored)
        if is_last_round(scored) and not agree(claimed, written.scores) and agree(claimed, finish(scored).scores):
            seat, said = next(claims.Offsets(len(claimed)).newly_wrong(claimed, written))
            pointer = f"{here}/scores/{seat - 1}"
            yield Problem("score-mismatch", f"{WITH_BONUSES}\n{said}", scored.round, None, pointer, seat)
            return
        for seat, said in self._offsets.newly_wrong(claimed, written):
            lines = [said, *narration.describe_tiling(tilings[seat - 1], scored.rules)]
            if written.phase == "over":
                lines.append(narration.describe_final_score(written, seat))
            message = "\n  ".join(lines)
            pointer = f"{here}/scores/{seat - 1}"
            yield Problem("score-mismatch", message, scored.round, None, pointer, seat)

    def of_result(self, result: Result, final: Position, unclaimed_round: Sequence[Tiling]) -> Iterator[Problem]:
        """`unclaimed_round` is the last round's scoring where the record gives no scores for it."""
        reported = set()
        for seat, said in self._offsets.newly_wrong(result.scores, final) if result.scores else ():
            lines = narration.describe_tiling(unclaimed_round[seat - 1], final.rules) if unclaimed_round else []
            is_over = final.phase == "over"
            lines.append(narration.describe_final_score(final, seat) if is_over else "a stalled game pays no bonuses")
            reported.add(seat)
            yield Problem("score-mismatch", "\n  ".join([said, *lines]), None, None, f"/result/scores/{seat - 1}", seat)
        for seat, claim in enumerate(result.bonuses or (), 1):
            earned = end_bonuses(final.boards[seat - 1], final.rules) if final.phase == "over" else ()
            if claim != (points := sum(bonus.points for bonus in earned)) and seat not in reported:
                yield claims.wrong_bonus(final, seat, claim, points, narration.describe_final_score(final, seat))


def winner_problem(claimed: Sequence[int], final: Position) -> Problem | None:
    """Where the game has no winner of its own, only a seat that does not exist is wrong."""
    if set(claimed) == set(final.winners):
        return None
    truth = narration.describe_outcome(final) if final.winners else "A stalled game has no winner."
    return claims.wrong_winners(claimed, final, truth)


def ending_problem(ending: str, position: Position, is_stalled: bool) -> Problem | None:
    """Returns the error where the last position contradicts a claimed ending."""
    is_over = position.phase == "over"
    if ending == "complete" and not is_over:
        longest = max(5 - row.count(EMPTY) for board in position.boards for row in board.wall)
        why = f"no wall has a full row (the longest has {longest} of 5 tiles)"
        if position.rules.last_round:
            why = f"these rules go on to the end of round {position.rules.last_round}"
        if position.phase != "deal":
            why = f"round {position.round} is not played out"
        return claims.not_over(why, "stalled") if is_stalled else claims.not_over(why)
    if ending != "complete" and (is_over or (ending == "stalled" and not is_stalled)):
        return claims.wrong_ending(ending, position)
    return None
