"""The search's rules in the variants, against the referee's."""

from functools import cache, reduce
from itertools import product
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
from msgspec.structs import replace

import azul_records as azul
from azul_records.core.errors import IllegalMove
from azul_records.games.classic.analysis.engine import ClassicEngine
from azul_records.games.classic.engine.columns import best_columns
from azul_records.games.classic.engine.deepening import TwoPlayerSearcher
from azul_records.games.classic.engine.layout import WIDTH
from azul_records.games.classic.engine.searcher import thread_searcher
from azul_records.games.classic.engine.state import (
    MOST_MOVES,
    after,
    distinct_moves,
    legal_moves,
    move_code,
    move_of,
    pack,
)
from azul_records.games.classic.play.bots import greedy_merit
from azul_records.games.classic.rules.board import Board, full_rows
from azul_records.games.classic.rules.position import ClassicPosition, opening
from azul_records.games.classic.rules.ruleset import rule_set
from azul_records.games.classic.rules.scoring import finish, score_round

VARIANTS = {
    "gray": rule_set("gray"),
    "crystal-1": rule_set("crystal-1"),
    "crystal-2": rule_set("crystal-2", floor="standard"),
    "crystal floor": rule_set(floor="crystal"),
    "special factories": rule_set(special_factories=True),
    "all at once": rule_set("crystal-1", special_factories=True),
}
every_table = pytest.mark.parametrize(("variant", "seats"), list(product(VARIANTS, (2, 3, 4))))


def random_columns(position, seat, random):
    wall = list(position.boards[seat].wall)
    columns = [None] * 5
    for row, held in enumerate(position.boards[seat].lines):
        if len(held) == row + 1 and (legal := position.rules.print.open_columns(wall, row + 1, held[0])):
            columns[row] = column = random.choice(legal)
            wall[row] = wall[row][: column - 1] + held[0] + wall[row][column:]
    return columns


@cache
def rounds_of(variant, seats):
    """The positions of each round of three careless games, whose walls have dead ends and whose floors overflow."""
    random = Random(f"{variant} {seats}")
    rounds = []
    for _ in range(3):
        position = opening(VARIANTS[variant], [""] * seats)
        while position.phase != "over" and position.round < 10 and not position.is_stalled:
            deal = {"first": None, "special": None} | position.random_deal(random)
            positions = [position := position.start_round(SimpleNamespace(**deal))]
            while position.phase == "draft":
                merits = {move: greedy_merit(position, move) + 3 * random.random() for move in position.legal_moves()}
                positions.append(position := position.play(max(merits, key=merits.get)))
            rounds.append(positions)
            position = position.score_round([random_columns(position, seat, random) for seat in range(seats)])
    return rounds


def margins_of(final):
    return [score - max(final.scores[:seat] + final.scores[seat + 1 :]) for seat, score in enumerate(final.scores)]


@every_table
def test_moves_and_their_results_are_the_referees(variant, seats):
    codes = np.zeros(MOST_MOVES, np.int64)
    random = Random(0)
    for positions in rounds_of(variant, seats):
        for position in positions[:-1:2]:
            packed = pack(position)
            legal = position.legal_moves()
            assert sorted(map(move_of, codes[: legal_moves(packed, codes, False)].tolist())) == sorted(legal)
            for move in random.sample(legal, min(4, len(legal))):
                assert after(packed, move_code(move))[:WIDTH].tolist() == pack(position.play(move))[:WIDTH].tolist()


@every_table
def test_final_margins_are_the_referees_with_the_engines_columns(variant, seats):
    ended = 0
    for *_, drafted in rounds_of(variant, seats):
        scored = drafted.score_round(best_columns(drafted))
        if scored.phase == "over":
            ended += 1
            found = [thread_searcher(seats).margin(pack(drafted), seat) for seat in range(seats)]
            assert list(map(round, found)) == margins_of(scored)
    assert ended


def every_ending(position, seat, others):
    """A seat's final board after each legal choice of its columns."""
    lines = position.boards[seat].lines
    options = [(1, 2, 3, 4, 5, None) if len(held) == row else (None,) for row, held in enumerate(lines, 1)]
    for columns in product(*options):
        try:
            yield finish(score_round(position, [*others[:seat], columns, *others[seat + 1 :]])[0]).boards[seat]
        except IllegalMove:
            continue


@pytest.mark.parametrize("variant", ["gray", "crystal-1", "crystal-2"])
def test_the_last_rounds_columns_give_the_best_final_score(variant):
    for *_, drafted in rounds_of(variant, 3):
        columns = best_columns(drafted)
        final = drafted.score_round(columns)
        for seat, board in enumerate(final.boards if final.phase == "over" else ()):
            endings = [each for each in every_ending(drafted, seat, columns) if full_rows(each) or not full_rows(board)]
            assert board.score == max(each.score for each in endings)


def last_move(board, center):
    start = opening(rule_set("gray"), [""] * 2)
    return replace(start, boards=(board, Board(score=5)), center=center, phase="draft", round=5, marker_holder=2)


def test_a_fifth_tile_without_a_cell_falls_and_does_not_end_the_game():
    wall = ("BYRK.", "....W", ".....", ".....", ".....")
    position = last_move(Board(wall=wall, score=20), "W")
    assert best_columns(position.play("CW1"))[0] == [None] * 5
    thought = thread_searcher(2).think(pack(position), 1000, ranked=6)
    assert all(scored.shares is None for scored in thought.moves)


def test_a_line_that_falls_puts_its_first_tile_on_the_spare_slot():
    wall = ("YRKW.", "BYRK.", ".....", ".....", "....W")
    board = Board(lines=("", "WW", "", "", ""), wall=wall, score=20, spare=".")
    drafted = last_move(board, "B").play("CB1")
    # Blue scores 5 and 2 for its row. Of the two whites that fall, one costs 1.
    assert round(thread_searcher(2).margin(pack(drafted), 0)) == 20 + 5 + 2 - 1 - 5


@pytest.mark.parametrize(
    ("special", "sources"),
    [(("", "", "", "", ""), "13"), (("", "stay", "", "spare", ""), "1234"), (("", "", "spread", "", ""), "12345")],
)
def test_equal_factories_are_merged_only_where_they_play_alike(special, sources):
    start = opening(VARIANTS["special factories"], [""] * 2)
    position = replace(start, phase="draft", factories=("BBYY", "BBYY", "RRKK", "BBYY", "BBYY"), special=special)
    assert {move_of(code).source for code in distinct_moves(pack(position)).tolist()} == set(sources)


def best_final_margin(position):
    """Seat 1's, by plain minimax with the referee, in a round that is sure to be the last."""
    if position.phase == "tiling":
        return margins_of(position.score_round(best_columns(position)))[0]
    margins = [best_final_margin(position.play(move)) for move in position.legal_moves()]
    return max(margins) if position.player == 1 else min(margins)


@pytest.mark.parametrize("variant", ["crystal-2", "special factories", "all at once"])
def test_a_search_to_the_games_end_finds_the_referees_best_margin(variant):
    last_rounds = [each for each in rounds_of(variant, 2) if each[-1].score_round(best_columns(each[-1])).winners]
    exact = 0
    for position in (each[-4] for each in last_rounds):
        thought = thread_searcher(2).think(pack(position), 10**6, ranked=MOST_MOVES)
        if all(scored.shares for scored in thought.moves):
            exact += 1
            assert thought.moves[0].margins[0] == best_final_margin(position)
    assert exact


def test_a_search_does_not_depend_on_earlier_ones_in_other_settings():
    positions = [pack(positions[2]) for variant in VARIANTS for positions in rounds_of(variant, 2)[:2]]
    fresh = [TwoPlayerSearcher().think(position, 3000) for position in positions]
    assert [thread_searcher(2).think(position, 3000) for position in positions[::-1]] == fresh[::-1]


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize("options", [{"wall": "gray"}, {"wall": "crystal-2", "special_factories": True}])
def test_the_engine_beats_greedy(options, seats):
    records = azul.simulate(["engine:1000", *["greedy"] * (seats - 1)], 6, seed=1, jobs=1, **options).records
    assert sum(record.names.index("engine:1000") + 1 in azul.replay(record).winners for record in records) >= 5


@pytest.mark.parametrize("seats", [2, 3])
def test_any_played_move_gets_a_line_and_columns_that_the_referee_takes(seats):
    random = Random(0)
    drafts = [position for positions in rounds_of("all at once", seats) for position in positions[:-1]]
    spreading = [position for position in drafts if any("/" in move for move in position.legal_moves())]
    assert spreading
    for position in [*spreading[:10], *drafts[::10]]:
        played = random.choice(position.legal_moves())
        outlook = ClassicEngine().outlooks(position, 300, also=played)[-1]
        assert outlook.line[0] == played
        drafted = reduce(ClassicPosition.play, outlook.line, position)
        assert drafted.score_round(outlook.scoring["columns"]).phase in ("deal", "over")
