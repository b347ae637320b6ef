"""A game's side lines.

A move that has some leaves a copy of the game's row among the `branches`, from which they are played at the end.
"""

from __future__ import annotations

from azul_records.games.classic.engine.jit import subroutine, wide
from azul_records.games.classic.engine.layout import Array
from azul_records.games.classic.engine.replay.drafting import OFF_THE_GAME, read_move
from azul_records.games.classic.engine.replay.emitting import BRANCHES_AT
from azul_records.games.classic.engine.replay.fields import DOUBT, GAME_WIDTH, SIDE_LINES_AT
from azul_records.games.classic.engine.replay.packed import read_size
from azul_records.games.classic.events import Events


@subroutine
def are_side_lines_legal(data: Array, branches: Array, events: Events, counts: Array) -> bool:
    """Play the lines of each branch, and of those that they add. The last row of `branches` is played on."""
    played = branches[-1]
    index = 0
    while index < counts[BRANCHES_AT]:
        if counts[BRANCHES_AT] >= len(branches):
            return False
        lines, at = read_size(data, branches[index, SIDE_LINES_AT])
        for _ in range(lines):
            for field in range(GAME_WIDTH):
                played[field] = branches[index, field]
            moves, at = read_size(data, at)
            for _ in range(moves):
                at = read_move(data, at, wide(OFF_THE_GAME), played, branches, events, counts)
                if at == DOUBT:
                    return False
        index += 1
    return True
