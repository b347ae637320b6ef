"""The clauses of Stained Glass of Sintra."""

from tests.analysis.facts import table
from tests.analysis.facts.reading import Reader, check_pronoun
from tests.analysis.facts.table import on_table, parts_left, taken, taken_part

COLORS = {"blue": "B", "yellow": "Y", "orange": "O", "pink": "P", "clear": "W"}
ACCOUNTS = {
    "windows": ["window_points"],
    "color points": ["color_points"],
    "broken glass": ["lap_cost", "track_cost"],
    "leftover pieces": ["leftover_points"],
    "palace": ["palace_bonus"],
}
READER = Reader(COLORS)
says = READER.says
WINDOWS = dict(enumerate((4, 3, 3, 2, 2, 1, 1, 2), 1))


def strips(board):
    return [number for number, column in enumerate(board.columns, 1) if column.face]


def in_reach(board):
    return [strip for strip in strips(board) if strip >= board.glazier]


def empty_spaces(board, strip):
    column = board.columns[strip - 1]
    return [space for space, piece in zip(column.face, column.pieces, strict=True) if piece == "_"]


def room_on(board, strip, color):
    assert strip in in_reach(board)
    return sum(space in (color, "J") for space in empty_spaces(board, strip))


def most_room(board, color):
    return max((room_on(board, strip, color) for strip in in_reach(board)), default=0)


def check_finishes(case, board, strip, color, count, points):
    missing = len(empty_spaces(board, strip))
    assert room_on(board, strip, color) == missing <= count
    pieces = board.columns[strip - 1].pieces + color * missing
    to_the_right = [WINDOWS[number] for number in WINDOWS if number > strip and board.columns[number - 1].window]
    round_color = case.position.rules.colors[case.position.round - 1]
    assert WINDOWS[strip] + sum(to_the_right) + pieces.count(round_color) == points


@says("spends a turn on the glazier, with <count> strips? still in reach")
def returns(case, count):
    assert case.played.move == "G"
    assert len(in_reach(case.board)) == count > 0
    return case.own("glazier")


@says("takes <count> <color>, and strip <strip> has room for only <room>")
def overflow(case, count, color, strip, room):
    assert taken(case) == (count, color)
    assert case.played.move[2] == str(strip)
    assert room_on(case.board, strip, color) == room < count
    return taken_part(case) | case.own(f"strip{strip}")


@says("takes <count> <color>, and you have no strip in reach for <they>")
def all_break(case, count, color, they):
    check_pronoun(they, count)
    assert taken(case) == (count, color)
    assert not most_room(case.board, color)
    return taken_part(case) | case.own("track")


@says("takes the marker, which is a step on the broken glass track")
def takes_marker(case):
    assert table.takes_marker(case)
    return taken_part(case) | case.own("track")


@says("moves the glazier past <count> strips?, and going back costs a turn")
def moves_on(case, count):
    passed = [strip for strip in in_reach(case.board) if strip < case.board_after.glazier]
    assert len(passed) == count > 0
    return case.own(*(f"strip{strip}" for strip in passed))


@says("leaves <count> strips? out of reach, when the glazier could return")
def stays(case, count):
    behind = set(strips(case.board_after)) - set(in_reach(case.board_after))
    assert len(behind) == count > 0
    assert "G" in case.position.legal_moves()
    return case.own(*(f"strip{strip}" for strip in behind))


@says("leaves strip <strip> <missing> <color> short, with (only )?<left> left on the table")
def short(case, strip, missing, color, left):
    assert case.played.move[1:3] == f"{color}{strip}"
    assert empty_spaces(case.board_after, strip).count(color) == missing
    assert on_table(case.played.after, color) == left < missing
    return taken_part(case) | case.own(f"strip{strip}")


@says("passes up <count> <color> in <source>, which would finish strip <strip> for <points> points?")
def passes_up(case, count, color, source, strip, points):
    check_finishes(case, case.board, strip, color, count, points)
    return table.check_passed_up(case, count, color, source) | case.own(f"strip{strip}")


@says("puts <count> <color> on strip <own_strip>, when <they> would finish strip <strip> for <points> points?")
def other_strip(case, count, color, own_strip, they, strip, points):
    check_pronoun(they, count)
    assert taken(case) == (count, color)
    assert case.played.move[2] == str(own_strip) != str(strip)
    check_finishes(case, case.board, strip, color, count, points)
    return taken_part(case) | case.own(f"strip{strip}", f"strip{own_strip}")


@says("places <own_count> pieces?, when <count> <color> from <source> would fit on strip <strip>")
def haul(case, own_count, count, color, source, strip):
    own_taken, own_color = taken(case)
    target = case.played.move[2]
    own_room = 0 if target == "F" else room_on(case.board, int(target), own_color)
    assert min(own_taken, own_room) == own_count < count
    assert min(table.heap(case.position, source).count(color), room_on(case.board, strip, color)) == count
    return {table.part(source, color)} | case.own(f"strip{strip}")


@says("leaves <count> <color> on the table, and <rival> needs <missing> to finish strip <strip> for <points> points?")
def gift(case, count, color, rival, missing, strip, points):
    assert on_table(case.played.after, color) == count
    assert len(empty_spaces(case.board_of(rival), strip)) == missing
    check_finishes(case, case.board_of(rival), strip, color, count, points)
    return parts_left(case, color) | {f"board{rival}/strip{strip}"}


@says("leaves <count> <color> on the table, and you have no strip in reach for (<they>|more than <room>)")
def stuck(case, count, color, room=0, they=None):
    check_pronoun(they, count)
    assert on_table(case.played.after, color) == count
    assert most_room(case.board_after, color) == room < count
    return parts_left(case, color)


@says(
    "misses a trap: <rival> has no strip in reach for (more than <room> of )?the <count> <color> on the table",
    "misses a trap: <rival> has no strip in reach for the last <color>",
)
def trap(case, rival, color, count=1, room=0):
    assert on_table(case.position, color) == count
    assert most_room(case.board_of(rival), color) == room < count
    return table.parts_with(case.position, color)
