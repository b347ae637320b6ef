"""Which wall a Board Game Arena game was played on. No notification says, so the play must show it."""

from __future__ import annotations

from collections.abc import Callable, Hashable

from azul_records.core.words import listed
from azul_records.games.classic.rules.runs import both_runs
from azul_records.games.classic.rules.tiles import EMPTY
from azul_records.games.classic.rules.walls import WALLS, Wall

_TELLING_TILES = 4  # fewer may all lie as on the standard wall by chance


class WallEvidence:
    """Keeps the walls that fit all that has happened. What fits none is left for the referee to find."""

    def __init__(self) -> None:
        self._possible = list(WALLS)
        self._tiles: dict[Hashable, list[str]] = {}
        self._falls: list[tuple[list[str], int, str]] = []  # the wall as it stood, the line and its color

    def _keep(self, fits: Callable[[Wall], bool]) -> None:
        self._possible = [name for name in self._possible if fits(WALLS[name])] or self._possible

    def _rows_of(self, player: Hashable) -> list[str]:
        return self._tiles.setdefault(player, [EMPTY * 5] * 5)

    def placed(self, player: Hashable, row: int, column: int, color: str) -> None:
        """Note a tile on a wall."""
        self._keep(lambda wall: wall.takes(row, column, color))
        rows = self._rows_of(player)
        rows[row - 1] = rows[row - 1][: column - 1] + color + rows[row - 1][column:]

    def scored(self, row: int, column: int, across: int, down: int, points: int) -> None:
        """Note what a tile in runs of these lengths was paid."""
        self._keep(lambda wall: wall.factor(row, column) * both_runs(across, down) == points)

    def fell(self, player: Hashable, row: int, color: str) -> None:
        """Note a full line that went to the floor."""
        self._possible = [name for name in self._possible if name != "standard"]
        self._possible = self._possible or ["gray"]
        self._falls.append((list(self._rows_of(player)), row, color))

    def has_declined_cell(self, wall: Wall) -> bool:
        """Returns whether, on this wall, a line fell that had a legal cell."""
        return any(wall.open_columns(*fall) for fall in self._falls)

    def nobody_declined(self) -> None:
        """Note that only lines without a legal cell fell."""
        self._keep(lambda wall: not self.has_declined_cell(wall))

    def paid_bonus(self, points: int) -> None:
        """Note one bonus of the end."""
        self._keep(lambda wall: points in wall.bonuses)

    def wall(self, named: str | None, remark: Callable[[str], None]) -> str:
        """Returns the wall that the user has named, or else the first that fits. `remark` hears of a doubt."""
        if named in WALLS:
            if named not in self._possible:
                remark(f"the play fits the {self._titles()}, but the log was read as on the {WALLS[named].title}")
            return named
        first = self._possible[0]
        placed = sum(cell != EMPTY for rows in self._tiles.values() for cell in "".join(rows))
        is_doubtful = first != "standard" or placed < _TELLING_TILES
        if is_doubtful and len(self._possible) > 1:
            options = listed((f"--wall {name}" for name in self._possible[1:]), "or")
            remark(
                f"the log does not show its board: it fits the {self._titles()}. "
                f"It was read as on the {WALLS[first].title}; if that is wrong, give {options}"
            )
        return first

    def _titles(self) -> str:
        return listed(WALLS[name].title for name in self._possible)
