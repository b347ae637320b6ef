from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import azul_records as azul
from azul_records.games.classic.rules.moves import MOVES
from azul_records.games.classic.rules.supply import Supply
from tests.games import game

DEAL = ["BBYR", "KKWW", "YYYR", "BRKW", "RRKW"]


@given(
    st.integers(0, 10**6),
    st.integers(2, 4),
    st.sampled_from(["standard", "gray"]),
    st.sampled_from([(), ("lines-cleared",), ("no-lid",)]),
)
def test_there_are_100_tiles_at_every_step(seed, seats, wall, quirks):
    for step in azul.replay(game(players="random " * seats, seed=seed, wall=wall, quirks=quirks)).steps:
        position = step.position
        tiles = Counter(
            "".join(
                [
                    *position.factories,
                    position.center,
                    *("".join([*b.lines, *b.wall, b.floor]) for b in position.boards),
                ]
            )
        )
        assert [
            tiles[c] + bag + lid for c, bag, lid in zip("BYRKW", position.supply.bag, position.supply.lid, strict=True)
        ] == [20] * 5


def leaves(position, depth):
    moves = position.legal_moves()
    return len(moves) if depth == 1 else sum(leaves(position.play(move), depth - 1) for move in moves)


def test_move_tree_counts():
    # One color a factory: 5 x 6 moves, then 4 x 6. The opener then has 3 takes, with 5 targets unless they floored.
    plain = azul.Position.start(2).deal(["BBBB", "YYYY", "RRRR", "KKKK", "WWWW"])
    assert [leaves(plain, depth) for depth in (1, 2, 3)] == [30, 720, 5 * 24 * (5 * 15 + 18)]
    # 14 takes. One from a factory of k colors leaves 14 - k takes there, and k - 1 in the center.
    assert [leaves(azul.Position.start(2).deal(DEAL), depth) for depth in (1, 2)] == [14 * 6, 14 * 6 * 13 * 6]


def test_play_accepts_the_legal_moves_and_full_lines_only():
    for step in azul.replay(game()).steps[::3]:
        position, accepted = step.position, set()
        for move in MOVES.values():
            try:
                position.play(move)
            except azul.IllegalMove:
                continue
            accepted.add(move)
        lines = position.boards[position.player - 1].lines
        assert {m for m in accepted if not m.line or len(lines[m.line - 1]) < m.line} == set(position.legal_moves())


def test_a_position_is_immutable_and_says_what_was_legal():
    position = azul.Position.start(["Ján", "Ingrid"]).deal(DEAL)
    with pytest.raises(azul.IllegalMove) as refusal:
        position.play("3Y3").play("2K2").play("1B3")
    assert refusal.value.reason == (
        "Ján's line 3 already holds three yellow, and a line takes one color. "
        "These two blue tiles can go to line 1, line 2, line 4, line 5 or the floor."
    )
    assert position == azul.Position.start(["Ján", "Ingrid"]).deal(DEAL)
    with pytest.raises(AttributeError):
        position.player = 2


@pytest.mark.parametrize(
    ("bag", "lid", "tiles", "left"),
    [
        ((20, 0, 0, 0, 0), (0, 9, 0, 0, 0), "B" * 20, Supply((0,) * 5, (0, 9, 0, 0, 0))),
        ((15, 0, 0, 0, 0), (0, 9, 0, 0, 0), "B" * 15 + "Y" * 5, Supply((0, 4, 0, 0, 0))),
        ((2, 0, 0, 0, 0), (0, 3, 0, 0, 0), "BBYYY", Supply((0,) * 5)),
        ((15, 0, 0, 0, 0), (0, 9, 0, 0, 0), "B" * 14 + "Y" * 6, "deal-impossible"),
        ((20, 0, 0, 0, 0), (0, 9, 0, 0, 0), "B" * 19 + "Y", "deal-impossible"),
        ((2, 0, 0, 0, 0), (0, 3, 0, 0, 0), "BBYY", "deal-size"),
    ],
)
def test_deals_from_bag_and_lid(bag, lid, tiles, left):
    if isinstance(left, str):
        with pytest.raises(azul.IllegalMove, match=left):
            Supply(bag, lid).after_deal(tiles, 5)
    else:
        assert Supply(bag, lid).after_deal(tiles, 5) == left
