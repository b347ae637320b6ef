"""From records of self-play to positions with targets. Every margin here is seat 1's."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numba
import numpy as np

import azul_records as azul
from azul_records.games.classic.engine import layout
from azul_records.games.classic.engine.kernel import FLOOR_AT, LINES_AT, MARKER_AT, heap_of
from azul_records.games.classic.engine.state import after, derive, make, move_code, pack
from azul_records.games.classic.engine.walls import with_tile
from azul_records.games.classic.rules.position import opening
from azul_records.games.classic.rules.ruleset import rule_set

BEST_MOVE, RANDOM_MOVE, ROUND_END, GAME_END = range(4)  # what follows a sample's position
SAMPLE = np.dtype([("position", np.int64, layout.FULL_WIDTH), ("margin", np.float32), ("next", np.int32)])
MOVE_TRACE = 0.8  # a position's target blends its search value with this much of the next position's target
ROUND_TRACE = 0.3  # the same for the network's value at a round's end

# The parts of an observation, as docs/training.md gives them.
_BAG = 50
_MARKER_FREE = 61
_BOARDS = 65
_BOARD_WIDTH = 54
_WALL = 25
_FLOOR_ITEMS = 50
_SCORE = 51
_HAS_MARKER = 52


@numba.njit
def _pack_observations(observations, players):
    positions = np.zeros((len(observations), layout.FULL_WIDTH), np.int64)
    for index, position in enumerate(positions):
        seen = observations[index].astype(np.int64)
        for color in range(5):
            position[layout.BAG] += heap_of(color, seen[_BAG + color])
            for source in range(10):
                position[source] += heap_of(color, seen[5 * source + color])
        position[layout.PLAYER] = players[index] - 1
        position[layout.MARKER_FREE] = seen[_MARKER_FREE]
        position[layout.SEATS] = 2
        for place in range(2):
            seat = (position[layout.PLAYER] + place) % 2
            part = seen[_BOARDS + place * _BOARD_WIDTH :]
            board = part[_FLOOR_ITEMS] << FLOOR_AT | part[_HAS_MARKER] << MARKER_AT
            wall = 0
            for cell in range(25):
                row, at = divmod(cell, 5)
                if part[cell]:
                    board |= (part[cell] | at << 3) << (LINES_AT + 6 * row)
                if part[_WALL + cell]:
                    board |= 1 << cell
                    wall = with_tile(wall, row, at, part[_WALL + cell] - 1)
            position[layout.BOARDS + seat] = board
            position[layout.WALLS + seat] = wall
            position[layout.SCORES + seat] = part[_SCORE]
        derive(position)
    return positions


def exported(path):
    """For each move of a file of records on the standard wall: the position, the move and the final margin."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "azul_records", "export", path, "-o", folder, "--format", "npz", "--jobs", "1"]
        subprocess.run(command, check=True, capture_output=True, env=os.environ | {"AZUL_RECORDS_REPLAY": "compiled"})
        parts = [np.load(part) for part in sorted(Path(folder).glob("part-*.npz"))]
        names = ("observation", "action", "player", "final_margin")
        observations, actions, players, margins = (np.concatenate([part[name] for part in parts]) for name in names)
    codes = np.array([move_code(azul.action_to_move(action)) for action in range(300)])
    return _pack_observations(observations, players), codes[actions], np.where(players == 1, margins, -margins)


def replayed(path):
    """The same where columns are chosen. The export has no place for Crystal Mosaic."""
    rows = []
    for record in map(json.loads, path.read_text().splitlines()):
        position = opening(rule_set(record["rules"]["wall"]), record["players"])
        decisions = []
        for round_ in record["rounds"]:
            position = position.deal(round_["factories"])
            packed = pack(position)
            for move in round_["moves"]:
                decisions.append((packed, move_code(move)))
                packed = after(packed, move_code(move))
                position = position.play(move)
            position = position.score_round(round_["columns"])
        rows += [(*decision, position.scores[0] - position.scores[1]) for decision in decisions]
    return [np.array(column) for column in zip(*rows, strict=True)]


@numba.njit
def _with_round_ends(positions, codes, final_margins, notes):
    samples = np.zeros(len(positions) * 5 // 4, SAMPLE)
    count = 0
    for index, position in enumerate(positions):
        samples[count].position[:] = position
        samples[count].margin = notes[index].margin
        samples[count].next = RANDOM_MOVE if notes[index].explores else BEST_MOVE
        count += 1
        end = samples[count]
        end.position[:] = position
        make(position, codes[index], end.position)
        if end.position[layout.TABLE] == 0:
            is_last = index + 1 == len(positions) or not positions[index + 1, layout.BOARDS : layout.PLAYER].any()
            end.next = GAME_END if is_last else ROUND_END
            end.margin = final_margins[index] if is_last else notes[index].margin
            count += 1
    return samples[:count]


def samples_of(path, read):
    """A file of self-play as positions in order, with each round's end. `read` is `exported` or `replayed`."""
    positions, codes, final_margins = read(path)
    notes = np.load(path.with_suffix(".npy"))
    assert len(notes) == len(positions)
    return _with_round_ends(positions, codes, final_margins, notes)


@numba.njit
def targets_of(samples, end_values):
    """What each position should be worth. `end_values` has the latest network's value for each round's end.

    A search value rests on the network that played, so it is moved by what has since been learned of its round's end.
    """
    targets = np.zeros(len(samples), np.float32)
    following = 0.0
    learned = 0.0
    for index in range(len(samples) - 1, -1, -1):
        sample = samples[index]
        if sample.next == GAME_END:
            following = sample.margin
            learned = 0.0
        elif sample.next == ROUND_END:
            targets[index] = following
            following = ROUND_TRACE * following + (1 - ROUND_TRACE) * end_values[index]
            learned = end_values[index] - sample.margin if samples[index - 1].next == BEST_MOVE else 0.0
        else:
            trace = MOVE_TRACE if sample.next == BEST_MOVE else 0.0
            following = trace * following + (1 - trace) * (sample.margin + learned)
            targets[index] = following
    return targets
