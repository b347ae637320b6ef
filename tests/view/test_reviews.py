"""A review's frames, in every game."""

import msgspec
import pytest

import azul_records as azul
from azul_records.core.review import MoveReview
from azul_records.games import BY_NAME
from azul_records.view.frames import frames_of
from azul_records.view.reviews import chances_after_best
from azul_records.view.terminal import Stepper
from azul_records.view.tree import tree_of
from tests.games import games_of
from tests.reviews import reviewed


@pytest.mark.parametrize("name", BY_NAME)
def test_a_mistake_has_a_pause_with_arrows_and_two_scored_lines(name):
    document = reviewed(games_of(name, 1, "Ann=greedy Ben=greedy")[0], ["1.3"])
    review = document["rounds"][0]["moves"][2]["review"]
    game = azul.replay(document)
    frames = {frame.label: frame for frame in tree_of(game, with_review_lines=True)}
    pause = frames["1.3-before"]
    assert pause.position == game.at(1, 2)
    assert pause.verdict[1] == "It leaves four reds for Ben. Your floor −4, later rounds +0.5."
    assert [arrow.style for arrow in pause.arrows] == ["played", "better"]
    for branch, line in zip(frames["1.3"].branches, (review["line"], review["played_line"]), strict=True):
        assert [frame.chip.written for frame in branch.frames[:-1]] == line
        assert branch.frames[-1].kind == "scoring"
    stepper = Stepper(frames_of(game))
    stepper.press("m")
    assert "Mistake: −3.5 points, −30% to win." in stepper.screen(100, 60)


@pytest.mark.parametrize("name", BY_NAME)
def test_every_move_has_an_arrow_on_the_scene(name):
    view = BY_NAME[name].view
    game = azul.replay(games_of(name, 1, "greedy random")[0])
    for before, step in zip(game.steps, game.steps[1:], strict=False):
        if step.played:
            panels = view.lay_out(before.position).panels
            items = [(panel, item) for panel in panels for group in panel.groups for item in group.items]
            drawn = {f"{panel.outline.name}/{getattr(item, 'part', '')}" for panel, item in items}
            assert view.choice_of(before.position, step.played).parts[0] in drawn


@pytest.mark.parametrize(
    ("fields", "chances"),
    [
        ({"win_chances": [0.7, 0.3], "chance_lost": 0.2, "best_win_chances": [0.4, 0.6]}, [0.4, 0.6]),
        ({"win_chances": [0.75, 0.25], "chance_lost": 0.5}, [0.25, 0.75]),
        ({"win_chances": [0.5, 0.25, 0.25], "chance_lost": 0.5}, [None, 0.75, None]),
        ({"win_chances": [0.75, 0.25]}, [None, None]),
    ],
)
def test_the_better_lines_chances(fields, chances):
    common = {"best": "1B1", "points_lost": 4, "exact": False, "grade": "mistake", "line": [], "nodes": 1}
    assert chances_after_best(msgspec.convert(common | fields, MoveReview), 2) == chances
