"""Did you mean: the one small change that makes a broken record consistent."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from azul_records.notation.record import Record, Round, as_entry
from azul_records.notation.start import first_round
from azul_records.referee.game import Game
from azul_records.referee.replay import judge
from azul_records.rules.moves import CENTER, TARGETS, UNKNOWN
from azul_records.rules.position import Position
from azul_records.rules.tiles import COLORS, sort_tiles

MOST_STEPS = 250_000  # steps replayed in one search; a four-player game needs about 80,000
_SURFACING = {
    "deal-size", "deal-impossible", "supply-mismatch", "no-such-factory", "color-absent", "count-mismatch",
    "color-on-wall", "line-other-color", "move-after-round", "round-incomplete", "round-after-end", "wrong-player",
    "column-illegal", "game-not-over", "score-mismatch", "winner-mismatch",
}  # fmt: skip


class Suggestion(Struct, frozen=True):
    round: int
    move: int | None
    pointer: str
    written: str
    meant: str

    @property
    def message(self) -> str:
        place = f"move {self.move}" if self.move else f"factory {int(self.pointer.rpartition('/')[2]) + 1}"
        return (
            f"Did you mean {self.meant} for {self.written or 'nothing'} at round {self.round}, {place}? "
            "It is the only single change that makes the whole record consistent."
        )


def suggest(game: Game, quirks: Iterable[str] = ()) -> Suggestion | None:
    """The change, where exactly one exists. None where there are more, or the search runs out of steps."""
    errors = [error for error in game.errors if error.code != "claim-missing"]
    if not game.record or not errors or errors[0].code not in _SURFACING:
        return None
    mends: list[Suggestion] = []
    spent = 0
    for suggestion, record in _candidates(game, game.record, errors[0].round):
        trial = judge(record, quirks, to_first_error=True)
        spent += len(trial.steps) + 1
        # Naming a full line is the floor move under another name, not a second answer.
        is_alias = any(p.code == "line-full" and p.pointer == suggestion.pointer for p in trial.problems)
        if not trial.errors and not is_alias:
            mends.append(suggestion)
        if len(mends) > 1 or spent > MOST_STEPS:
            return None
    return mends[0] if mends else None


def _candidates(game: Game, record: Record, last_round: int | None) -> Iterator[tuple[Suggestion, Record]]:
    positions = {step.label: step.position for step in game.steps}
    first = first_round(record.start)

    def with_round(index: int, round_: Round) -> Record:
        return replace(record, rounds=[*record.rounds[:index], round_, *record.rounds[index + 1 :]])

    for index, round_ in enumerate(record.rounds):
        number = first + index
        if last_round is not None and number > last_round:
            break
        for place, move in enumerate(round_.moves):
            if (before := positions.get(f"{number}.{place}")) is None:
                break
            entry = as_entry(move)
            for meant in _other_moves(entry.move, before):
                moves = [*round_.moves[:place], replace(entry, move=meant), *round_.moves[place + 1 :]]
                suggestion = Suggestion(number, place + 1, f"/rounds/{index}/moves/{place}", entry.move, meant)
                yield suggestion, with_round(index, replace(round_, moves=moves))
        factories = round_.factories or []
        for place, written in enumerate(factories[:9]):
            for meant in _other_factories(written):
                suggestion = Suggestion(number, None, f"/rounds/{index}/factories/{place}", written, meant)
                changed = [*factories[:place], meant, *factories[place + 1 :]]
                yield suggestion, with_round(index, replace(round_, factories=changed))


def _other_moves(move: str, before: Position) -> list[str]:
    def differences(other: str) -> int:
        return sum(map(str.__ne__, move, other))

    if before.factories is not None:
        return [str(other) for other in before.legal_moves() if differences(other) == 1]
    return [
        other
        for s in {move[0], CENTER, UNKNOWN}
        for c in COLORS
        for t in TARGETS
        if differences(other := s + c + t) == 1
    ]


def _other_factories(tiles: str) -> list[str]:
    """With one tile recolored, or one that was left out."""
    changed = {sort_tiles(tiles.replace(old, new, 1)) for old in set(tiles) for new in COLORS if new != old}
    return sorted(changed | {sort_tiles(tiles + new) for new in COLORS if len(tiles) < 4})
