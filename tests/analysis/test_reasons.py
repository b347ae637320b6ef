"""A reason names tiles, lines and points that its two lines really have."""

import re

import pytest
from msgspec.structs import replace

import azul_records as azul
from azul_records.games.classic.analysis.lines import BestMove, Outlook
from azul_records.games.classic.analysis.reasons import explain
from azul_records.games.classic.rules.board import Board
from azul_records.games.classic.rules.moves import Move
from tests.games import game

LETTERS = {"blue": "B", "yellow": "Y", "red": "R", "black": "K", "white": "W"}
NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9}


def reason(center, played, best, mover=None, rival=None):
    boards = (mover or Board(score=20, floor="1"), rival or Board(score=20))
    position = replace(azul.Position.start(["Ján", "Mei"]), boards=boards, center=center)
    position = replace(position, round=3, phase="draft", marker_holder=1)
    lines = [list(map(Move, line.split())) for line in (played, best)]
    return explain(position, *(Outlook(BestMove(line[0], 0, line, False), [0.5, 0.5], False, [], "") for line in lines))


def test_a_later_drop_is_said_to_assume_best_play():
    kind, words = reason("BYKKKKK", "CB1 CY1 CKF", "CK5 CY1 CB1")
    assert kind == "floor"
    assert words.startswith("leaves you five black for the floor (the whole floor costs 11, not 1), assuming best play")


def test_both_sides_of_a_trade_are_told():
    kind, words = reason("RRRRR", "CR1", "CR5")
    assert kind == "floor"
    assert words.startswith(
        "drops four red on your floor (the whole floor costs 8, not 1), assuming best play. "
        "In return it fills your line 1 with red (1 point in column 3)"
    )


def test_tiles_that_lay_on_the_floor_before_are_not_blamed_on_the_move():
    words = reason("RR", "CRF", "CR2", mover=Board(score=20, floor="1W"))[1]
    assert words.startswith("drops two red on your floor (the whole floor costs 6, not 2)")


def test_tiles_of_a_color_are_counted_in_the_order_of_their_placing():
    mover = Board(("", "", "", "KKKK", ""), ("...K.", ".....", ".....", ".....", "..K.."), "1", 20)
    assert "a third black" in reason("KK", "CKF", "CK2", mover=mover)[1]  # line 4 then gives the fourth


def test_a_gift_names_the_rival_and_the_bonus():
    rival = Board(("", "", "", "", "YYYY"), ("B....", "W....", "K....", "R....", "....."), "", 20)
    kind, words = reason("BY", "CB1 CY5", "CY1 CB2", rival=rival)
    assert kind == "gift"
    assert words.startswith("lets Mei fill line 5 with yellow (5 points and 7 more for column 1) instead of ending one")


def test_a_cost_in_later_rounds_names_the_line():
    mover = Board(("", "", "", "R", ""), (".....",) * 5, "1", 20)
    kind, words = reason("R", "CR5", "CR4", mover=mover)
    assert kind == "later" and re.search("your line [45] with one red", words)


def end_of(position, line):
    for move in line:
        position = position.play(move)
    return position


@pytest.mark.parametrize("players", ["lookahead greedy", "lookahead greedy greedy greedy"])
def test_what_reasons_say_of_lines_is_true_of_the_line_played(players):
    replayed = azul.replay(game(players=players))
    mistakes = [move for move in azul.review(replayed, nodes=1000).moves if move.reason]
    checked = 0
    for move in mistakes:
        start = replayed.at(move.round, move.move - 1)
        played, best = (end_of(start, line).boards[move.player - 1] for line in (move.played_line, move.line))
        for line, color in re.findall(r"fills your line (\d) with (\w+)", move.reason):
            assert played.lines[int(line) - 1] == LETTERS[color] * int(line)
            checked += 1
        for line, count, color in re.findall(r"(?:leaves|ties up) your line (\d) with (\w+) (\w+)", move.reason):
            assert played.lines[int(line) - 1] == LETTERS[color] * NUMBERS[count]
            checked += 1
        for line, color in re.findall(r"your line (\d) [^.]*instead of filled with (\w+)", move.reason):
            assert best.lines[int(line) - 1] == LETTERS[color] * int(line)
            checked += 1
        before = start.boards[move.player - 1].floor
        for count, color in re.findall(r"(?:leaves you|drops) (\w+) (\w+) (?:for the|on your) floor", move.reason):
            added = played.floor.count(LETTERS[color]) - before.count(LETTERS[color])
            assert added == NUMBERS[count] or len(played.floor) == 7
            checked += 1
    assert checked >= 8
    assert sum(bool(re.search(r"line \d|floor|marker", move.reason)) for move in mistakes) >= 0.95 * len(mistakes)
