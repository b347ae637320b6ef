"""A position whose rules tell what happens as events. The methods that raise NotImplementedError are a game's."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import ClassVar, Self

from msgspec.structs import replace

from azul_records import games
from azul_records.core import codes
from azul_records.core.errors import BadPosition, IllegalMove, UsageError
from azul_records.core.events import Event, Events
from azul_records.core.position import AnyBoard, Position
from azul_records.core.record import AnyRound, Document, Record
from azul_records.core.starting import Options
from azul_records.core.tiles import with_item
from azul_records.core.turns import Turns
from azul_records.core.words import counted, listed, quoted, seat_labels

# A round is dealt, played in phases of the game's own, perhaps tiled by further decisions, and scored.
SHARED_PHASES = ("deal", "tiling", "scoring", "over")


class EventPosition(Position, frozen=True, kw_only=True):
    """Its fields, but for the names, are its code."""

    sides: ClassVar[tuple[str, ...]] = ()  # of the board, as `simulate --wall` names them; the first is the usual one
    own_phases: ClassVar[tuple[str, ...]]
    last_round: ClassVar[int]
    tiles_a_color: ClassVar[int]
    tie_break: ClassVar[str] = ""  # completes "Ann wins with 50 points: ..."
    frees_opener: ClassVar[bool] = False  # whether a record says who opens after an untaken marker
    scores_unasked: ClassVar[bool] = True  # whether a record's last round is scored without saying so

    @property
    def winners(self) -> list[int]:
        if self.phase != "over":
            return []
        ranks = [self.rank(seat) for seat in range(1, len(self.boards) + 1)]
        best = max(ranks)
        return [seat for seat, rank in enumerate(ranks, 1) if rank == best]

    @property
    def is_playing(self) -> bool:
        return self.phase not in SHARED_PHASES

    @property
    def code(self) -> str:
        return codes.code_of(self)

    @property
    def is_last_round_scored(self) -> bool:
        return self.phase == "deal" and self.round == self.last_round

    def play(self, move: str) -> Self:
        return self.after_move(self.written(move))[0]

    def score_round(self) -> Self:
        scored = self if self.is_last_round_scored else self.end_round()[0]
        return scored.end_game()[0] if scored.is_last_round_scored else scored

    @classmethod
    def setup_fields(cls, seats: int, options: Options, random: Random) -> Document:
        title = games.BY_NAME[cls.game].title
        if options.special_factories:
            raise UsageError(f"{title} has no special factories.")
        side = next((side for side in cls.sides if side.lower() == str(options.wall).lower()), None)
        if side is None and options.wall != "standard":
            known = f"Its sides are {listed(cls.sides)}." if cls.sides else "Its board has one side."
            raise UsageError(f"{title} has no side {quoted(options.wall)}. {known}")
        return cls.random_setup(seats, side or next(iter(cls.sides), None), random)

    def spelled(self, move: str) -> str:
        spelling = games.of(self).notation.spelling
        text = spelling.move(str(move))
        if self.phase != "tiling" and not spelling.is_move(text):
            raise UsageError(f"{quoted(move)} is not a move. {spelling.move_form}")
        return text

    def as_seen(self) -> Self:
        return self.without_lookahead()

    def with_board(self, seat: int, board: AnyBoard) -> tuple[AnyBoard, ...]:
        """Returns the boards, with this one in a seat."""
        return with_item(self.boards, seat, board)

    def start_round(self, round_: AnyRound) -> Self:
        turns = self.turns()
        turns.deal(round_)
        return turns.position()

    def check_deal_is_due(self) -> None:
        if self.phase != "deal" or self.is_last_round_scored:
            raise self.wrong_phase()

    def after_move(self, move: str) -> tuple[Self, Events]:
        """Returns the position after a well-formed move of a record, and what it did. Raises IllegalMove."""
        turns = self.turns()
        turns.play(move)
        return turns.position(), tuple(turns.happened)

    def end_round(self, round_: AnyRound | None = None) -> tuple[Self, Events]:
        """Returns the position between rounds, and what the scoring did. Raises IllegalMove.

        A record's `round_` has the decisions of the phase "tiling", all at once.
        """
        turns = self.turns()
        turns.end_round(round_)
        return turns.position(), tuple(turns.happened)

    def end_game(self) -> tuple[Self, Events]:
        """Returns the final position after the last round's scoring, and what the end did."""
        boards = []
        happened: list[Event] = []
        for seat in range(1, len(self.boards) + 1):
            board, own = self.finished_board(seat)
            boards.append(board)
            happened += own
        return replace(self, phase="over", boards=tuple(boards)), tuple(happened)

    def wrong_phase(self) -> IllegalMove:
        """Returns the error for a deal or a scoring at the wrong time."""
        if self.phase == "over" or self.is_last_round_scored:
            return IllegalMove("round-after-end", f"The game ended with round {self.round}, which is the last.")
        if self.phase in ("deal", "scoring"):
            waiting = "dealt" if self.phase == "deal" else "scored"
            return IllegalMove("round-incomplete", f"The round has not been {waiting} yet.")
        return IllegalMove("round-incomplete", self.still_to_do(), f"{self.names[self.player - 1]} is to move.")

    def no_more_moves(self) -> IllegalMove:
        """Returns the error for a move after its round."""
        if self.phase == "over":
            return IllegalMove("move-after-round", "The game is over.")
        return IllegalMove("move-after-round", "The round is over, so no move can be made until the next deal.")

    @classmethod
    def from_code(cls, code: str) -> Self:
        title = games.of_code(code)
        if title.name != cls.game:
            raise BadPosition(f"This is a position of {title.title}, and not of {games.BY_NAME[cls.game].title}.")
        position = codes.read_code(cls, code)
        position = replace(position, names=seat_labels([""] * len(position.boards)))
        position._check_turn()
        position._check_tiles()
        position.check()
        return position

    def _check_turn(self) -> None:
        seats = len(self.boards)
        if seats not in self.player_counts:
            raise BadPosition(f"The code has {counted(seats, 'board')}, and so many cannot play this game.")
        for seat in (self.player, self.opener, 1 if self.marker_holder is None else self.marker_holder):
            if not 1 <= seat <= seats:
                raise BadPosition(f"The code names seat {seat}, but the seats are 1 to {seats}.")
        if self.phase not in (*self.own_phases, "deal", "scoring", "over"):
            raise BadPosition(f"{quoted(self.phase)} is no phase of this game.")
        rounds = {"deal": range(self.last_round + 1), "over": [self.last_round]}
        if self.round not in rounds.get(self.phase, range(1, self.last_round + 1)):
            raise BadPosition(f'The phase "{self.phase}" cannot be in round {self.round}.')

    def _check_tiles(self) -> None:
        colors = self.supply.colors
        heaps = (self.supply.bag, self.supply.lid)
        if any(len(counts) != len(colors.names) or min(counts) < 0 for counts in heaps):
            raise BadPosition(f"The bag and the {self.supply.lid_name} each need a count for every color.")
        for name, *counts in zip(colors.names.values(), *heaps, colors.counts(self.tiles_in_sight()), strict=True):
            if sum(counts) != self.tiles_a_color:
                raise BadPosition(f"The {name} {colors.noun}s add up to {sum(counts)}, not {self.tiles_a_color}.")

    # A game's rules.

    @classmethod
    def start_of(cls, record: Record) -> Self:
        """Returns the position before a record's first deal. Raises IllegalMove for an impossible set-up."""
        raise NotImplementedError

    @classmethod
    def random_setup(cls, seats: int, side: str | None, random: Random) -> Document:
        """Returns a new record's `rules` and `setup`, where it needs them. `side` is one of `sides`."""
        raise NotImplementedError

    def under_rules(self, record: Record) -> Self:
        """Returns a set position under the `rules` of a record that starts from it. Raises BadPosition."""
        return self

    def without_lookahead(self) -> Self:
        """Returns the position without what its record tells ahead of time, and another record of the game may not."""
        return self

    def describe_deal(self) -> str:
        """Returns a sentence or two on how the round begins."""
        return f"{self.names[self.opener - 1]} opens."

    def turns(self, with_events: bool = True) -> Turns[Self]:
        """Returns the game in play from here on."""
        raise NotImplementedError

    @property
    def is_all_told(self) -> bool:
        """Whether it holds all that the rest of the game needs, and that no deal brings."""
        return True

    @property
    def is_half_tiled(self) -> bool:
        """Whether some of the decisions of a round's tiling are made, which a record gives all at once."""
        return False

    def still_to_do(self) -> str:
        """Returns a sentence on why the round is not over."""
        raise NotImplementedError

    def tiling_fields(self, decisions: list[tuple[int, str]]) -> Document:
        """Returns a round's fields that follow its moves, from the seats' moves in the phase "tiling"."""
        return {}

    def finished_board(self, seat: int) -> tuple[AnyBoard, Sequence[Event]]:
        """Returns a seat's board with its final score, and the events that lead to it."""
        raise NotImplementedError

    def end_bonus(self, happened: Events) -> int:
        """Returns what a result's `bonuses` claims of a seat, from its events of the end."""
        return sum(event.points for event in happened)

    def rank(self, seat: int) -> tuple[int, ...]:
        """Returns what decides the places, the highest first."""
        return (self.boards[seat - 1].score,)

    def tiles_in_sight(self) -> str:
        """Returns every tile that is neither in the bag nor in the lid."""
        raise NotImplementedError

    def check(self) -> None:
        """Raises BadPosition where a position that was read from a code could not be played on."""
        raise NotImplementedError
