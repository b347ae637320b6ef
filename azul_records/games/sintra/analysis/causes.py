"""Why a move of Sintra is a mistake, in facts that could be seen before it."""

from __future__ import annotations

from collections.abc import Iterator

from azul_records.analysis.endings import Comparison, Ending, Finding
from azul_records.analysis.phrases import left_on_table, room_for, so_many, too_many, too_many_of
from azul_records.core.drafting import source_name
from azul_records.core.events import Step, of_kind
from azul_records.core.words import counted, spelled
from azul_records.games.sintra.rules.board import EMPTY, filled
from azul_records.games.sintra.rules.events import Glazed, MatchedColor, Took, TookMarker
from azul_records.games.sintra.rules.material import COLORS, STRIP_SIZE
from azul_records.games.sintra.rules.position import SintraPosition
from azul_records.view.parts import on_board, on_source, on_table

Pair = Comparison[SintraPosition, Step]
ACCOUNT_NAMES = {
    "window_points": "windows",
    "color_points": "color points",
    "lap_cost": "broken glass",
    "track_cost": "broken glass",
    "leftover_points": "leftover pieces",
    "palace_bonus": "palace",
}
_GAINS = ("window_points", "color_points")
# About what each is worth, in points.
_A_STEP = 2
_A_PIECE = 1.2
_A_STRIP_PASSED = 0.7


def findings(pair: Pair) -> Iterator[Finding]:
    """Yields each cause that the two lines bear out."""
    if better := _take(pair.better.first):
        yield from _missed(pair, better)
    else:
        yield from _out_of_reach(pair)
    yield from _gift(pair)
    yield from _stuck(pair)
    yield from _rescue(pair)
    take = _take(pair.played.first)
    if take:
        yield from _of_take(pair, take)
    elif in_reach := pair.position.boards[pair.mover - 1].in_reach:
        clause = f"spends a turn on the glazier, with {so_many(len(in_reach), 'strip')} still in reach"
        yield Finding("glazier", _A_PIECE, clause, [on_board(pair.mover, "glazier")])


def _take(step: Step) -> Took | None:
    return next(iter(of_kind(step.events, Took)), None)


def _pieces(count: int, color: str) -> str:
    return f"{spelled(count)} {COLORS.names[color]}"


def _points(step: Step) -> int:
    return sum(event.points for event in step.events if isinstance(event, Glazed | MatchedColor))


def _on_offer(position: SintraPosition, color: str) -> int:
    return "".join([*position.factories, position.center]).count(color)


def _left(position: SintraPosition, color: str, step: Step) -> list[str]:
    """Returns the pieces of a color that a move leaves on the table, where they lie before it."""
    take = _take(step)
    taken = take and on_source(take.source, take.color)
    return [part for part in on_table(position.factories, position.center, color) if part != taken]


def _most_room(position: SintraPosition, seat: int, color: str) -> int:
    board = position.boards[seat - 1]
    columns = [board.columns[number - 1] for number in board.in_reach]
    return max((filled(column.face, column.pieces, color, STRIP_SIZE)[1] for column in columns), default=0)


def _broken(ending: Ending[SintraPosition, Step], seat: int) -> list[Took]:
    """Returns a seat's later takes that break pieces."""
    takes = [_take(turn.step) for turn in ending.later_turns(seat)]
    return [take for take in takes if take and take.broken]


def _marks(take: Took) -> list[str]:
    target = f"strip{take.column}" if take.placed else "track"
    return [on_source(take.source, take.color), on_board(take.seat, target)]


def _of_take(pair: Pair, take: Took) -> Iterator[Finding]:
    better = _take(pair.better.first)
    board = pair.position.boards[pair.mover - 1]
    if (more_broken := take.broken - (better.broken if better else 0)) > 0:
        lacks = f"you have no strip in reach for {too_many(0, take.count)}"
        if take.placed:
            lacks = f"strip {take.column} has {room_for(take.placed)}"
        clause = f"takes {_pieces(take.count, take.color)}, and {lacks}"
        yield Finding("overflow", _A_STEP * more_broken, clause, _marks(take))
    if of_kind(pair.played.first.events, TookMarker) and not of_kind(pair.better.first.events, TookMarker):
        clause = "takes the marker, which is a step on the broken glass track"
        marked = [on_source(take.source, take.color), on_board(pair.mover, "track")]
        yield Finding("marker", _A_STEP / 2, clause, marked)
    if take.column is None:
        return
    passed = [number for number in board.in_reach if number < take.column]
    still_open = pair.better.after_first.boards[pair.mover - 1].in_reach
    if given_up := [number for number in passed if number in still_open]:
        clause = f"moves the glazier past {so_many(len(passed), 'strip')}, and going back costs a turn"
        marked = [on_board(pair.mover, f"strip{number}") for number in passed]
        yield Finding("glazier", _A_STRIP_PASSED * len(given_up), clause, marked)
    after = pair.played.after_first
    column = after.boards[pair.mover - 1].columns[take.column - 1]
    missing = sum(
        space == take.color and piece == EMPTY for space, piece in zip(column.face, column.pieces, strict=False)
    )
    if take.placed and not _points(pair.played.first) and (count := _on_offer(after, take.color)) < missing:
        clause = f"leaves strip {take.column} {_pieces(missing, take.color)} short, with {left_on_table(count)}"
        yield Finding("unfinished", _A_PIECE, clause, _marks(take))


def _out_of_reach(pair: Pair) -> Iterator[Finding]:
    """The better move returns the glazier."""
    board = pair.played.after_first.boards[pair.mover - 1]
    behind = [number for number in range(1, board.glazier) if board.columns[number - 1].face]
    if behind:
        clause = f"leaves {so_many(len(behind), 'strip')} out of reach, when the glazier could return"
        yield Finding("glazier", _A_PIECE, clause, [on_board(pair.mover, f"strip{number}") for number in behind])


def _missed(pair: Pair, better: Took) -> Iterator[Finding]:
    take = _take(pair.played.first)
    pieces = _pieces(better.count, better.color)
    points = _points(pair.better.first)
    if (more_points := points - _points(pair.played.first)) > 0:
        finishes = f"would finish strip {better.column} for {counted(points, 'point')}"
        weight = min(more_points, max(_A_PIECE, -pair.swing(pair.mover, *_GAINS)))
        if take and (take.color, take.count) == (better.color, better.count):
            they = "it" if take.count == 1 else "they"
            clause = f"puts {pieces} on strip {take.column}, when {they} {finishes}"
            yield Finding("placement", weight, clause, [*_marks(take), on_board(pair.mover, f"strip{better.column}")])
        else:
            clause = f"passes up {pieces} in {source_name(better.source)}, which {finishes}"
            yield Finding("missed", weight, clause, _marks(better))
    elif take and better.placed > take.placed:
        fit = f"{_pieces(better.placed, better.color)} from {source_name(better.source)}"
        clause = f"places {so_many(take.placed, 'piece')}, when {fit} would fit on strip {better.column}"
        yield Finding("haul", _A_PIECE * (better.placed - take.placed), clause, _marks(better))


def _gift(pair: Pair) -> Iterator[Finding]:
    for turn in pair.played.turns[1 : len(pair.position.boards)]:
        take = _take(turn.step)
        points = _points(turn.step)
        if take and points and turn.seat != pair.mover:
            count = _on_offer(pair.played.after_first, take.color)
            needs = f"{pair.name(turn.seat)} needs {spelled(take.placed)} to finish strip {take.column}"
            clause = f"leaves {_pieces(count, take.color)} on the table, and {needs} for {counted(points, 'point')}"
            marked = [*_left(pair.position, take.color, pair.played.first), on_board(turn.seat, f"strip{take.column}")]
            yield Finding("gift", min(points, pair.swing(turn.seat, *_GAINS)) / 2, clause, marked)


def _stuck(pair: Pair) -> Iterator[Finding]:
    takes = _broken(pair.played, pair.mover)
    more_broken = sum(take.broken for take in takes) - sum(take.broken for take in _broken(pair.better, pair.mover))
    for take in takes:
        count = _on_offer(pair.played.after_first, take.color)
        room = _most_room(pair.played.after_first, pair.mover, take.color)
        if count > room:
            lacks = f"you have no strip in reach for {too_many(room, count)}"
            clause = f"leaves {_pieces(count, take.color)} on the table, and {lacks}"
            marked = _left(pair.position, take.color, pair.played.first)
            yield Finding("stuck", _A_STEP * min(take.broken, more_broken) - _A_PIECE, clause, marked)


def _rescue(pair: Pair) -> Iterator[Finding]:
    for seat in range(1, len(pair.position.boards) + 1):
        takes = _broken(pair.better, seat) if seat != pair.mover else []
        spared = sum(take.broken for take in takes) - sum(take.broken for take in _broken(pair.played, seat))
        for take in takes:
            room = _most_room(pair.position, seat, take.color)
            if _on_offer(pair.better.after_first, take.color) > room:
                pieces = too_many_of(room, _on_offer(pair.position, take.color), COLORS.names[take.color])
                clause = f"misses a trap: {pair.name(seat)} has no strip in reach for {pieces}"
                marked = on_table(pair.position.factories, pair.position.center, take.color)
                yield Finding("rescue", _A_STEP * min(take.broken, spared) - _A_PIECE, clause, marked)
