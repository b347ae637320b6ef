"""A position: the table, the boards and whose turn it is."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from azul_records.core.errors import IllegalMove, UsageError, expect
from azul_records.core.words import quoted, seat_labels
from azul_records.games.classic.rules import objections
from azul_records.games.classic.rules.board import Board, end_bonuses, full_rows, open_targets, receive
from azul_records.games.classic.rules.code import position_code
from azul_records.games.classic.rules.key import position_key
from azul_records.games.classic.rules.moves import CENTER, MOVES, UNKNOWN, Move
from azul_records.games.classic.rules.ruleset import RuleSet, rule_set
from azul_records.games.classic.rules.supply import Supply
from azul_records.games.classic.rules.tiles import COLORS, FACTORY_SIZE, LINES, MARKER, factory_count, sort_tiles
from azul_records.games.classic.rules.tiling import Tiling, checked_columns, tile

Columns = Sequence[Sequence[int | None]]
_FACTORY_INDEX = {str(index + 1): index for index in range(9)}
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

    `factories` is None in a game recorded without deals, where the table is unknown.
    """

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

    @classmethod
    def start(cls, players: int | Sequence[str] = 2, *, wall: str = "standard", quirks: Iterable[str] = ()) -> Position:
        """The position before the first deal, for a number of players or their names."""
        names = list(players) if isinstance(players, Iterable) else [""] * int(players)
        if not 2 <= len(names) <= 4:
            raise UsageError(f"Azul takes 2 to 4 players, not {len(names)}.")
        return opening(rule_set(wall, None, quirks), names)

    @classmethod
    def parse(cls, code: str, players: Sequence[str] | None = None) -> Position:
        """The position that a code describes, with these names if any. Raises UsageError, saying what is wrong."""
        from azul_records.games.classic.rules.code_reading import parse_code

        expect(str, code, "a position code as text")
        position = parse_code(code)
        if players is None:
            return position
        if not isinstance(players, Sequence) or len(players) != len(position.boards):
            raise UsageError(f"The code has {len(position.boards)} boards, so players must be that many names.")
        return replace(position, names=seat_labels(players))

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
        sources = [*zip("123456789", self.factories, strict=False), (CENTER, self.center)]
        return [MOVES[name + c + t] for name, tiles in sources for c in COLORS if c in tiles for t in targets[c]]

    def play(self, move: str) -> Position:
        """The position after `move`. Raises IllegalMove."""
        return make_move(self, Move(move))[0]

    def deal(self, factories: Iterable[Iterable[str]], *, first: int | None = None) -> Position:
        """Start a round with these tiles. Raises IllegalMove where the bag and lid cannot give them."""
        return start_round(self, as_factories(factories), first)

    def score_round(self, columns: Columns | None = None) -> Position:
        """Tile the walls and charge the floors, and add the bonuses if that ends the game.

        On the gray wall `columns` gives, by seat, the column for each full line. Raises IllegalMove.
        """
        scored = score_round(self, columns)[0]
        return finish(scored) if is_last_round(scored) else scored

    def __str__(self) -> str:
        from azul_records.view.text import draw_position

        return "\n".join(draw_position(self))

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
    seats, supply = len(names), Supply(rules.tiles, lost=rules.lost_tiles)
    return Position(rules, seat_labels(names), (Board(),) * seats, supply, ("",) * factory_count(seats))


def unseen_tiles(position: Position) -> tuple[int, ...]:
    """By color, the tiles that are neither on the table nor on a board."""
    heaps = [*(position.factories or ()), position.center]
    for board in position.boards:
        heaps += [*board.lines, *board.wall, board.floor]
    in_sight = "".join(heaps)
    return tuple(total - in_sight.count(color) for color, total in zip(COLORS, position.rules.tiles, strict=True))


def start_round(position: Position, factories: Sequence[str] | None, first: int | None = None) -> Position:
    """Deal. With `factories` None the table is unknown, and the supply is left for the caller to settle."""
    if position.phase != "deal":
        raise objections.wrong_phase(position)
    supply, table = position.supply, None
    if factories is not None:
        if len(factories) != factory_count(len(position.boards)):
            raise objections.wrong_factory_count(position, factories)
        supply = supply.after_factories(factories, position.rules)
        table = tuple(map(sort_tiles, factories))
    opener = position.player
    if first is not None and first != opener:
        is_free = position.round == 0 or (position.marker_holder is None and position.rules.marker_holder_opens)
        if not is_free or not 1 <= first <= len(position.boards):
            raise objections.wrong_opener(position, first)
        opener = first
    phase = "draft" if table is None or any(table) else "tiling"
    rules, names, boards = position.rules, position.names, position.boards
    return Position(rules, names, boards, supply, table, "", position.round + 1, phase, opener, opener)


def make_move(position: Position, move: Move, count: int | None = None) -> tuple[Position, Take]:
    """Play a move. `count` is the claimed size of the take, and its only measure where the table is unknown."""
    if position.phase != "draft":
        raise objections.no_more_moves(position)
    source, color, target = move[0], move[1], move[2]
    rules, seat, factories, center = position.rules, position.player, position.factories, position.center
    leftovers = ""
    if (index := _FACTORY_INDEX.get(source, -1)) > 2 * len(position.boards):
        raise objections.no_such_factory(position, move)
    if factories is None:
        if count is None or count < 1 or (count > FACTORY_SIZE and source not in (CENTER, UNKNOWN)):
            raise objections.unlikely_count(move, count)
        taken = count
    elif source == CENTER:
        taken, center = center.count(color), center.replace(color, "")
    elif source == UNKNOWN:
        raise objections.no_such_factory(position, move)
    else:
        taken, leftovers = factories[index].count(color), factories[index].replace(color, "")
        if rules.leftovers_to_center:
            factories, center = (*factories[:index], "", *factories[index + 1 :]), sort_tiles(center + leftovers)
        else:
            factories, leftovers = (*factories[:index], leftovers, *factories[index + 1 :]), ""
    if not taken:
        raise objections.color_absent(position, move)
    if count is not None and count != taken:
        raise objections.wrong_count(move, count, taken)

    boards, line = position.boards, _LINE_NUMBER.get(target)
    board = boards[seat - 1]
    if line is not None and (color in board.wall[line - 1] or board.lines[line - 1].strip(color)):
        raise objections.barred_line(position, move, taken)
    took_marker = source == CENTER and position.marker_holder is None
    marker = MARKER if took_marker and rules.marker_fills_slot(position.round) else ""
    board, to_line, spilled = receive(board, color, taken, line, marker)
    after = Position(
        rules,
        position.names,
        (*boards[: seat - 1], board, *boards[seat:]),
        position.supply.discard(spilled) if spilled and rules.keeps_floor_tiles else position.supply,
        factories,
        center,
        position.round,
        "draft" if center or factories is None or any(factories) else "tiling",
        seat % len(boards) + 1,
        position.opener,
        seat if took_marker else position.marker_holder,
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
    rules, boards = position.rules, position.boards
    if columns is None and rules.wall == "standard":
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
