"""The JSON's numbers against a count that shares no code with them."""

import json

import pandas as pd
import pytest
from scipy import stats

import azul_records as azul
from tests.reporting import recount_cases as cases
from tests.reporting.recount_cases import differences, games_in, recounted
from tests.reporting.recount_ids import figures_with_ids, id_of
from tests.reporting.recount_reviews import KINDS


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    reports = {}

    def of(case):
        if case not in reports:
            path = tmp_path_factory.mktemp("findings") / "report.json"
            azul.report(case.tables, path, **case.options)
            reports[case] = json.loads(path.read_bytes())
        return reports[case]

    return of


def rests_on_one_game(case, figure, row):
    return getattr(azul.figures, figure)(case.tables, **case.options).games[row] == 1


def recounted_findings(case, reported):
    """A row that rests on one game has no interval, and so is no finding."""
    found = {
        name: value
        for figure in figures_with_ids(case)
        for row, value in recounted(case, figure).items()
        if (name := id_of(case, figure, row)) and (name in reported or not rests_on_one_game(case, figure, row))
    }
    if case.player:
        seats = games_in(case).seats
        found["player-win-rate"] = recounted(case, "win_rates")[case.player]
        found["player-margin"] = seats.margin[seats.name == case.player].mean()
    return found


@pytest.mark.parametrize("case", cases.CASES, ids=str)
def test_the_findings_are_the_recounted_ones_and_no_others(case, report):
    reported = {finding["id"]: finding["estimate"] for finding in report(case)["findings"]}
    assert differences(reported, recounted_findings(case, reported)) == {}


@pytest.mark.parametrize("case", [cases.TWO, cases.TWO_AS_QUICK, cases.THREE, cases.PAVILION], ids=str)
def test_each_players_rating_win_rate_and_score(case, report):
    def reported(field):
        return {player["name"]: player[field]["estimate"] for player in report(case)["players"]}

    scores = games_in(case).of_everyone.seats.groupby("name").score.mean().to_dict()
    assert reported("rating") == pytest.approx(recounted(case, "ratings"), abs=0.051)
    assert reported("win_rate") == pytest.approx(recounted(case, "win_rates"), abs=1e-5)
    assert reported("score") == pytest.approx(scores, abs=1e-5)


def test_each_periods_loss_and_mistakes(report):
    case = cases.REVIEWED_AS_QUICK
    periods = {f"{period['first']} to {period['last']}": period for period in report(case)["periods"]}
    losses = {label: period["loss"]["estimate"] for label, period in periods.items()}
    kinds = {
        (KINDS[kind], label): lost["estimate"]
        for label, period in periods.items()
        for kind, lost in period["kinds"].items()
    }
    assert losses == pytest.approx(recounted(case, "accuracy_over_time"), abs=1e-5)
    assert kinds == pytest.approx(recounted(case, "mistakes_over_time"), abs=1e-5)


def test_the_intervals_of_a_mean_and_of_a_rate_are_the_textbooks(report):
    reported = pd.DataFrame(report(cases.TWO)["findings"]).set_index("id")
    scores = games_in(cases.TWO).seats.groupby("game").score.mean()
    assert reported.loc["score", ["low", "high"]].tolist() == pytest.approx(
        stats.ttest_1samp(scores, 0).confidence_interval(), abs=1e-5
    )
    flips = reported.loc["bonus-flip-rate"]
    # The games are worth one trial fewer than their number, since the variance is estimated.
    wilson = stats.binomtest(round(flips.estimate * len(scores)), len(scores)).proportion_ci(method="wilson")
    assert [flips.low, flips.high] == pytest.approx(wilson, abs=0.005)
