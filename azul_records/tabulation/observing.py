"""A game's features, put together: as the columns of its positions table, and as its observations."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from azul_records.core.position import Position
from azul_records.core.tiles import Colors
from azul_records.tabulation.columns import BOARD_PREFIXES
from azul_records.tabulation.features import Feature, Features, Flag, counted_by_color


class Observer:
    """`of_table` are features of the game's own position, and `of_board` of its board. No hidden tile is among them."""

    def __init__(self, colors: Colors, most_players: int, of_table: Features[Any], of_board: Features[Any]):
        self._prefixes = BOARD_PREFIXES[:most_players]
        shared: Features[Position] = {
            "marker_free": Flag(lambda position: position.marker_holder is None),
            **counted_by_color("bag", lambda position: position.supply.bag, colors),
            **counted_by_color("lid", lambda position: position.supply.lid, colors),
        }
        self._of_table = {**shared, **of_table}
        self._of_board = {"score": Feature(lambda board: board.score), **of_board}
        self._board_width = len(list(self._board_labels()))
        self.columns: dict[str, Callable[[Position], int | str | None]] = {}
        specs = []
        for name, feature in self._of_table.items():
            self.columns[name] = feature.value
            specs.append(_spec(name, feature.kind, may_be_null=feature.kind == "text"))
        for place, prefix in enumerate(self._prefixes):
            may_be_absent = place >= 2
            specs.append(_spec(f"{prefix}name", "text", may_be_null=may_be_absent))
            for name, feature in self._of_board.items():
                self.columns[prefix + name] = partial(self._board_value, place, name)
                specs.append(_spec(prefix + name, feature.kind, may_be_null=may_be_absent or feature.kind == "text"))
        self.column_specs = " ".join(specs)

    def _board_value(self, place: int, name: str, position: Position) -> int | str | None:
        if place >= len(position.boards):
            return None
        return self._of_board[name].value(position.boards[seat_after(position, place) - 1])

    def _board_labels(self) -> Iterator[str]:
        yield from ("is_seated", "has_marker")
        for name, feature in self._of_board.items():
            yield from feature.labels(name)

    @property
    def labels(self) -> list[str]:
        """A name for each number of an observation."""
        of_table = [label for name, feature in self._of_table.items() for label in feature.labels(name)]
        of_boards = [prefix + label for prefix in self._prefixes for label in self._board_labels()]
        return ["round_number", "player_count", *of_table, *of_boards]

    def observation(self, position: Position) -> list[int]:
        """Returns a position from the mover's side, with zeros for the boards that a smaller table lacks."""
        seats = len(position.boards)
        numbers = [position.round, seats]
        for feature in self._of_table.values():
            numbers += feature.numbers(position)
        for place in range(seats):
            seat = seat_after(position, place)
            numbers += (True, position.marker_holder == seat)
            for feature in self._of_board.values():
                numbers += feature.numbers(position.boards[seat - 1])
        absent = len(self._prefixes) - seats
        return numbers + [0] * (absent * self._board_width)


def seat_after(position: Position, turns: int) -> int:
    """Returns the seat that moves so many turns after the one whose turn it is."""
    return (position.player - 1 + turns) % len(position.boards) + 1


def _spec(name: str, kind: str, *, may_be_null: bool) -> str:
    return f"{name}:{kind}?" if may_be_null else f"{name}:{kind}"
