"""The report's figures against a count that shares no code with them."""

import gzip
import json

import pandas as pd
import pytest
from scipy import stats

import azul_records as azul
from tests.games import EXAMPLES, games, without_deals
from tests.reporting.recount import Recount


@pytest.fixture(scope="module")
def tables():
    """Two, three and four players with reviews, and gray walls with some games that lack their deals."""
    with gzip.open(EXAMPLES / "corpus.jsonl.gz") as file:
        corpus = [json.loads(line) for number, line in enumerate(file) if b'"review"' in line or number % 11 == 0]
    gray = games(40, "quick=lookahead greedy", wall="gray")
    return azul.tables([*corpus, *gray[:30], *map(without_deals, gray[30:])])


def findings(tables, tmp_path, **options):
    azul.report(tables, tmp_path / "report.json", **options)
    return pd.DataFrame(json.loads((tmp_path / "report.json").read_bytes())["findings"]).set_index("id")


def assert_same(reported, recounted):
    known = {name: float(value) for name, value in recounted.items() if pd.notna(value)}
    assert reported.estimate.to_dict() == pytest.approx(known, abs=2e-5)


def test_every_finding_of_a_report_on_everyone(tables, tmp_path):
    reported = findings(tables, tmp_path).groupby(["player_count", "wall"])
    assert reported.ngroups == 4
    for key, alike in tables.games.groupby(["player_count", "wall"], observed=True):
        recount = Recount(tables, alike)
        assert_same(reported.get_group(key), recount.of_the_games() | recount.side(list(recount.seats.name)))


def test_every_finding_of_a_report_on_one_player(tables, tmp_path):
    reported = findings(tables, tmp_path, player="quick").groupby(["player_count", "wall"])
    own_games = tables.players.game[tables.players.name == "quick"]
    for key, alike in tables.games.groupby(["player_count", "wall"], observed=True):
        recount = Recount(tables, alike[alike.game.isin(own_games)])
        everyone = Recount(tables, alike)
        has_others_against_same_opponents = everyone.line_ups().nunique() > 1
        parts = everyone.against_same_opponents if has_others_against_same_opponents else recount.head_to_head
        assert_same(reported.get_group(key), recount.of_the_games() | recount.of_player("quick") | parts("quick"))


def test_the_intervals_of_a_mean_and_of_a_rate_are_the_textbooks(tables, tmp_path):
    reported = findings(tables, tmp_path, player_count=4)
    rounds = tables.games.query("player_count == 4").game
    scores = tables.players[tables.players.game.isin(rounds)].groupby("game").score.mean()
    assert reported.loc["score", ["low", "high"]].tolist() == pytest.approx(
        stats.ttest_1samp(scores, 0).confidence_interval(), abs=1e-5
    )
    flips = reported.loc["bonus-flip-rate"]
    # The games are worth one trial fewer than their number, since the variance is estimated.
    wilson = stats.binomtest(round(flips.estimate * len(scores)), len(scores)).proportion_ci(method="wilson")
    assert [flips.low, flips.high] == pytest.approx(wilson, abs=0.005)
