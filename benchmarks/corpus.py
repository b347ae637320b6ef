"""Make many distinct two-player games quickly: a compiled player that fills lines, with some noise."""

import json

import numba
import numpy as np

from azul_records.games.classic.engine import kernel, state
from azul_records.games.classic.engine.layout import (
    BOARDS,
    FULL_WIDTH,
    MARKER_FREE,
    PLAYER,
    SCORES,
    SEATS,
    TABLE,
    WIDTH,
)
from azul_records.games.classic.engine.state import move_of

MOST_ROUNDS, MOST_MOVES = 12, 20


@numba.njit
def _deal(now, bag, lid, deal):
    for factory in range(5):
        for _ in range(4):
            if bag.sum() == 0:
                bag += lid
                lid[:] = 0
            color = np.searchsorted(np.cumsum(bag), np.random.randint(bag.sum()), side="right")
            bag[color] -= 1
            deal[factory, color] += 1
            now[factory] += kernel.heap_of(color, 1)
    now[MARKER_FREE] = 1
    state.derive(now)


@numba.njit
def _choose(now, codes):
    best, choice = -99.0, 0
    for code in codes[: state.generate(now, codes, False)]:
        color, target = code >> 3 & 7, code & 7
        taken = kernel.count_of(now[code >> 6], color)
        free = 0 if target == kernel.FLOOR else kernel.room(now[BOARDS + now[PLAYER]], target, color)
        merit = min(taken, free) - max(0, taken - free) + 2 * (0 < free <= taken) + 2 * np.random.random()
        if merit > best:
            best, choice = merit, code
    return choice


@numba.njit
def _play(seed, deals, moves, scores):
    """Fill in one game. Returns its rounds, or 0 if it does not end. The last row of `scores` is the final ones."""
    np.random.seed(seed)
    now, after, codes = (
        np.zeros(FULL_WIDTH, np.int64),
        np.zeros(FULL_WIDTH, np.int64),
        np.zeros(state.MOST_MOVES, np.int64),
    )
    bag, lid = np.full(5, 20), np.zeros(5, np.int64)
    now[SEATS], deals[:], moves[:] = 2, 0, -1
    for round_ in range(MOST_ROUNDS):
        _deal(now, bag, lid, deals[round_])
        played, is_over = 0, False
        while now[TABLE]:
            code, seat = _choose(now, codes), now[PLAYER]
            taken = kernel.count_of(now[code >> 6], code >> 3 & 7)
            lid[code >> 3 & 7] += taken - kernel.receive(now[BOARDS + seat], code >> 3 & 7, taken, code & 7, 0)[1]
            moves[round_, played, 0], moves[round_, played, 1], moves[round_, played, 2] = code, seat + 1, taken
            state.make(now, code, after)
            now[:WIDTH] = after[:WIDTH]
            played += 1
        if now[MARKER_FREE]:
            return 0
        for seat in range(2):
            board = now[BOARDS + seat]
            now[PLAYER] = seat if board >> kernel.MARKER_AT else now[PLAYER]
            for line in range(5):
                lid[kernel.line_color(board, line)] += line * (kernel.line_count(board, line) == line + 1)
            board, gain = kernel.tile_board(board)
            now[BOARDS + seat], now[SCORES + seat] = board, max(0, now[SCORES + seat] + gain)
            scores[round_, seat], is_over = now[SCORES + seat], is_over or kernel.completed(board)[0] > 0
            scores[-1, seat] = now[SCORES + seat] + kernel.end_bonus(board)
        if is_over:
            return round_ + 1
    return 0


def games(count):
    """Each game as a record with its moves as objects."""
    deals, moves = np.zeros((MOST_ROUNDS, 5, 5), np.int64), np.zeros((MOST_ROUNDS, MOST_MOVES, 3), np.int64)
    scores, seed = np.zeros((MOST_ROUNDS + 1, 2), np.int64), 0
    texts = {
        code: str(move_of(code)) for code in map(state.move_code, (move for move in state.MOVES if "?" not in move))
    }
    for number in range(count):
        while not (played := _play(seed := seed + 1, deals, moves, scores)):
            pass
        rounds = [
            {
                "factories": ["".join(map(str.__mul__, "BYRKW", counts)) for counts in deal],
                "moves": [
                    {"move": texts[code], "player": seat, "count": taken} for code, seat, taken in turns if code >= 0
                ],
                "scores": totals,
            }
            for deal, turns, totals in zip(
                deals[:played].tolist(), moves[:played].tolist(), scores.tolist(), strict=False
            )
        ]
        players = [f"bot-{number % 4}", f"bot-{(number + 1 + number // 4 % 3) % 4}"]
        yield {
            "format": "azul-record/1",
            "id": f"game-{number}",
            "players": players,
            "rounds": rounds,
            "result": {"scores": scores[-1].tolist()},
        }


def write_corpus(folder, count):
    """Writes FORM.jsonl, FORM-tenth.jsonl and FORM-faulty.jsonl (1% invalid) for both move forms."""
    names = [f"{form}{kind}" for form in ("objects", "strings") for kind in ("", "-tenth", "-faulty")]
    files = {name: (folder / f"{name}.jsonl").open("w") for name in names}
    for number, game in enumerate(games(count)):
        for form in ("objects", "strings"):
            line = faulty = json.dumps(game, separators=(",", ":")) + "\n"
            if number % 100 == 50:  # by turns a wrong score, which is replayed to the end, and an impossible move
                wrong = ('"result":{"scores":[', '"result":{"scores":[9') if number % 200 == 50 else ('"C', '"9')
                faulty = wrong[1].join(line.rsplit(wrong[0], 1))
            files[form].write(line)
            files[f"{form}-faulty"].write(faulty)
            if number < count // 10:
                files[f"{form}-tenth"].write(line)
            for round_ in game["rounds"] if form == "objects" else ():
                round_["moves"] = [move["move"] for move in round_["moves"]]
    for file in files.values():
        file.close()
