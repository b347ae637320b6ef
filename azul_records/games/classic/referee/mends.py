"""The small changes to a record that could undo one slip of the pen."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from azul_records.core.drafting import CENTER, FACTORY_SIZE
from azul_records.core.game import Patch, Suggestion
from azul_records.core.record import Document
from azul_records.games.classic.notation.record import ClassicRecord, MoveEntry, Round, as_entry
from azul_records.games.classic.notation.start import first_round, is_mid_round
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.rules.moves import TARGETS, UNKNOWN
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.tiles import COLORS, sort_tiles

Mend = tuple[Suggestion, ClassicRecord]


def operation(name: str, path: str, value: object) -> Document:
    """Returns one step of a JSON patch."""
    return {"op": name, "path": path, "value": value}


def mends(game: Game, record: ClassicRecord, error_round: int | None) -> Iterator[Mend]:
    """Yields each change to the play that could explain an error in this round, or with None in the result."""
    positions = {step.label: step.position for step in game.steps}
    first = first_round(record.start)
    for index in range(len(record.rounds)):
        number = first + index
        if error_round is not None and number > error_round:
            return
        places = range(len(record.rounds[index].moves) + 1)
        reached = [positions[label] for place in places if (label := f"{number}.{place}") in positions]
        round_ = _RoundMends(record, index, number, reached)
        yield from round_.of_moves()
        yield from round_.of_deal()
        yield from round_.of_order()
        if index == 0 and not is_mid_round(game.at("start")):
            yield from round_.of_opener(game.at("start").player)
        if number == error_round:  # with a move too many or too few, a round can hardly come out right
            yield from round_.of_count()


class _RoundMends:
    """`reached` are the positions before each move, as far as the replay got."""

    def __init__(self, record: ClassicRecord, index: int, number: int, reached: list[ClassicPosition]):
        self._record = record
        self._index = index
        self._number = number
        self._reached = reached
        self._round = record.rounds[index]
        self._texts = [as_entry(move).move for move in self._round.moves]

    def _with(self, round_: Round) -> ClassicRecord:
        rounds = list(self._record.rounds)
        rounds[self._index] = round_
        return replace(self._record, rounds=rounds)

    def _pointer(self, place: int) -> str:
        return f"/rounds/{self._index}/moves/{place}"

    def _spliced(self, kind: str, place: int, size: int, new: list[str | MoveEntry], patch: Patch) -> Mend:
        """Returns the mend that puts `new` for `size` moves from `place` on."""
        moves = self._round.moves
        written = " ".join(self._texts[place : place + size])
        meant = " ".join(as_entry(move).move for move in new)
        suggestion = Suggestion(self._number, place + 1, self._pointer(place), written, meant, kind, patch)
        return suggestion, self._with(replace(self._round, moves=[*moves[:place], *new, *moves[place + size :]]))

    def of_moves(self) -> Iterator[Mend]:
        for place, (move, before) in enumerate(zip(self._round.moves, self._reached, strict=False)):
            path = self._pointer(place) if isinstance(move, str) else f"{self._pointer(place)}/move"
            for meant in _other_moves(self._texts[place], before):
                entry = replace(as_entry(move), move=meant)
                yield self._spliced("move", place, 1, [entry], [operation("replace", path, meant)])

    def of_order(self) -> Iterator[Mend]:
        moves = self._round.moves
        for place in range(min(len(moves) - 1, len(self._reached))):
            if self._texts[place] != self._texts[place + 1]:
                patch = [{"op": "move", "from": self._pointer(place), "path": self._pointer(place + 1)}]
                yield self._spliced("swapped-moves", place, 2, [moves[place + 1], moves[place]], patch)

    def of_count(self) -> Iterator[Mend]:
        for place, before in enumerate(self._reached):
            # Of a move that is written twice, it is the second that goes.
            if place < len(self._texts) and self._texts[place + 1 : place + 2] != [self._texts[place]]:
                yield self._spliced("extra-move", place, 1, [], [{"op": "remove", "path": self._pointer(place)}])
            for move in map(str, before.legal_moves()):
                yield self._spliced("missing-move", place, 0, [move], [operation("add", self._pointer(place), move)])

    def of_deal(self) -> Iterator[Mend]:
        factories = self._round.factories or []
        for place, written in enumerate(factories[:9]):
            pointer = f"/rounds/{self._index}/factories/{place}"
            for meant in _other_factories(written):
                patch = [operation("replace", pointer, meant)]
                changed = replace(self._round, factories=[*factories[:place], meant, *factories[place + 1 :]])
                yield Suggestion(self._number, None, pointer, written, meant, "deal", patch), self._with(changed)

    def of_opener(self, due: int) -> Iterator[Mend]:
        pointer = f"/rounds/{self._index}/first"
        written = self._round.first or due
        for seat in range(1, len(self._record.players) + 1):
            if seat != written:
                patch = [operation("add", pointer, seat)]
                suggestion = Suggestion(self._number, None, pointer, str(written), str(seat), "opener", patch)
                yield suggestion, self._with(replace(self._round, first=seat))


def _other_moves(move: str, before: ClassicPosition) -> list[str]:
    """Returns the moves that differ in the source, the color or the line."""
    if before.factories is not None:
        others = list(map(str, before.legal_moves()))
    else:
        sources = dict.fromkeys([move[0], CENTER, UNKNOWN])
        others = [source + color + target for source in sources for color in COLORS for target in TARGETS]
    return [other for other in others if sum(map(str.__ne__, move, other)) == 1]


def _other_factories(tiles: str) -> list[str]:
    """With one tile recolored, left out, or written too many."""
    if len(tiles) > FACTORY_SIZE:
        return sorted({sort_tiles(tiles.replace(color, "", 1)) for color in tiles})
    others = {sort_tiles(tiles.replace(old, new, 1)) for old in set(tiles) for new in COLORS if new != old}
    if len(tiles) < FACTORY_SIZE:
        others |= {sort_tiles(tiles + new) for new in COLORS}
    return sorted(others)
