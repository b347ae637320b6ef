"""Intervals cover the truth, planted effects are found, and spurious ones are not."""

from random import Random

import msgspec
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import azul_records as azul
from azul_records.batch.chunk_tables import OnTables
from azul_records.batch.chunks import Loaded
from azul_records.batch.selection import EVERYTHING
from azul_records.batch.table_sources import keep_tables
from azul_records.games.classic.notation.record import ClassicRecord
from azul_records.reporting.catalog import figures_of
from azul_records.reporting.json_report import findings_of
from azul_records.reporting.pieces import Sorter
from azul_records.reporting.questions.standings import strongest
from azul_records.reporting.sample import Focus
from azul_records.reporting.sections import Verdict
from azul_records.reporting.summary import Summary
from azul_records.stats.estimates import change_in_rate
from azul_records.stats.ratings import ELO, bradley_terry
from azul_records.stats.slopes import slope
from azul_records.tabulation.frames import from_frames
from benchmarks import corpus
from tests.games import games

NOBODY = Focus()
FIGURES = (
    "turn_order", "opener_margin", "bonus_flips", "floor_causes", "points_per_move", "floor_margin", "marker_value",
    "middle_columns", "leader_wins", "head_to_head",
)  # fmt: skip


def group_of(chunk, focus=NOBODY):
    summary = Summary("classic", focus)
    summary.add(Sorter(chunk, focus).piece([figures_of("classic")[name] for name in FIGURES]))
    return summary.groups[0]


def tabled(records):
    loaded = Loaded(records, [(None, 1, len(records))], [], [], 1)
    return OnTables(keep_tables, EVERYTHING, (), False)(loaded)[0]["classic"]


def excludes(estimate, value):
    return not estimate.low <= value <= estimate.high


@pytest.fixture(scope="module")
def equals():
    """Games between identical bots, under two names seated at random."""

    random = Random(0)
    return [
        msgspec.convert({**game, "players": random.sample(["a", "b"], 2)}, ClassicRecord)
        for game in corpus.games(16_000)
    ]


@pytest.fixture(autouse=True)
def compiled(monkeypatch):
    monkeypatch.setenv("AZUL_RECORDS_REPLAY", "compiled")


def test_between_identical_bots_intervals_cover_the_truth_95_percent_of_the_time(equals):
    truth = findings_of(group_of(tabled(equals)))
    groups = [group_of(tabled(equals[start : start + 160]), Focus("a")) for start in range(0, len(equals), 160)]
    samples = list(map(findings_of, groups))
    names = (
        "opener-win-rate",
        "bonus-flip-rate",
        "floor-cost",
        "move-points",
        "floor-point-margin",
        "marker-net",
        "middle-tile-margin",
        "leader-win-rate-round-3",
    )
    trials = {name: [(sample[name], truth[name].value) for sample in samples] for name in names}
    trials["rating"] = [(group.own_standing.rating, 0) for group in groups]
    trials["score difference"] = [(sample["player-score-difference"], 0) for sample in samples]
    covered = {name: np.mean([not excludes(*pair) for pair in pairs]) for name, pairs in trials.items()}
    assert min(covered.values()) >= 0.89 and 0.935 <= np.mean(list(covered.values())) <= 0.965, covered


def test_a_change_in_win_rate_is_never_certain_from_a_few_like_games():
    """Ending a game wins 80 in 100 here, and going on 95."""
    generator = np.random.default_rng(0)
    seats = pd.RangeIndex(0, 48, 4)
    ended = pd.Series([True, False] * 6, seats, name="ended")
    found = []
    for _ in range(100):
        won = pd.Series(generator.random(12) < np.where(ended, 0.8, 0.95), seats)
        found.append(slope(won, on=ended, within=pd.Series(0, seats), kind=change_in_rate).estimates())
    found = pd.concat(found)
    assert (found.low < found.high).all() and ((found.low <= -0.15) & (found.high >= -0.15)).mean() >= 0.95


def test_the_luckiest_of_many_equals_is_not_called_the_strongest(equals):
    random = Random(1)
    names = [f"bot {number}" for number in range(100)]
    group = group_of(tabled([msgspec.structs.replace(each, players=random.sample(names, 2)) for each in equals[:3000]]))
    assert excludes(group.results.standings[0].rating, 0)
    assert strongest(group)[0].answer.verdict is Verdict.CLOSE


def test_a_planted_effect_is_recovered(equals):
    chunk = tabled(equals[:3000])
    players = chunk.tables["players"]
    scores = players["score"].to_numpy() + 4 * (players["turn_order"].to_numpy() == 1)
    players = players.set_column(players.schema.get_field_index("score"), "score", pa.array(scores, pa.int32()))
    base = findings_of(group_of(chunk))["opener-margin"]
    planted = findings_of(group_of(chunk._replace(tables={**chunk.tables, "players": players})))["opener-margin"]
    assert planted.value - base.value == pytest.approx(4) and excludes(planted, base.value)


def test_mixing_strong_and_weak_bots_makes_no_effect():
    """The strong bot opens nine games in ten, so opening looks decisive until pairings are compared."""
    played = [game for number, game in enumerate(games(400, "greedy random")) if number % 2 == 0 or number % 20 == 1]
    found = findings_of(group_of(from_frames(azul.tables(played))))
    assert found["opener-win-rate"].low > 0.8
    assert not excludes(found["opener-margin"], 0)


def test_a_slope_over_pieces_is_that_of_a_regression_with_a_level_for_each_kind():
    generator = np.random.default_rng(0)
    rows = pd.DataFrame(generator.normal(size=(500, 2)), range(0, 2000, 4), ["trait", "outcome"])
    rows["kind"] = generator.integers(0, 7, 500)
    rows.iloc[::9, 1] = np.nan
    pieces = [rows.iloc[start : start + 64] for start in range(0, 500, 64)]
    first, *later = (slope(piece.outcome, on=piece.trait, within=piece.kind) for piece in pieces)
    rows = rows.dropna()
    design = np.column_stack([rows.trait, pd.get_dummies(rows.kind)])
    fitted = np.linalg.lstsq(design.astype(float), rows.outcome)[0][0]
    assert sum(later, first).estimates().estimate["trait"] == pytest.approx(fitted, abs=1e-6)


def test_ratings_match_the_odds_and_keep_pools_apart():
    ratings, _, pools = bradley_terry(4, {(0, 1): 7500, (1, 0): 2500, (2, 3): 1, (3, 2): 1}, 2)
    assert ratings[0] - ratings[1] == pytest.approx(ELO * np.log(3), abs=0.5) and list(pools) == [0, 0, 1, 1]
