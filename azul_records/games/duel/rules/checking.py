"""Whether a position that was read from a code can be played on."""

from __future__ import annotations

import re
from collections import Counter
from typing import TYPE_CHECKING

from azul_records.core.errors import BadPosition, IllegalMove
from azul_records.core.words import counted
from azul_records.games.duel.rules import dealing, tiling
from azul_records.games.duel.rules.board import EMPTY, LINES, SLOTS, Board
from azul_records.games.duel.rules.goals import GOALS
from azul_records.games.duel.rules.material import (
    A_ROUND,
    CHIPS,
    COLORS,
    DISPLAY_SIZE,
    JOKER,
    PLATES,
    SMALL_FACTORIES,
    UNKNOWN_CHIP,
    UNKNOWN_PLATE,
    UNTURNED,
)

if TYPE_CHECKING:
    from azul_records.games.duel.rules.position import DuelPosition


def check_position(position: DuelPosition) -> None:
    """Raises BadPosition, saying what is wrong."""
    if not GOALS.keys() >= set(position.goals):
        raise BadPosition(f"A goal is misspelled. They are {', '.join(GOALS)}.")
    try:
        dealing.check_goals(position.goals)
    except IllegalMove as error:
        raise BadPosition(error.rule) from None
    for seat, board in enumerate(position.boards, 1):
        _check_board(board, seat)
    _check_factories(position)
    _check_plates(position)
    _check_chips(position)
    _check_turn(position)


def _check_board(board: Board, seat: int) -> None:
    patterns = [f"([BYRKW])\\1{{0,{line - 1}}}|" for line in LINES]
    if len(board.lines) != len(LINES) or not all(map(re.fullmatch, patterns, board.lines)):
        raise BadPosition(f"Board {seat} needs six lines, each of one color and no longer than its number.")
    if [len(row) for row in (*board.printed, *board.dome)] != [6] * 12 or len(board.dome) != 6:
        raise BadPosition(f"The dome of board {seat} needs six rows of six cells.")
    for shown, tile in zip("".join(board.printed), "".join(board.dome), strict=True):
        if tile not in (EMPTY, *(COLORS.letters if shown == JOKER else shown)):
            raise BadPosition(f"On board {seat}, a tile lies on a cell that does not take it.")
    counts_fit = board.score >= 0 and {board.plates_laid, board.chips_taken} <= set(range(A_ROUND + 1))
    if not counts_fit or not re.fullmatch("[BYRKW]{0,4}", board.floor):
        raise BadPosition(f"The score, the floor or a count of board {seat} cannot be.")


def _check_factories(position: DuelPosition) -> None:
    table = position.factories
    if [len(table.suns), len(table.moons), len(table.chips)] != [SMALL_FACTORIES] * 3:
        raise BadPosition("Each of the four small factories needs a sun, a moon and a chip.")
    COLORS.check_heaps(table.large_sun, table.large_moon, *table.suns)
    for sun, moon in zip((table.large_sun, *table.suns), (table.large_moon, *table.moons), strict=True):
        if (sun and moon) or not re.fullmatch("[BYRKW]{0,5}", sun + moon):
            raise BadPosition("A factory has too many tiles, or has tiles on both its sides.")


def _check_plates(position: DuelPosition) -> None:
    laid = [[plate for plate in map(board.plate, SLOTS) if plate] for board in position.boards]
    waiting = [*position.plates.display, *position.plates.stack]
    known = [UNTURNED.get(plate) for own in laid for plate in own] + [each for each in waiting if each != UNKNOWN_PLATE]
    are_distinct = len(set(known) & set(PLATES)) == len(known) == len(PLATES) - waiting.count(UNKNOWN_PLATE)
    if not are_distinct or len(position.plates.display) > DISPLAY_SIZE:
        raise BadPosition("The domes, the display and the stack must have each of the 18 plates once.")
    for seat, (board, own) in enumerate(zip(position.boards, laid, strict=True), 1):
        if len(own) != (due := _plates_due(position, seat, board)):
            raise BadPosition(f"At this point of the game board {seat} has {counted(due, 'plate')}, not {len(own)}.")


def _plates_due(position: DuelPosition, seat: int, board: Board) -> int:
    if position.round == 0 or (position.phase == "start" and seat in (position.player, position.opener)):
        return 0
    rounds_done = position.round if position.phase in ("deal", "over") else position.round - 1
    return 1 + A_ROUND * min(rounds_done, position.last_round - 1) + board.plates_laid


def _check_chips(position: DuelPosition) -> None:
    held = [chip for board in position.boards for chip in board.chips]
    seen = Counter(chip for chip in (*position.factories.chips, *held) if chip not in ("", UNKNOWN_CHIP))
    needed = SMALL_FACTORIES * (position.last_round - position.round)
    if (seen + Counter(position.undealt_chips)) - Counter(CHIPS) or len(position.undealt_chips) < needed:
        raise BadPosition("The chips are misspelled, or are too many or too few.")
    if any(len(board.chips) > A_ROUND * position.round for board in position.boards):
        raise BadPosition("A player holds more chips than the rounds so far have given.")


def _check_turn(position: DuelPosition) -> None:
    board = position.boards[position.player - 1]
    if position.drawn:
        is_due = 0 < position.drawn <= len(position.plates.stack) and position.owed_plates(board) > 0
    elif position.is_playing:
        is_due = position.turns().can_act(position.player) and (position.phase == "draft" or position.round == 1)
    elif position.factories.tiles or any(position.factories.chips):
        is_due = False
    elif position.phase == "tiling":
        is_due = position.line in LINES and tiling.needs_decision(board, position.line)
    else:
        is_due = True
    if not is_due:
        raise BadPosition(f'The table and the boards are not those of the phase "{position.phase}".')
