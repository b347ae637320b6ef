"""Two-player self-play: records of the games, and beside them what the search made of each position."""

import json
from random import Random

import numba
import numpy as np

from azul_records.games.classic.engine import search
from azul_records.games.classic.engine.columns import best_columns
from azul_records.games.classic.engine.layout import PLAYER, TABLE, WIDTH
from azul_records.games.classic.engine.search import CODE, FLAGS, HORIZON, NODE_LIMIT, NODES, VALUE
from azul_records.games.classic.engine.state import MOST_MOVES, MOST_PLIES, generate, make, move_of, pack
from azul_records.games.classic.engine.value import POINT, Evaluator, prepare
from azul_records.games.classic.rules.position import opening
from azul_records.games.classic.rules.ruleset import rule_set

EXPLORATION = 0.04
MOST_ROUNDS = 12
TABLE_ROWS = 2**12
PLAYERS = ["A", "B"]
NOTE = np.dtype([("margin", np.float32), ("explores", np.bool_)])  # the margin is seat 1's


@numba.njit
def _best_move(work, net, codes, nodes):
    """The searcher's deepening, without the Python that would take most of so small a budget."""
    work.counters[NODES] = 0
    work.counters[search.SALT] += 1
    root = np.zeros((len(codes), 4), np.int64)
    root[:, CODE] = codes
    for depth in range(1, 120):
        work.counters[NODE_LIMIT] = nodes if depth > 1 else 2**62
        done = search.search_moves(work, net, root, depth, 1)
        root[:done] = root[np.argsort(-root[:done, VALUE], kind="mergesort")]
        if done < len(root) or not (root[:, FLAGS] & HORIZON).any() or 2 * work.counters[NODES] > nodes:
            break
    return root[0, CODE], root[0, VALUE]


@numba.njit
def _play_round(work, net, nodes, dice, played, notes):
    """Play out `work.states[0]`, and return the number of moves."""
    state = work.states[0]
    codes = np.empty(MOST_MOVES, np.int64)
    work.history[:] = 0
    count = 0
    while state[TABLE]:
        choices = generate(state, codes, True)
        code, value = _best_move(work, net, codes[:choices], nodes)
        explores = dice[count] < EXPLORATION
        if explores:
            code = codes[int(choices * dice[count] / EXPLORATION)]
        played[count] = code
        notes[count].margin = (value if state[PLAYER] == 0 else -value) / POINT
        notes[count].explores = explores
        count += 1
        make(state, code, work.states[1])
        state[:] = work.states[1]
    return count


def play_game(work, net, nodes, wall, seed):
    """A record and a note for each of its moves, or None for a game that does not end."""
    random = Random(seed)
    dice = np.random.default_rng(seed).random((MOST_ROUNDS, MOST_PLIES))
    position = opening(rule_set(wall), PLAYERS)
    rounds = []
    all_notes = []
    while position.phase != "over":
        if position.round == MOST_ROUNDS or position.is_stalled:
            return None
        factories = position.supply.draw(5, random)
        position = position.deal(factories)
        packed = pack(position)
        prepare(net, packed)
        work.states[0] = packed[:WIDTH]
        played = np.zeros(MOST_PLIES, np.int64)
        notes = np.zeros(MOST_PLIES, NOTE)
        count = _play_round(work, net, nodes, dice[len(rounds)], played, notes)
        moves = [move_of(code) for code in played[:count].tolist()]
        for move in moves:
            position = position.play(move)
        rounds.append({"factories": factories, "moves": moves})
        if position.rules.chooses_columns:
            rounds[-1]["columns"] = best_columns(position)
        position = position.score_round(rounds[-1].get("columns"))
        all_notes.append(notes[:count])
    record = {"format": "azul-record/1", "players": PLAYERS, "rules": {"wall": wall}, "rounds": rounds}
    return record, np.concatenate(all_notes)


def play_games(network, nodes, walls, seeds, path):
    """Write the records to `path`, and the notes beside it. The walls take turns."""
    work = search.Workspace.new(TABLE_ROWS)
    work.counters[search.TABLE_MASK] = TABLE_ROWS - 1
    net = Evaluator.of(network)
    games = [game for seed in seeds if (game := play_game(work, net, nodes, walls[seed % len(walls)], seed))]
    np.save(path.with_suffix(".npy"), np.concatenate([notes for _, notes in games]))
    path.write_text("".join(json.dumps(record) + "\n" for record, _ in games))
