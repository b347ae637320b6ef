"""Azul Duel's clauses."""

from tests.analysis.facts import table
from tests.analysis.facts.reading import Reader, check_pronoun, check_would

COLORS = {"blue": "B", "yellow": "Y", "red": "R", "black": "K", "light blue": "W"}
ACCOUNTS = {
    "dome": ["dome_points"],
    "special tiles": ["special_points"],
    "drawn plates": ["draw_cost"],
    "floor": ["floor_cost"],
    "marker": ["marker_cost"],
    "goals": ["goal_bonus", "goal_forgiven"],
}
READER = Reader(COLORS)
says = READER.says
SIX = range(1, 7)


def on_offer(position, source, color):
    factories = position.factories
    if source == "M":
        return factories.large_moon.count(color) + sum(stack.endswith(color) for stack in factories.moons)
    return (factories.large_sun if source == "L" else factories.suns[int(source) - 1]).count(color)


def on_table(position, color):
    factories = position.factories
    heaps = (factories.large_sun, factories.large_moon, *factories.suns, *factories.moons)
    return sum(heap.count(color) for heap in heaps)


def taken(case):
    source, color = case.played.move[:2]
    return on_offer(case.position, source, color), color


def taken_part(case):
    return {"table/take{}-{}".format(*case.played.move)}


def parts_left(case, color):
    sources = [source for source in "1234LM" if source + color != case.played.move[:2]]
    parts = {f"table/take{source}-{color}" for source in sources if on_offer(case.position, source, color)}
    stacks = enumerate(case.position.factories.moons, 1)
    return parts | {f"table/moon{number}" for number, stack in stacks if color in stack}


def room_on(board, line, color):
    held = board.lines[line - 1]
    return 0 if set(held) - {color} else line - len(held)


def best_points(board, line, color):
    """Returns the most that a line's tile scores, with the special tile of a plate that it fills; 0 without a cell."""
    tiles = table.cells_of(board.dome, "_")
    printed = table.cells_of(board.printed, "_")
    most = 0
    for column in SIX:
        cell = line, column
        if cell not in tiles and printed.get(cell) in (color, "J"):
            points = table.tile_points(tiles, line, column)
            plate = {other for other in printed if _plate_of(other) == _plate_of(cell)}
            empty = list(plate - {cell, *tiles})
            if len(empty) == 1 and printed[empty[0]] == "S":
                points += empty[0][0]
            most = max(most, points)
    return most


def _plate_of(cell):
    return (cell[0] + 1) // 2, (cell[1] + 1) // 2


@says("sends <count> <color> straight to your floor")
def to_floor(case, count, color):
    assert taken(case) == (count, color)
    assert case.played.move[2] == "F" or not room_on(case.board, int(case.played.move[2]), color)
    return taken_part(case) | case.own("floor")


@says("takes <count> <color>, and your line <line> has room for only <room>")
def overflow(case, count, color, line, room):
    assert taken(case) == (count, color)
    assert case.played.move[2] == str(line)
    assert room_on(case.board, line, color) == room < count
    return taken_part(case) | case.own(f"line{line}")


@says("takes the marker, which costs 2 points")
def takes_marker(case):
    assert table.takes_marker(case)
    return taken_part(case)


@says("puts <color> on line <line>, whose row has no open cell for it")
def no_cell(case, color, line):
    assert case.played.move[1:3] == f"{color}{line}"
    assert not best_points(case.board, line, color)
    return taken_part(case) | case.own(f"line{line}")


@says("leaves line <line> <missing> <color> short, with (only )?<left> left on the table")
def short(case, line, missing, color, left):
    assert case.board_after.lines[line - 1] == color * (line - missing)
    assert on_table(case.played.after, color) == left < missing < line
    return taken_part(case) | case.own(f"line{line}")


@says(
    r"puts <count> <color> on line <own_line>, when <they> <would> line <line> \(<points> points?\)",
    r"puts <count> <color> on your floor, when <they> <would> line <line> \(<points> points?\)",
)
def other_line(case, count, color, they, would, line, points, own_line=None):
    check_pronoun(they, count)
    assert taken(case) == (count, color)
    check_would(would, count, room_on(case.board, line, color))
    assert best_points(case.board, line, color) == points > 0
    if own_line is None:
        return to_floor(case, count, color) | case.own(f"line{line}")
    assert case.played.move[2] == str(own_line) != str(line)
    return taken_part(case) | case.own(f"line{line}", f"line{own_line}")


@says(r"passes up <count> <color> from <source>, which <would> line <line> \(<points> points?\)")
def passes_up(case, count, color, source, would, line, points):
    assert on_offer(case.position, source, color) == count
    assert case.better.move[:2] == source + color != case.played.move[:2]
    check_would(would, count, room_on(case.board, line, color))
    assert case.board_after.lines[line - 1] != color * line
    assert best_points(case.board, line, color) == points > 0
    return {f"table/take{source}-{color}"} | case.own(f"line{line}")


def _rows_with_new_cells(case, line):
    printed = line.after.boards[case.mover - 1].printed
    return [row for row in SIX if printed[row - 1] != case.board.printed[row - 1]]


@says(
    "adds cells for lines <own_line> and <own_next_line>, "
    "where the better plate adds them for lines <line> and <next_line>"
)
def other_rows(case, own_line, own_next_line, line, next_line):
    assert _rows_with_new_cells(case, case.played) == [own_line, own_next_line]
    assert _rows_with_new_cells(case, case.better) == [line, next_line]
    assert line != own_line
    return case.own(f"slot{case.played.move[1]}", f"slot{case.better.move[1]}")


@says("misses the chance to give the <color> on line <line> a cell for <points> points?")
def no_plate(case, color, line, points):
    assert color in case.board.lines[line - 1]
    assert case.better.move[0] == "P" or case.played.move[0] == "D", "the plate was face down"
    assert best_points(case.better.after.boards[case.mover - 1], line, color) == points
    assert best_points(case.board_after, line, color) < points
    return case.own(f"line{line}")


@says(r"leaves <count> <color> on the table, and <rival> needs <missing> for line <line> \(<points> points?\)")
def gift(case, count, color, rival, missing, line, points):
    assert on_table(case.played.after, color) == count
    assert room_on(case.board_of(rival), line, color) == missing <= count
    assert best_points(case.board_of(rival), line, color) == points > 0
    return parts_left(case, color) | {f"board{rival}/line{line}"}


@says("leaves <count> <color> on the table, and you have no line with a cell for (<they>|more than <room>)")
def stuck(case, count, color, room=0, they=None):
    check_pronoun(they, count)
    board = case.board_after
    rooms = [room_on(board, line, color) for line in SIX if best_points(board, line, color)]
    assert on_table(case.played.after, color) == count
    assert max(rooms, default=0) == room < count
    return parts_left(case, color)
