import json
from functools import cache

import pytest
from msgspec.structs import replace

import azul_records as azul
from azul_records.analysis import grading
from azul_records.analysis.reasons import explain
from azul_records.rules.moves import Move
from tests.games import EXAMPLES, game, games, without_deals


@cache
def solve(position, seat):
    """Brute force: the final margin if all others play against `seat`, or None if some line does not end the game."""
    if position.phase == "tiling":
        final = position.score_round()
        return (
            final.scores[seat - 1] - max(s for n, s in enumerate(final.scores, 1) if n != seat)
            if final.phase == "over"
            else None
        )
    values = [solve(position.play(move), seat) for move in position.legal_moves()]
    return None if None in values else (max if position.player == seat else min)(values)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_exact_endgames_equal_a_brute_force_solve(seats):
    compared = 0
    for document in games(14, "greedy " * seats, 5):
        steps = azul.replay(document).steps
        for before, step in zip(steps[-9:-3], steps[-8:-2], strict=True):
            position = before.position
            if (
                not step.played
                or len({(n, c) for n, t in enumerate((*position.factories, position.center)) for c in t}) > 6
            ):
                continue
            if (best := solve(position, position.player)) is not None:
                found = grading.grade_move(position, step.played, 10**6)
                assert (found.exact, found.points_lost) == (True, best - solve(step.position, position.player))
                assert solve(position.play(found.best), position.player) == best == azul.best_moves(position)[0].margin
                compared += 1
    assert compared >= 30


def test_a_review_is_repeatable_and_its_lines_are_legal():
    review = azul.review(document := game(players="greedy random"), nodes=2000, jobs=2)
    assert review.moves == azul.review(document, nodes=2000, jobs=1).moves
    replayed = azul.replay(document)
    for move in review.moves:
        position = replayed.at(move.round, move.move - 1)
        for each in move.line:
            position = position.play(each)
        assert (
            position.phase == "tiling"
            and move.line[0] == move.best
            and sum(move.win_chances) == pytest.approx(1, abs=0.002)
        )
        assert (
            move.points_lost >= 0
            and (move.best == move.played) == (move.points_lost == 0)
            and not (move.exact and move.round < 5)
        )
    greedy, random = review.by_player
    assert (
        random.loss_per_decision > greedy.loss_per_decision
        and greedy.luck == -random.luck
        and random.biggest_mistakes[0].reason
    )
    assert review.moves[-1].win_chances[replayed.winners[0] - 1] == 1


def test_a_large_loss_is_searched_again_before_it_is_named(monkeypatch):
    budgets, search = [], grading.outlooks
    monkeypatch.setattr(
        grading,
        "outlooks",
        lambda position, nodes, **options: budgets.append(nodes) or search(position, nodes, **options),
    )
    found = grading.grade_move(
        azul.Position.start(2).deal(["BBBB", "YYRR", "RKKW", "KWWY", "YRKW"]).play("2Y2").play("3K2"), Move("1BF"), 1000
    )
    assert found.grade in ("mistake", "blunder") and budgets == [1000, 1000 * grading.RECHECK_FACTOR]


def test_a_reason_is_read_off_the_two_lines():
    position = azul.replay(game()).at(3, 0)

    position = replace(
        position,
        factories=("",) * 5,
        center="BYKKKKK",
        boards=(replace(position.boards[0], lines=("",) * 5, wall=(".....",) * 5, score=20),) * 2,
        marker_holder=1,
        player=1,
    )
    lines = [list(map(Move, line.split())) for line in ("CB1 CY1 CKF", "CK5 CY1 CB1")]
    assert explain(position, *lines, 9) == ("floor", "leaves you five black for the floor")


def test_best_moves_are_ranked():
    found = azul.best_moves(azul.replay(game()).at(3, 4), 4, nodes=20_000)
    assert len({each.move for each in found}) == 4 and sorted(found, key=lambda each: -each.margin) == found


def test_a_batch_goes_on_saves_and_resumes(cli, saved, tmp_path, monkeypatch):
    paths = (
        saved([game(), game(wall="gray"), without_deals(game()), game(quirks=("no-lid",)), game(seed=1)]),
        EXAMPLES / "faults/deal-size.json",
    )
    output, graded, grade = tmp_path / "reviewed.jsonl", [], grading.grade_game

    def fails_once(replayed, *others):
        graded.append(replayed.index)
        if graded == [1, 5]:
            raise azul.AzulError("cut short")
        return grade(replayed, *others)

    monkeypatch.setattr(grading, "grade_game", fails_once)
    assert cli("review", *paths, "--nodes", "200", "-o", output).status == 1 and not output.exists()
    lines = cli("review", *paths, "--nodes", "200", "-o", output, "--json").lines
    assert [line["reviewed"] for line in lines] == [True, False, False, False, True, False] and len(
        list(azul.read(output))
    ) == 6
    assert all(
        words in lines[n]["reason"] for n, words in ((1, "gray wall"), (2, "no deals"), (3, "no-lid"), (5, "deal-size"))
    )
    assert cli("review", output, "--json").lines[0]["moves"] == lines[0]["moves"] and graded == [1, 5, 5]
    assert list(azul.tables(output).moves.query("game == 1").points_lost) == [
        move["points_lost"] for move in lines[0]["moves"]
    ]
    cli("report", output, "--player", "Ján", "-o", tmp_path / "report.json")
    assert {"player-loss", "player-margin-less-luck"} <= {
        f["id"] for f in json.loads((tmp_path / "report.json").read_bytes())["findings"]
    }
    cli("review", output, "--game", "1", "--nodes", "400")
    assert graded == [1, 5, 5, 1]
