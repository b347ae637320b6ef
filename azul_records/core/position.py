"""A position of any game. The methods that raise NotImplementedError are a game's rules."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from random import Random
from typing import TYPE_CHECKING, ClassVar, Protocol, Self

from msgspec import Struct
from msgspec.structs import replace

from azul_records import games
from azul_records.core.errors import RecordError, UsageError, expect
from azul_records.core.record import AnyRound, Document
from azul_records.core.starting import Options, new_record
from azul_records.core.supply import Supply
from azul_records.core.words import seat_labels


class AnyBoard(Protocol):
    """What the players' boards of all games have."""

    @property
    def score(self) -> int: ...


class Position(Struct, frozen=True, gc=False, kw_only=True):
    """An immutable position. `player` is the seat to move. `phase` is "deal" between rounds, and "over" at the end."""

    game: ClassVar[str]
    player_counts: ClassVar[tuple[int, ...]] = (2, 3, 4)

    names: tuple[str, ...]
    round: int = 0
    phase: str = "deal"
    player: int = 1
    opener: int = 1
    marker_holder: int | None = None
    if TYPE_CHECKING:
        supply: Supply
        boards: tuple[AnyBoard, ...]

    @staticmethod
    def start(
        players: int | Sequence[str] = 2,
        *,
        wall: str = "standard",
        quirks: Iterable[str] = (),
        special_factories: bool = False,
        game: str | None = None,
        seed: int | None = None,
    ) -> Position:
        """Returns the position before the first deal, for a number of players or their names.

        With `game` it is a sequel's, whose set-up `seed` decides. Raises UsageError for what that game does not have.
        """
        names = list(players) if isinstance(players, Iterable) else [""] * int(players)
        title = games.named(game)
        record = new_record(title, names, Options(wall, quirks, special_factories), Random(seed))
        return title.referee.starting_position(record)

    @staticmethod
    def parse(code: str, players: Sequence[str] | None = None) -> Position:
        """Returns the position that a code of any game describes, with these names if any.

        Raises UsageError, saying what is wrong.
        """
        expect(str, code, "a position code as text")
        position = games.of_code(code).position.from_code(code)
        if players is None:
            return position
        if not isinstance(players, Sequence) or len(players) != len(position.boards):
            raise UsageError(f"The code has {len(position.boards)} boards, so players must be that many names.")
        return replace(position, names=seat_labels(players))

    @property
    def scores(self) -> list[int]:
        return [board.score for board in self.boards]

    @property
    def written_scores(self) -> list[int]:
        """The scores that a record gives for the round that was just scored."""
        return self.scores

    @property
    def winners(self) -> list[int]:
        """The winning seats; empty until the game is over."""
        raise NotImplementedError

    @property
    def code(self) -> str:
        """Everything but the names, as one line that `Position.parse` reads."""
        raise NotImplementedError

    @property
    def key(self) -> str:
        """16 hex digits that are equal for equal positions, whatever the names."""
        return hashlib.sha256(self.code.encode()).hexdigest()[:16]

    @property
    def quirks(self) -> tuple[str, ...]:
        return ()

    @property
    def least_score(self) -> int | None:
        """Where a loss stops, if it does."""
        return 0

    @property
    def is_playing(self) -> bool:
        """Whether one of a record's moves comes next."""
        raise NotImplementedError

    @property
    def is_mid_round(self) -> bool:
        """Whether a round is dealt, and not yet scored."""
        return self.phase not in ("deal", "over")

    @property
    def first_round(self) -> int:
        """The number of the first round of a record that starts here."""
        return self.round if self.is_mid_round else self.round + 1

    @property
    def is_last_round_scored(self) -> bool:
        """Whether only the points of the end are left to add."""
        raise NotImplementedError

    @property
    def shows_table(self) -> bool:
        """Whether the tiles on offer are known, which they are not in a game that was recorded without its deals."""
        return True

    @property
    def is_stalled(self) -> bool:
        """Whether the game can neither go on nor end."""
        return False

    def legal_moves(self) -> Sequence[str]:
        """Returns the moves open to `player`, without what chance adds to them."""
        raise NotImplementedError

    def play(self, move: str) -> Self:
        """Returns the position after a move. Raises IllegalMove, and UsageError for what is no move."""
        raise NotImplementedError

    def deal(
        self, factories: Iterable[Iterable[str]] | None = None, *, seed: int | None = None, **fields: object
    ) -> Self:
        """Returns the next round, dealt: with these factories and other fields of a record's round, or else by chance.

        Raises IllegalMove for an impossible deal, and UsageError for fields that are no round's.
        """
        self.check_deal_is_due()
        notation = games.of(self).notation
        if factories is None:
            given = self.random_deal(Random(seed))
        else:
            given = {notation.round.heaps_key: factory_texts(factories)}
        try:
            round_ = notation.round_from({**given, **fields, "moves": []})
        except RecordError as error:
            raise UsageError(f"{error.problem.message} Give a round's fields by name, or only a seed.") from None
        return self.start_round(round_)

    def score_round(self) -> Self:
        """Returns the position once the round is scored, with the end's points after the last. Raises IllegalMove.

        On the base game's gray or crystal wall it takes `columns`: by seat, the column for each full line.
        """
        raise NotImplementedError

    def __str__(self) -> str:
        return "\n".join(games.of(self).view.text(self))

    def __repr__(self) -> str:
        title = games.of(self).title
        return f"<Position of {title}, round {self.round}, {self.phase}, player {self.player}, scores {self.scores}>"

    def _repr_svg_(self) -> str:
        return games.of(self).view.as_svg(self)

    # What the shared packages use.

    @classmethod
    def from_code(cls, code: str) -> Self:
        """Returns the position of one of this game's codes, with numbered players. Raises BadPosition."""
        raise NotImplementedError

    @classmethod
    def looks_like_code(cls, text: str) -> bool:
        """Returns whether a text is meant as one of this game's codes, and not as a file's name."""
        return text.startswith(f"{cls.game}/") and text.count("/") > 5

    @classmethod
    def setup_fields(cls, seats: int, options: Options, random: Random) -> Document:
        """Returns a new record's `rules` and `setup`, where it needs them. Raises UsageError for an option it lacks."""
        raise NotImplementedError

    def main_moves(self) -> Sequence[str]:
        """Returns the legal moves, but for those that only add a needless loss to another. Bots choose among these."""
        return self.legal_moves()

    def as_seen(self) -> Self:
        """Returns the position as its players know it. Whatever is hidden is left out, or guessed from what is not."""
        return self

    def after_looking(self, move: str) -> Self | None:
        """Returns what the player sees who begins a move of `as_seen` that uncovers something to choose among.

        Its legal moves are the ways to finish that move. None where the move is whole as it stands.
        """
        return None

    def known_part(self, line: Sequence[str]) -> list[str]:
        """Returns the moves of a line in `as_seen`, up to the first that names something hidden."""
        return list(line)

    def spelled(self, move: str) -> str:
        """Returns a move in its right spelling. Raises UsageError for what is no move."""
        raise NotImplementedError

    def written(self, move: str, random: Random | None = None) -> str:
        """Returns a move as a record would have it, with what chance adds. Raises what `play` raises."""
        return self.spelled(move)

    def choice(self, move: str) -> str:
        """Returns a well-formed move as `legal_moves` would list it."""
        return move

    def check_deal_is_due(self) -> None:
        """Raises IllegalMove unless the next step is a deal."""
        raise NotImplementedError

    def random_deal(self, random: Random) -> Document:
        """Returns the fields of the next round that chance decides."""
        raise NotImplementedError

    def start_round(self, round_: AnyRound) -> Self:
        """Returns the position after the deal of a record's round. Raises IllegalMove."""
        raise NotImplementedError


def factory_texts(factories: Iterable[Iterable[str]]) -> list[str]:
    """Returns a caller's factories as text, where each may be a list of letters."""
    return ["".join(map(str, tiles)) if isinstance(tiles, Iterable) else str(tiles) for tiles in factories]
