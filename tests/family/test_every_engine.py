"""Each game's engine plays, advises and reviews, and knows only what a player could know."""

from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

import azul_records as azul
from azul_records.analysis.advice import advice_lines, advise
from azul_records.analysis.grading import grade_move
from azul_records.games import BY_NAME
from azul_records.play.bots import Bot, Function
from azul_records.web.engine import candidate_json
from tests.games import games_of

EACH_GAME = pytest.mark.parametrize("name", BY_NAME)
SEQUELS = [name for name in BY_NAME if name != "classic"]
EACH_SEQUEL = pytest.mark.parametrize("name", SEQUELS)


def decisions(name, players="greedy random", seed=3):
    """Each position of a game, with the move that was made in it."""
    steps = azul.replay(games_of(name, 1, players, seed)[0]).steps
    return [(before.position, step.played) for before, step in pairwise(steps) if step.played]


def choices(position):
    """What each kind of bot does, from the same source of chance."""
    play = BY_NAME[position.game].play
    bots = [
        Bot(),
        play.bot("greedy"),
        play.bot("engine:60"),
        Function(lambda seen: Random(seen.code).choice(seen.main_moves())),
    ]
    return [bot.choose(position, Random(1)) for bot in bots]


@EACH_SEQUEL
def test_the_engine_beats_the_greedy_bot(name):
    played = map(azul.replay, games_of(name, 4, "engine:1 greedy"))
    assert sum(game.winners == [game.players.index("engine:1") + 1] for game in played) >= 3


@EACH_GAME
def test_advice_has_lines_that_can_be_played_to_the_end_of_the_round(name):
    for position, _ in decisions(name)[5::29]:
        found = azul.best_moves(position, 2, nodes=60)
        assert [each.margin for each in found] == sorted((each.margin for each in found), reverse=True)
        for each in found:
            assert each.move in position.legal_moves()
            end = position
            for move in each.line:
                end = end.play(move)
            assert not end.is_playing


def solved_margin(position, seat):
    """The final margin of one of two players, by trying every move."""
    if position.phase == "scoring":
        scores = position.score_round().scores
        return scores[seat - 1] - scores[2 - seat]
    margins = [solved_margin(position.play(move), seat) for move in position.main_moves()]
    return max(margins) if position.player == seat else min(margins)


@pytest.mark.parametrize("name", ["sintra", "pavilion", "duel"])
def test_what_is_called_exact_equals_a_brute_force_solve(name):
    compared = 0
    for seed in range(3):
        for position, _ in decisions(name, "greedy greedy", seed)[-3:]:
            best = azul.best_moves(position, 1, nodes=1000)[0]
            if best.exact:
                assert best.margin == solved_margin(position, position.player)
                compared += 1
    assert compared >= 3


def with_other_secrets(position, random):
    """A Duel position with all but the stack's top plate shuffled, and other chips face down."""
    top, *rest = position.plates.stack or [None]
    stack = (top, *random.sample(rest, len(rest))) if top else ()
    chips = list(position.factories.chips)
    undealt = list(position.undealt_chips)
    for place, chip in enumerate(chips):
        if chip and undealt and (position.factories.suns[place] or position.factories.moons[place]):
            chips[place] = undealt.pop(random.randrange(len(undealt)))
            undealt.append(chip)
    return replace(
        position,
        plates=replace(position.plates, stack=stack),
        factories=replace(position.factories, chips=tuple(chips)),
        undealt_chips=tuple(sorted(undealt)),
    )


def as_decided(move):
    """A move, but of a draw only how many plates: the rest is chosen once they are seen."""
    return f"draw {move.count('/') + 1}" if move.startswith("D") else move


def test_duels_hidden_plates_and_chips_never_change_a_bots_move():
    random = Random(2)
    draws = 0
    for position, _ in decisions("duel")[:60:2]:
        moves = choices(position)
        other = with_other_secrets(position, random)
        for move, other_move in zip(moves, choices(other), strict=True):
            assert as_decided(move) == as_decided(other_move)
            assert move == other_move or "/" in move  # of one plate drawn, the same one is laid in the same way
            assert position.choice(move) in position.legal_moves()
        upturned = replace(position, plates=replace(position.plates, stack=position.plates.stack[::-1]))
        assert list(map(as_decided, choices(upturned))) == list(map(as_decided, moves))
        draws += sum(move.startswith("D") for move in moves)
    assert draws >= 10


def test_duels_hidden_plates_do_not_change_the_advice():
    for position, _ in decisions("duel")[4:60:9]:
        upturned = replace(position, plates=replace(position.plates, stack=position.plates.stack[::-1]))
        one, other = (azul.best_moves(each, 2, nodes=100) for each in (position, upturned))
        assert [(as_decided(best.move), best.margin) for best in one] == [
            (as_decided(best.move), best.margin) for best in other
        ]


def test_a_player_who_has_drawn_must_lay_one_of_those_plates():
    position = decisions("duel")[2][0]
    draw = next(move for move in position.legal_moves() if move.startswith("D") and "/" in move)
    looking = position.after_looking(draw)
    assert {move.count("/") for move in looking.legal_moves()} == {1}
    assert azul.Position.parse(looking.code).legal_moves() == looking.legal_moves()
    assert looking.play(draw) == position.play(draw)
    with pytest.raises(azul.IllegalMove, match="has drawn 2 plates, and must lay one"):
        looking.play(position.legal_moves()[0])


def test_the_gardens_piles_to_come_never_change_a_bots_move():
    known = [position for position, _ in decisions("garden") if any(position.hidden_piles)]
    assert len(known) >= 10
    for position in known[::4]:
        other = replace(position, hidden_piles=position.hidden_piles[::-1], hidden_faces=())
        assert choices(other) == choices(position)


@EACH_GAME
def test_the_order_of_the_bag_never_changes_a_bots_move(name):
    """Two matches from one position, whose bags give their tiles in different orders, agree until a tile is drawn."""
    opening = decisions(name)[3][0].as_seen()
    matches = [
        azul.simulate(["engine:1", "engine:1"], 1, openings=[opening], seed=seed, paired=False) for seed in (1, 2)
    ]
    one, other = (azul.replay(match.records[0]).steps for match in matches)
    assert one[-1].position != other[-1].position
    compared = 0
    for index in range(1, len(one)):
        if one[index - 1].position.as_seen() != other[index - 1].position.as_seen():
            break
        if one[index].played:
            before = one[index - 1].position
            assert before.choice(one[index].played) == before.choice(other[index].played)
            compared += 1
    assert compared >= 1


@EACH_SEQUEL
def test_an_unfinished_game_is_reviewed_alike_on_one_core_and_on_two(name):
    document = games_of(name, 1, "greedy random", 3)[0]
    first = document["rounds"][0]
    start = {key: value for key, value in first.items() if key not in ("scores", "tiling")}
    document |= {"rounds": [start | {"moves": first["moves"][:6]}], "result": None}
    alone = azul.review(document, nodes=30, jobs=1)
    assert len(alone.moves) == 6
    if name == "sintra":
        assert azul.review(document, nodes=30, jobs=2).moves == alone.moves


def must_draw():
    """A Duel position in which the mover owes a plate and the display is empty."""
    return next(
        position
        for position, _ in decisions("duel")
        if not position.plates.display and position.boards[position.player - 1].plates_laid < 2
    )


def test_drawing_from_the_stack_is_one_choice_among_the_best_moves():
    found = azul.best_moves(must_draw(), 200, nodes=50)
    assert sum(each.move.startswith("D") for each in found) == 1


def test_a_hint_names_no_hidden_plate_or_chip():
    position = must_draw()
    hints = [candidate_json(position, candidate) for candidate in advise(position, 200, 50).moves]
    assert sum(hint["words"].startswith("Draw from the stack") for hint in hints) == 1
    face_up = [f"X{number}" for number in position.factories.open_chips()]
    shown = {chip["name"] for hint in hints for chip in hint["line"]}
    assert shown and all(move in face_up for move in shown if move[0] in "DX")


def test_a_stack_that_the_record_omits_changes_no_value_and_cannot_be_played_on():
    told = must_draw()
    omitted = replace(told, plates=replace(told.plates, stack=("????",) * len(told.plates.stack)))
    one, other = (advise(position, 3, 50) for position in (told, omitted))
    assert [each.margin for each in one.moves] == [each.margin for each in other.moves]
    assert "played with a guess" in advice_lines(other)[-1]
    assert all(each.scoring and each.scores != told.scores for each in other.moves)
    with pytest.raises(azul.UsageError, match="omits what lies face down"):
        azul.simulate(["greedy", "greedy"], 2, openings=[omitted])


def test_drawing_five_plates_beside_free_ones_is_a_mistake():
    position = decisions("duel")[2][0]
    slot = position.boards[position.player - 1].free_slots[0]
    found = grade_move(position, f"D{slot}:{'/'.join(position.plates.stack[:5])}", 50)
    assert found.points_lost >= 1.5 and not found.best.startswith("D")


@EACH_SEQUEL
def test_no_move_loses_more_than_its_two_lines_show_in_the_last_round(name):
    last_moves = [(position, move) for position, move in decisions(name) if position.round == position.last_round]
    reviews = [grade_move(position, move, 1) for position, move in last_moves[-12:]]
    beyond_the_sheets = [part.points for each in reviews for part in each.parts or () if part.account == "later"]
    assert any(review.points_lost for review in reviews)
    assert name == "garden" or min(beyond_the_sheets, default=0) >= 0  # its lines meet other piles than were guessed
