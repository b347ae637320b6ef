"""The base game's clauses."""

import re

from tests.analysis.facts import table
from tests.analysis.facts.reading import Reader, check_pronoun, check_would
from tests.analysis.facts.table import on_table, parts_left, parts_with, taken, taken_part

COLORS = {"blue": "B", "yellow": "Y", "red": "R", "black": "K", "white": "W"}
ACCOUNTS = {
    "wall": ["wall_points"],
    "floor": ["floor_penalty"],
    "row bonus": ["row_bonus"],
    "column bonus": ["column_bonus"],
    "color bonus": ["color_bonus"],
}
READER = Reader(
    COLORS, worth=(r"\([^()]+\)", lambda words: words[1:-1]), verb=("lets the game end|passes up ending the game", str)
)
says = READER.says
FIVE = range(1, 6)
PRINTS = {
    "standard": ("BYRKW", "WBYRK", "KWBYR", "RKWBY", "YRKWB"),
    "gray": (".....",) * 5,
    "crystal-1": ("...K.", "W....", "..Y..", "....B", ".R..."),
    "crystal-2": (".....", ".B.R.", "..W..", ".K.Y.", "....."),
}


def room_on(board, line, color):
    held = board.lines[line - 1]
    if color in board.wall[line - 1] or set(held) - {color}:
        return 0
    return line - len(held)


def most_room(board, color):
    return max(room_on(board, line, color) for line in FIVE)


def descriptions(wall_name, board, line, color):
    """Returns what may be said of a line's tile, in any of the cells where it scores most."""
    tiles = table.cells_of(board.wall, ".")
    printed = table.cells_of(PRINTS[wall_name], ".")
    points = {}
    for column in FIVE:
        cell = line, column
        has_color = any(tiles.get((row, column)) == color for row in FIVE)
        if cell not in tiles and printed.get(cell, color) == color and not has_color:
            is_doubled = wall_name == "crystal-1" and cell in printed
            points[column] = table.tile_points(tiles, line, column) * (2 if is_doubled else 1)
    if not points:
        return {"it has no cell"}
    most = max(points.values())
    endings = {""}
    if list(tiles.values()).count(color) == 4:
        endings |= {f" and all five {name}" for name, letter in COLORS.items() if letter == color}
    for column in points:
        if points[column] == most:
            in_column = sum((row, column) in tiles for row in FIVE)
            endings.add(["", "", ", third in its column", ", fourth in its column", " and a full column"][in_column])
            endings.add(" at the edge" if column in (1, 5) else "")
    return {f"{most} point{ending}" for ending in endings}


def check_worth(case, board, line, color, worth):
    assert color not in board.wall[line - 1]
    assert re.sub("points", "point", worth) in descriptions(case.position.rules.wall, board, line, color)


@says("<verb>: (your|<rival>'s) row <line> lacks only <color>")
def ending(case, verb, line, color, rival=None):
    seat = rival or case.mover
    board = case.board_of(rival) if rival else case.board
    assert set(COLORS.values()) - set(board.wall[line - 1]) == {color}
    ends, goes_on = (case.played, case.better) if verb.startswith("lets") else (case.better, case.played)
    assert ends.ends_game and not goes_on.ends_game
    assert ends.positions[-1].boards[seat - 1].lines[line - 1] == color * line
    return {f"board{seat}/line{line}"} | parts_with(case.position, color)


@says("puts <color> on line <line>, whose row has no open cell for it")
def no_cell(case, color, line):
    assert case.played.move[1:3] == f"{color}{line}"
    check_worth(case, case.board, line, color, "it has no cell")
    return taken_part(case) | case.own(f"line{line}")


@says("takes the marker, which fills a slot of your floor")
def takes_marker(case):
    assert table.takes_marker(case)
    assert "1" in case.board_after.floor
    return taken_part(case) | case.own("floor")


@says("leaves the marker in the center")
def leaves_marker(case):
    assert case.played.after.marker_holder is None
    assert case.better.after.marker_holder == case.mover
    return {"center/plate"}


@says("leaves the marker in the center, and with it the next round's first pick")
def leaves_first_pick(case):
    assert not case.better.ends_game
    return leaves_marker(case)


@says("sends <count> <color> straight to your floor")
def to_floor(case, count, color):
    assert taken(case) == (count, color)
    assert case.board_after.lines == case.board.lines
    return taken_part(case) | case.own("floor")


@says("takes <count> <color>, and your line <line> has room for only <room>")
def overflow(case, count, color, line, room):
    assert taken(case) == (count, color)
    assert case.played.move[2] == str(line)
    assert room_on(case.board, line, color) == room < count
    return taken_part(case) | case.own(f"line{line}")


@says("leaves <count> <color> on the table, and only your line <line> can hold (<they>|so many)")
def one_line(case, count, color, line, they="them"):
    check_pronoun(they, count)
    assert on_table(case.played.after, color) == count
    assert [each for each in FIVE if room_on(case.board_after, each, color) >= count] == [line]
    return parts_left(case, color) | case.own(f"line{line}")


@says("leaves <count> <color> on the table, and you have no line for (<they>|more than <room>)")
def stuck(case, color, count=1, room=0, they=None):
    check_pronoun(they, count)
    assert on_table(case.played.after, color) == count
    assert most_room(case.board_after, color) == room < count
    return parts_left(case, color)


@says(
    "uses up line <line>, so you have no line for (more than <room> of )?the <count> <color> on the table",
    "uses up line <line>, so you have no line for the last <color>",
)
def uses_up(case, line, color, count=1, room=0):
    assert case.played.move[2] == str(line)
    assert room_on(case.board, line, color) > room
    return stuck(case, color, count, room) | case.own(f"line{line}")


@says(
    "misses a trap: <rival> has no line for (more than <room> of )?the <count> <color> on the table",
    "misses a trap: <rival> has no line for the last <color>",
)
def trap(case, rival, color, count=1, room=0):
    assert on_table(case.position, color) == count
    assert most_room(case.board_of(rival), color) == room < count
    assert color in [move[1] for move in case.better.moves_of(rival)]
    return parts_with(case.position, color) | {f"board{rival}/floor"}


@says(
    "takes <own_color>, though <rival> has no line for (more than <room> of )?the <count> <color> on the table",
    "takes <own_color>, though <rival> has no line for the last <color>",
)
def rescue(case, own_color, **said):
    assert case.played.move[1] == own_color == said["color"]
    return trap(case, **said)


@says(
    "leaves the last (<count> )?<color>, and <rival> needs <missing> for line <line> <worth>",
    "leaves <count> <color> on the table, and <rival> needs <missing> for line <line> <worth>",
)
def gift(case, color, rival, missing, line, worth, count=1):
    assert on_table(case.played.after, color) == count
    assert room_on(case.board_of(rival), line, color) == missing <= count
    assert color in [move[1] for move in case.better.moves_of(case.mover)], "best play leaves them too"
    check_worth(case, case.board_of(rival), line, color, worth)
    return parts_left(case, color) | {f"board{rival}/line{line}"}


@says(
    "puts <count> <color> on line <own_line> <own_worth>, when <they> <would> line <line> <worth>",
    "puts <count> <color> on your floor, when <they> <would> line <line> <worth>",
)
def other_line(case, count, color, they, would, line, worth, own_line=None, own_worth=None):
    check_pronoun(they, count)
    assert taken(case) == (count, color)
    check_would(would, count, room_on(case.board, line, color))
    check_worth(case, case.board, line, color, worth)
    assert case.better.move[1:3] == f"{color}{line}"
    if own_line is None:
        return to_floor(case, count, color) | case.own(f"line{line}")
    assert case.played.move[2] == str(own_line) != str(line)
    check_worth(case, case.board, own_line, color, own_worth)
    return taken_part(case) | case.own(f"line{line}", f"line{own_line}")


@says("gives line <line> to <own_color> <own_worth>, with <color> <worth> on offer")
def other_color(case, line, own_color, own_worth, color, worth):
    assert case.played.move[1:3] == f"{own_color}{line}"
    assert case.better.move[1:3] == f"{color}{line}"
    assert color != own_color
    check_worth(case, case.board, line, own_color, own_worth)
    check_worth(case, case.board, line, color, worth)
    return taken_part(case) | parts_with(case.position, color) | case.own(f"line{line}")


@says("passes up <count> <color> in <source>, which <would> line <line> <worth>")
def passes_up(case, count, color, source, would, line, worth):
    check_would(would, count, room_on(case.board, line, color))
    check_worth(case, case.board, line, color, worth)
    assert case.board_after.lines[line - 1] != color * line
    return table.check_passed_up(case, count, color, source) | case.own(f"line{line}")


@says("passes up the last (<count> )?<color> in <source>, which <would> line <line> <worth>")
def passes_up_last(case, color, count=1, **said):
    assert on_table(case.position, color) == count
    return passes_up(case, count, color, **said)


@says("blocks line <line>, which <color> from the table could fill <worth>")
def blocks(case, line, color, worth):
    assert 0 < room_on(case.board, line, color) <= on_table(case.position, color)
    assert set(case.board_after.lines[line - 1]) - {color}
    check_worth(case, case.board, line, color, worth)
    return parts_with(case.position, color) | case.own(f"line{line}")


@says(
    "leaves <count> <color> for others to take, when <missing> would fill your line <line> <worth>",
    "leaves the last (<count> )?<color> for others to take, when <they> would fill your line <line> <worth>",
)
def risks(case, color, line, worth, count=1, missing=None, they=None):
    check_pronoun(they, count)
    assert on_table(case.played.after, color) == count
    assert room_on(case.board_after, line, color) == (missing or count) <= count
    assert case.played.positions[-1].boards[case.mover - 1].lines[line - 1] != color * line
    check_worth(case, case.board, line, color, worth)
    return parts_left(case, color) | case.own(f"line{line}")


@says("uses <color> that line <line> could have <worth>, with (only )?<left> left on the table")
def uses_color(case, color, line, worth, left):
    assert case.played.move[1] == color and case.played.move[2] != str(line)
    assert left == on_table(case.played.after, color) < room_on(case.board, line, color)
    assert room_on(case.board, line, color) <= on_table(case.position, color)
    check_worth(case, case.board, line, color, worth)
    return parts_with(case.position, color) | case.own(f"line{line}")


def _short(case, line, missing, color, left):
    assert case.board_after.lines[line - 1] == color * (line - missing)
    assert 0 < missing < line
    assert on_table(case.played.after, color) == left
    return parts_with(case.position, color) | case.own(f"line{line}")


@says("leaves line <line> <missing> <color> short, with (only )?<left> left on the table")
def short(case, line, missing, color, left):
    assert left < missing
    return _short(case, line, missing, color, left)


@says("leaves line <line> <missing> <color> short, and others can take the <left> on the table")
def short_for_now(case, line, missing, color, left):
    assert left >= missing
    return _short(case, line, missing, color, left)
