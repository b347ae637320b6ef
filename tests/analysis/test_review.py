import json

import pytest
from msgspec.structs import replace

import azul_records as azul
from azul_records.analysis import grading
from azul_records.batch import reviewer
from azul_records.core.review import Loss
from azul_records.games import BY_NAME
from azul_records.games.classic.rules.moves import Move
from tests.games import changed, cut_short, game, without_deals


@pytest.mark.parametrize("players", ["greedy random", "greedy random random random"])
def test_a_review_is_repeatable_and_its_lines_are_legal(players):
    replayed = azul.replay(game(players=players))
    review = azul.review(replayed, nodes=2000, jobs=2)
    assert review.moves == azul.review(replayed, nodes=2000, jobs=1).moves
    for move in review.moves:
        for line in filter(None, [move.line, move.played_line]):
            position = replayed.at(move.round, move.move - 1)
            for each in line:
                position = position.play(each)
            assert position.phase == "tiling"
        assert move.line[0] == move.best and sum(move.win_chances) == pytest.approx(1, abs=0.003)
        assert move.points_lost >= 0 and move.chance_lost >= 0 and not (move.exact and move.round < 5)
        assert (move.best == move.played) == (move.points_lost == move.chance_lost == 0)
    greedy, *others = review.by_player
    assert all(each.loss_per_decision > greedy.loss_per_decision and each.biggest_mistakes[0].reason for each in others)
    assert len(others) > 1 or greedy.luck == -others[0].luck
    assert review.moves[-1].win_chances[replayed.winners[0] - 1] == 1


@pytest.mark.parametrize(
    ("points", "chance", "grade", "words"),
    [
        (0, 0.004, "best", "0 points"),
        (1, 0.09, "good", "1 point and 9% of win chance"),
        (1.5, 0, "inaccuracy", "1.5 points"),
        (0.4, 0.2, "mistake", "0.4 points and 20% of win chance"),
        (0, 0.35, "blunder", "35% of win chance"),
        (6, 0.02, "blunder", "6 points and 2% of win chance"),
    ],
)
def test_points_or_chance_can_each_earn_a_grade(points, chance, grade, words):
    assert (Loss(points, chance).grade, Loss(points, chance).describe()) == (grade, words)


def test_a_large_loss_is_searched_again_before_it_is_named(monkeypatch):
    engine = BY_NAME["classic"].engine
    budgets, search = [], engine.outlooks
    monkeypatch.setattr(
        engine,
        "outlooks",
        lambda position, nodes, **options: budgets.append(nodes) or search(position, nodes, **options),
    )
    found = grading.grade_move(
        azul.Position.start(2).deal(["BBBB", "YYRR", "RKKW", "KWWY", "YRKW"]).play("2Y2").play("3K2"), Move("1BF"), 1000
    )
    assert found.grade in ("mistake", "blunder") and budgets == [1000, 1000 * grading.RECHECK_FACTOR]


def test_a_move_whose_chances_the_next_search_contradicts_is_searched_again(monkeypatch):
    replayed = azul.replay(cut_short(game(), rounds=0, moves=4))
    grade = grading.grade_move

    def misjudges_the_second_move(position, played, nodes):
        is_misjudged = position == replayed.at(1, 1) and nodes == 100
        chances = [0.9, 0.1] if is_misjudged else [0.5, 0.5]
        return replace(grade(position, played, nodes), win_chances=chances, chance_lost=0.0)

    monkeypatch.setattr(grading, "grade_move", misjudges_the_second_move)
    assert [move.win_chances for move in azul.review(replayed, nodes=100).moves] == [[0.5, 0.5]] * 4


def test_best_moves_are_ranked():
    found = azul.best_moves(azul.replay(game()).at(3, 4), 4, nodes=20_000)
    assert len({each.move for each in found}) == 4 and sorted(found, key=lambda each: -each.margin) == found


def test_a_batch_goes_on_saves_and_resumes(cli, saved, tmp_path, monkeypatch):
    paths = (
        saved(
            [game(), game(quirks=("no-bonuses",)), without_deals(game()), game(quirks=("flat-floor",)), game(seed=1)]
        ),
        saved(changed(game(), ("rounds", 0, "factories", 0), "BY"), "short.json"),
    )
    output, graded, grade = tmp_path / "reviewed.jsonl", [], reviewer.grade_game

    def fails_once(replayed, *others):
        graded.append(replayed.index)
        if graded == [1, 5]:
            raise azul.AzulError("cut short")
        return grade(replayed, *others)

    monkeypatch.setattr(reviewer, "grade_game", fails_once)
    assert cli("review", *paths, "--nodes", "200", "-o", output).status == 1 and not output.exists()
    lines = cli("review", *paths, "--nodes", "200", "-o", output, "--json").lines
    assert [line["reviewed"] for line in lines] == [True, False, False, False, True, False] and len(
        list(azul.read(output))
    ) == 6
    assert all(
        words in lines[n]["reason"]
        for n, words in ((1, "no-bonuses"), (2, "no deals"), (3, "flat-floor"), (5, "deal-size"))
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
