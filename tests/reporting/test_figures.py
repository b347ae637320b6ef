"""Every row of every figure against a count that shares no code with it."""

import pytest

import azul_records as azul
from azul_records.reporting.catalog import figures_of
from tests.reporting import recount_cases as cases
from tests.reporting.inputs import GAMES
from tests.reporting.recount_cases import RECOUNTS, differences, recounted

OF_REVIEWS = [
    *("accuracy", "mistake_kinds", "mistake_causes", "habit_costs", "luck"),
    *("accuracy_over_time", "mistakes_over_time", "habit_costs_over_time"),
]
OF_A_PLAYER = ["against_same_opponents", "head_to_head", "habits", "against_each_rival", "wins_over_time"]


def all_but(game, *names):
    return [name for name in figures_of(game) if name not in {*OF_REVIEWS, *OF_A_PLAYER, *names}]


# Each figure is called once for each game, and again where a case may change it. `test_findings` has all the cases.
CHECKED = {
    cases.TWO: all_but("classic", "against_the_best", "choices_by_player"),
    cases.TWO_AS_QUICK: [*OF_A_PLAYER, "against_the_best", "choices_by_player", "ratings", "point_sources"],
    cases.REVIEWED_AS_QUICK: OF_REVIEWS,
    cases.THREE: ["mistake_kinds", "early_finish"],
    cases.THREE_VERSUS: ["head_to_head", "against_each_rival", "wins_over_time", "mistakes_over_time"],
    cases.FOUR: ["ratings", "point_sources", "lead_safety", "bonus_flips", "floor_losses", "bonus_rates"],
    cases.GRAY_AS_JAN: ["head_to_head", "floor_causes", "floor_losses", "wall_heat_map"],
    cases.PAVILION: [*all_but("pavilion"), "against_each_rival"],
    cases.PAVILION_AS_BO: OF_A_PLAYER,
    cases.DUEL: all_but("duel"),
    cases.DUEL_VERSUS: [*OF_A_PLAYER, *OF_REVIEWS],
    cases.SINTRA: all_but("sintra"),
    cases.SINTRA_AS_ADA: OF_A_PLAYER,
    cases.CAUSES_AS_ADA: OF_REVIEWS,
    cases.GARDEN: all_but("garden"),
    cases.GARDEN_AS_ADA: OF_A_PLAYER,
}
PAIRS = [(case, figure) for case, figures in CHECKED.items() for figure in figures]


@pytest.mark.parametrize(("case", "figure"), PAIRS, ids=str)
def test_a_figure_equals_its_recount(case, figure):
    estimates = getattr(azul.figures, figure)(case.tables, **case.options).estimate.to_dict()
    assert differences(estimates, recounted(case, figure), 0.051 if figure == "ratings" else 1e-5) == {}


def test_every_figure_has_a_recount_and_every_recount_a_figure():
    assert {figure for game in GAMES for figure in figures_of(game)} == set(RECOUNTS)


@pytest.mark.parametrize("game", GAMES)
def test_every_figure_is_checked_where_it_has_rows(game):
    with_rows = {figure for case, figure in PAIRS if case.game == game and recounted(case, figure)}
    assert with_rows - set(OF_REVIEWS) == set(figures_of(game)) - set(OF_REVIEWS)


def test_every_figure_of_reviews_is_checked_where_it_has_rows():
    assert {figure for case, figure in PAIRS if recounted(case, figure)} >= set(OF_REVIEWS)


@pytest.mark.parametrize("case", [cases.FOUR, cases.PAVILION, cases.DUEL, cases.SINTRA, cases.GARDEN], ids=str)
def test_a_score_race_has_the_scores_that_the_record_claims(case):
    document = case.documents()[1]
    race = azul.figures.score_race(case.tables, game=2)
    claimed = [*(round_["scores"] for round_ in document["rounds"]), document["result"]["scores"]]
    assert list(race.columns) == document["players"]
    assert race.drop("start").to_numpy().tolist() == claimed
