"""A position: the table, the boards and whose turn it is."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from azul_records import games
from azul_records.core import drafting
from azul_records.core.drafting import CENTER, FACTORY_SIZE, factory_count
from azul_records.core.errors import IllegalMove, UsageError, expect
from azul_records.core.tiles import MARKER
from azul_records.core.words import quoted, seat_labels
from azul_records.games.classic.rules import objections, specials
from azul_records.games.classic.rules.board import Board, end_bonuses, full_rows, open_targets, receive
from azul_records.games.classic.rules.code import position_code
from azul_records.games.classic.rules.key import position_key
from azul_records.games.classic.rules.moves import MOVES, UNKNOWN, Move
from azul_records.games.classic.rules.ruleset import RuleSet, rule_set
from azul_records.games.classic.rules.supply import Supply
from azul_records.games.classic.rules.tiles import COLORS, EMPTY, LINES, TILES, sort_tiles
from azul_records.games.classic.rules.tiling import Tiling, checked_columns, tile

Columns = Sequence[Sequence[int | None]]
_LINE_NUMBER = {str(line): line for line in LINES}


class Take(Struct, frozen=True, gc=False):
    """What a move did. `to_floor` counts tiles that missed the line, whether or not the floor had room."""

    move: Move
    count: int
    to_line: int
    to_floor: int
    took_marker: bool
    leftovers: str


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
        return [MOVES[move + ending] for move in moves for ending in _spreads(self, move)]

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


def as_factories(factories: Iterable[Iterable[str]]) -> list[str]:
    """A caller's deal as strings. Raises UsageError for anything but color letters."""
    texts = ["".join(map(str, tiles)).upper() if isinstance(tiles, Iterable) else str(tiles) for tiles in factories]
    if any(text.strip(COLORS) for text in texts):
        raise UsageError(f"A factory is a string of the letters {COLORS}: {quoted(' '.join(texts))}.")
    return texts


def opening(rules: RuleSet, names: Sequence[str]) -> Position:
    """Returns the position before the first deal."""
    seats = len(names)
    supply = Supply(rules.tiles, lost=rules.lost_tiles)
    return Position(rules, seat_labels(names), (Board(),) * seats, supply, ("",) * factory_count(seats))


def unseen_tiles(position: Position) -> tuple[int, ...]:
    """By color, the tiles that are neither on the table nor on a board."""
    heaps = [*(position.factories or ()), position.center]
    for board in position.boards:
        heaps += [*board.lines, *board.wall, board.floor, board.spare]
    in_sight = "".join(heaps)
    return tuple(total - in_sight.count(color) for color, total in zip(COLORS, position.rules.tiles, strict=True))


def start_round(position: Position, factories: Sequence[str] | None, first: int | None = None) -> Position:
    """Deal. With `factories` None the table is unknown, and the supply is left for the caller to settle."""
    if position.phase != "deal":
        raise objections.wrong_phase(position)
    supply = position.supply
    table = None
    if factories is not None:
        seats = len(position.boards)
        drafting.check_factory_count(factories, factory_count(seats), f"{seats} players use")
        supply = supply.after_factories(factories, position.rules)
        table = tuple(map(sort_tiles, factories))
    opener = position.player
    if first is not None and first != opener:
        is_free = position.round == 0 or (position.marker_holder is None and position.rules.marker_holder_opens)
        if not is_free or not 1 <= first <= len(position.boards):
            raise objections.wrong_opener(position, first)
        opener = first
    phase = "draft" if table is None or any(table) else "tiling"
    return replace(
        position,
        supply=supply,
        factories=table,
        center="",
        round=position.round + 1,
        phase=phase,
        player=opener,
        opener=opener,
        marker_holder=None,
    )


def with_specials(dealt: Position, special: Mapping[str, str] | None) -> Position:
    """Returns a round that was just dealt, with its special factories in effect. Raises IllegalMove."""
    if not dealt.rules.has_special_factories:
        if special:
            rule = 'This round has special factories, but the rules lack "special_factories": true.'
            raise IllegalMove("special-illegal", rule)
        return dealt
    assert dealt.factories
    kinds = specials.kinds_of(special or {}, len(dealt.factories))
    factories, supply = specials.after_effects(dealt.factories, dealt.supply, special or {})
    return replace(dealt, factories=factories, supply=supply, special=kinds if any(factories) else ())


def _kind_at(position: Position, source: str) -> str:
    return position.special[int(source) - 1] if position.special and source != CENTER else ""


def _spreads(position: Position, move: Move) -> list[str]:
    if _kind_at(position, move.source) != specials.SPREAD:
        return [""]
    rest = (position.factories or ())[int(move.source) - 1].replace(move.color, "")
    return specials.spreads(position.special, move.source, rest)


def _on_offer(position: Position, move: Move, count: int | None) -> str:
    """The tiles of a move's source. Where the table is unknown, those that are said to be taken."""
    source = move[0]
    if position.factories is not None:
        if source == UNKNOWN:
            raise objections.unnamed_source(position, move)
        return drafting.offer(TILES, position.factories, position.center, source, move[1])
    if source.isdigit() and int(source) > factory_count(len(position.boards)):
        raise objections.no_such_factory(position, move)
    if count is None or count < 1 or (count > FACTORY_SIZE and source.isdigit()):
        raise objections.unlikely_count(move, count)
    return move[1] * count


def _table_after(position: Position, move: Move, kind: str, rest: str) -> tuple[tuple[str, ...] | None, str, str]:
    """The factories, the center, and what has just gone there."""
    factories = position.factories
    source = move[0]
    if len(move) > 3 and kind != specials.SPREAD:
        raise objections.nothing_to_spread(move)
    if factories is None:
        return None, position.center, ""
    if source == CENTER:
        return factories, rest, ""
    if kind == specials.SPREAD:
        return specials.after_spread(factories, position.special, move, rest), position.center, ""
    keeps_all = not position.rules.leftovers_to_center and kind != specials.SPARE  # that one leaves the table
    if kind == specials.STAY or keeps_all:
        return drafting.with_tiles(factories, source, rest), position.center, ""
    return *drafting.cleared(TILES, factories, position.center, source, rest), rest


def make_move(position: Position, move: Move, count: int | None = None) -> tuple[Position, Take]:
    """Play a move. `count` is the claimed size of the take, and its only measure where the table is unknown.

    Returns the next position and what the move did. Raises IllegalMove.
    """
    if position.phase != "draft":
        raise objections.no_more_moves(position)
    source = move[0]
    color = move[1]
    tiles = _on_offer(position, move, count)
    taken = tiles.count(color)
    if count is not None and count != taken:
        raise objections.wrong_count(move, count, taken)
    rules = position.rules
    seat = position.player
    boards = position.boards
    board = boards[seat - 1]
    line = _LINE_NUMBER.get(move[2])
    if line is not None and (color in board.wall[line - 1] or board.lines[line - 1].strip(color)):
        raise objections.barred_line(position, move, taken)

    kind = _kind_at(position, source)
    factories, center, leftovers = _table_after(position, move, kind, tiles.replace(color, ""))
    special = position.special
    if kind == specials.SPARE:
        special = drafting.with_tiles(special, source, specials.GONE)
        board = replace(board, spare=EMPTY)
    took_marker = source == CENTER and position.marker_holder is None
    marker = MARKER if took_marker and rules.marker_fills_slot(position.round) else ""
    board, to_line, spilled = receive(board, color, taken, line, marker)
    is_drafting = center or factories is None or any(factories)
    after = replace(
        position,
        boards=(*boards[: seat - 1], board, *boards[seat:]),
        supply=position.supply.discard(spilled) if spilled and rules.keeps_floor_tiles else position.supply,
        factories=factories,
        center=center,
        phase="draft" if is_drafting else "tiling",
        player=seat % len(boards) + 1,
        marker_holder=seat if took_marker else position.marker_holder,
        special=special if is_drafting else (),
    )
    if factories is None and after.supply.is_pooled:  # a pool is whatever is out of sight
        after = replace(after, supply=replace(after.supply, bag=unseen_tiles(after)))
    return after, Take(move, taken, to_line, taken - to_line, took_marker, leftovers)


def is_legal(position: Position, move: str) -> bool:
    """Whether this well-formed move can be played. Quicker than listing the legal moves."""
    try:
        make_move(position, MOVES[move])
    except IllegalMove:
        return False
    return True


def score_round(position: Position, columns: Columns | None = None) -> tuple[Position, tuple[Tiling, ...]]:
    """Tile every wall and charge every floor. Bonuses are left to `finish`."""
    if position.phase != "tiling" and not (position.phase == "draft" and position.factories is None):
        raise objections.wrong_phase(position)
    rules = position.rules
    boards = position.boards
    if columns is None and not rules.chooses_columns:
        tilings = [tile(board, rules) for board in boards]
    else:
        columns = [[None] * 5] * len(boards) if columns is None or not len(columns) else columns
        if len(columns) != len(boards) or any(len(entries) != 5 for entries in columns):
            raise UsageError(f"Give five columns or None for each of the {len(boards)} players.")
        tilings = [
            tile(board, rules, checked_columns(board, rules, columns[seat - 1], seat, position.names[seat - 1]))
            for seat, board in enumerate(boards, 1)
        ]
    supply = position.supply.discard("".join([tiling.discards for tiling in tilings]))
    scored = replace(
        position,
        boards=tuple([tiling.after for tiling in tilings]),
        supply=supply if rules.has_lid else supply.refilled(),
        phase="deal",
        player=next_opener(position),
    )
    return scored, tuple(tilings)


def next_opener(drafted: Position) -> int:
    """Returns who opens the next round, once this one's last move is made."""
    rule = drafted.rules.opener
    holder = drafted.marker_holder
    if rule == "marker":
        return holder or drafted.opener
    if rule == "same":
        return drafted.opener
    if rule == "marker-if-first" and holder and drafted.boards[holder - 1].floor.startswith(MARKER):
        return holder
    return (drafted.player - 2) % len(drafted.boards) + 1


def is_last_round(scored: Position) -> bool:
    """Returns whether the round that was just scored ends the game."""
    rules = scored.rules
    if rules.stall_ends_game and not scored.supply.total:
        return True
    return any(map(full_rows, scored.boards)) if rules.last_round is None else scored.round >= rules.last_round


def written_scores(scored: Position) -> list[int]:
    """Returns the scores that a record gives for the round that was just scored."""
    if scored.rules.last_scores_have_bonuses and is_last_round(scored):
        return finish(scored).scores
    return scored.scores


def finish(scored: Position) -> Position:
    """Add the end bonuses."""
    boards = [
        replace(board, score=board.score + sum(bonus.points for bonus in end_bonuses(board, scored.rules)))
        for board in scored.boards
    ]
    return replace(scored, boards=tuple(boards), phase="over")
