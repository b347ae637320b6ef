"""A position: the table, the boards and whose turn it is."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from azul_records import games
from azul_records.core import drafting
from azul_records.core.drafting import factory_count
from azul_records.core.errors import UsageError, expect
from azul_records.core.words import seat_labels
from azul_records.games.classic.rules import specials
from azul_records.games.classic.rules.board import Board, full_rows, open_targets
from azul_records.games.classic.rules.code import position_code
from azul_records.games.classic.rules.dealing import as_factories, start_round, with_specials
from azul_records.games.classic.rules.key import position_key
from azul_records.games.classic.rules.moves import MOVES, Move
from azul_records.games.classic.rules.ruleset import RuleSet, rule_set
from azul_records.games.classic.rules.scoring import (
    Columns,
    finish,
    is_last_round,
    score_round,
)
from azul_records.games.classic.rules.supply import Supply
from azul_records.games.classic.rules.taking import make_move, spread_endings
from azul_records.games.classic.rules.tiles import COLORS


class Position(Struct, frozen=True, gc=False):
    """An immutable position. `phase` is "deal", "draft", "tiling" or "over"; `player` is the seat to move.

    `factories` is None in a game recorded without deals, where the table is unknown. With special factories,
    `special` has each factory's kind during a round.
    """

    game: ClassVar[str] = "classic"
    rules: RuleSet
    names: tuple[str, ...]
    boards: tuple[Board, ...]
    supply: Supply
    factories: tuple[str, ...] | None
    center: str = ""
    round: int = 0
    phase: str = "deal"
    player: int = 1
    opener: int = 1
    marker_holder: int | None = None
    special: tuple[str, ...] = ()

    @classmethod
    def start(
        cls,
        players: int | Sequence[str] = 2,
        *,
        wall: str = "standard",
        quirks: Iterable[str] = (),
        special_factories: bool = False,
        game: str | None = None,
        seed: int | None = None,
    ) -> Position:
        """The position before the first deal, for a number of players or their names.

        With `game` it is a sequel's, whose set-up `seed` decides. Raises UsageError for what that game does not have.
        """
        names = list(players) if isinstance(players, Iterable) else [""] * int(players)
        title = games.named(game)
        if title is not games.BASE:
            from azul_records.core.starting import new_record

            record = new_record(title, names, wall, quirks, special_factories, Random(seed))
            return title.part("referee").position.start_of(record)  # type: ignore[no-any-return]
        if not 2 <= len(names) <= 4:
            raise UsageError(f"Azul takes 2 to 4 players, not {len(names)}.")
        return opening(rule_set(wall, None, quirks, special_factories=special_factories), names)

    @classmethod
    def parse(cls, code: str, players: Sequence[str] | None = None) -> Position:
        """The position that a code of any game describes, with these names if any.

        Raises UsageError, saying what is wrong.
        """
        from azul_records.games.classic.rules.code_reading import parse_code

        expect(str, code, "a position code as text")
        sequel = games.of_code(code)
        position: Position = sequel.part("referee").position.parse(code) if sequel else parse_code(code)
        if players is None:
            return position
        if not isinstance(players, Sequence) or len(players) != len(position.boards):
            raise UsageError(f"The code has {len(position.boards)} boards, so players must be that many names.")
        return replace(position, names=seat_labels(players))

    @property
    def is_playing(self) -> bool:
        """Whether a move comes next."""
        return self.phase == "draft"

    @property
    def code(self) -> str:
        """Everything but the names, as one line that `Position.parse` reads."""
        return position_code(self)

    @property
    def key(self) -> str:
        """16 hex digits, equal for positions that play alike whatever the names, seats and order of factories."""
        return position_key(self)

    @property
    def scores(self) -> list[int]:
        return [board.score for board in self.boards]

    @property
    def winners(self) -> list[int]:
        """The winning seats; empty until the game is over."""
        if self.phase != "over":
            return []
        seats = range(1, len(self.boards) + 1)
        tied = [seat for seat in seats if self.scores[seat - 1] == max(self.scores)]
        if len(tied) == 1 or not self.rules.rows_break_ties:
            return tied
        contenders = seats if self.rules.tie_break_is_for_all else tied
        rows = {seat: full_rows(self.boards[seat - 1]) for seat in contenders}
        return [seat for seat in contenders if rows[seat] == max(rows.values())]

    def legal_moves(self) -> list[Move]:
        """Every source, color and target open to `player`. A full line is left out: it is a floor move."""
        if self.phase != "draft" or self.factories is None:
            return []
        board = self.boards[self.player - 1]
        targets = {color: open_targets(board, color) for color in COLORS}
        sources = drafting.sources(self.factories, self.center)
        takes = [source + color for source, tiles in sources.items() for color in COLORS if color in tiles]
        moves = [MOVES[take + target] for take in takes for target in targets[take[1]]]
        if specials.SPREAD not in self.special:
            return moves
        return [MOVES[move + ending] for move in moves for ending in spread_endings(self, move)]

    def play(self, move: str) -> Position:
        """The position after `move`. Raises IllegalMove."""
        return make_move(self, Move(move))[0]

    def spelled(self, move: str) -> str:
        """Returns a move in its right spelling. Raises UsageError for what is no move."""
        return str(Move(move))

    def written(self, move: str, random: Random | None = None) -> str:
        """Returns a move as a record would have it. Here chance adds nothing to one."""
        return self.spelled(move)

    def choice(self, move: str) -> str:
        """Returns a well-formed move as `legal_moves` would list it."""
        pairs = sorted(MOVES[move].spread, key=lambda pair: COLORS.index(pair[0]))
        return move[:4] + "".join(map("".join, pairs))

    def deal(
        self, factories: Iterable[Iterable[str]], *, first: int | None = None, special: Mapping[str, str] | None = None
    ) -> Position:
        """Start a round with these tiles. `special` is as in a record.

        Raises IllegalMove where the bag and lid cannot give them.
        """
        return with_specials(start_round(self, as_factories(factories), first), special)

    def score_round(self, columns: Columns | None = None) -> Position:
        """Tile the walls and charge the floors, and add the bonuses if that ends the game.

        On a gray or crystal wall `columns` gives, by seat, the column for each full line. Raises IllegalMove.
        """
        scored = score_round(self, columns)[0]
        return finish(scored) if is_last_round(scored) else scored

    def __str__(self) -> str:
        return "\n".join(games.part_for(self, "view").text(self))

    def __repr__(self) -> str:
        return f"<Position round {self.round}, {self.phase}, player {self.player}, scores {self.scores}>"

    def _repr_svg_(self) -> str:
        from azul_records.view.svg import position_svg

        return position_svg(self)


def opening(rules: RuleSet, names: Sequence[str]) -> Position:
    """Returns the position before the first deal."""
    seats = len(names)
    supply = Supply(rules.tiles, lost=rules.lost_tiles)
    return Position(rules, seat_labels(names), (Board(),) * seats, supply, ("",) * factory_count(seats))
