"""Intervals cover the truth, planted effects are found, and spurious ones are not."""

from random import Random

import msgspec
import numpy as np
import pyarrow as pa
import pytest

import azul_records as azul
from azul_records.batch.chunk_tables import OnTables
from azul_records.batch.chunks import Loaded
from azul_records.batch.selection import EVERYTHING
from azul_records.batch.table_sources import keep_tables
from azul_records.games.classic.notation.record import ClassicRecord
from azul_records.games.classic.stats.chunk_sums import chunk_sums_of
from azul_records.games.classic.stats.summary import Summary
from azul_records.reporting.reporter import Focus
from azul_records.reporting.sections import Verdict
from azul_records.reporting.standings import ratings_sections
from azul_records.stats.ratings import ELO, bradley_terry
from azul_records.stats.strata import Strata
from azul_records.tabulation.frames import from_frames
from benchmarks import corpus
from tests.games import games

NOBODY = Focus()


def group_of(tables, focus=NOBODY):
    summary = Summary(focus)
    summary.add(chunk_sums_of(tables, focus))
    return summary.groups[0]


def arrow_tables(records):
    loaded = Loaded(records, [(None, 1, len(records))], [], [], 1)
    return OnTables(keep_tables, EVERYTHING, (), False)(loaded)[0]["classic"].tables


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
    truth = group_of(arrow_tables(equals))
    samples = [group_of(arrow_tables(equals[start : start + 80]), Focus("a")) for start in range(0, len(equals), 80)]
    names = (
        "turn-win-rate",
        "bonus-flip-rate",
        "floor-cost",
        "move-points",
        "floor-point-margin",
        "marker-net",
        "middle-tile-margin",
        "leader-win-rate",
    )
    trials = {name: [(sample.one(name), truth.one(name).value) for sample in samples] for name in names}
    trials["rating"] = [
        (next(entry.rating for entry in sample.standings if entry.name == "a"), 0) for sample in samples
    ]
    trials["score difference"] = [(sample.differences().score, 0) for sample in samples]
    covered = {
        name: np.mean([found.low <= value <= found.high for found, value in pairs]) for name, pairs in trials.items()
    }
    assert min(covered.values()) >= 0.90 and 0.935 <= np.mean(list(covered.values())) <= 0.965, covered


@pytest.mark.parametrize("name", ["early-row-behind", "early-row-ahead"])
def test_a_change_in_win_rate_is_never_certain_from_a_few_like_games(equals, name):
    truth = group_of(arrow_tables(equals)).one(name).value
    samples = [group_of(arrow_tables(equals[start : start + 40])).one(name) for start in range(0, 6000, 40)]
    stated = [found for found in samples if found.has_interval]
    assert len(stated) > 50 and all(-1 <= found.low < found.high <= 1 for found in stated)
    assert np.mean([found.low <= truth <= found.high for found in stated]) >= 0.95


def test_the_luckiest_of_many_equals_is_not_called_the_strongest(equals):
    random, names = Random(1), [f"bot {number}" for number in range(100)]
    group = group_of(
        arrow_tables([msgspec.structs.replace(record, players=random.sample(names, 2)) for record in equals[:3000]])
    )
    assert group.standings[0].rating.differs_from(0) and ratings_sections(group)[0].answer.verdict is Verdict.TOO_FEW


def with_scores(tables, change):
    players = tables["players"]
    scores = pa.array(change(players["score"].to_numpy(), players["turn_order"].to_numpy()), pa.int32())
    return {**tables, "players": players.set_column(players.schema.get_field_index("score"), "score", scores)}


def test_a_planted_effect_is_recovered(equals):
    tables = arrow_tables(equals[:3000])
    base, planted = (
        group_of(each).one("opener-margin")
        for each in (tables, with_scores(tables, lambda score, turn: score + 4 * (turn == 1)))
    )
    assert planted.value - base.value == pytest.approx(4) and planted.differs_from(base.value)


def test_mixing_strong_and_weak_bots_makes_no_effect():
    """The strong bot opens nine games in ten, so opening looks decisive until pairings are compared."""
    played = games(400, "greedy random")
    group = group_of(
        from_frames(
            azul.tables([game for number, game in enumerate(played) if number % 2 == 0 or number % 20 == 1])
        ).tables
    )
    assert group.one("turn-win-rate").low > 0.8
    assert group.one("opener-margin").has_interval and not group.one("opener-margin").differs_from(0)


def test_differences_add_up_to_the_within_stratum_sums():
    generator = np.random.default_rng(0)
    keys, values, strata = generator.integers(0, 7, 500), generator.normal(size=(500, 2)), Strata(10)
    changes = np.concatenate([strata.differences(keys[at : at + 64], values[at : at + 64]) for at in range(0, 500, 64)])
    centered = values - np.array([values[keys == key].mean(axis=0) for key in keys])
    assert changes.T @ changes == pytest.approx(centered.T @ centered)


def test_ratings_match_the_odds_and_keep_pools_apart():
    ratings, _, pools = bradley_terry(4, {(0, 1): 7500, (1, 0): 2500, (2, 3): 1, (3, 2): 1}, 2)
    assert ratings[0] - ratings[1] == pytest.approx(ELO * np.log(3), abs=0.5) and list(pools) == [0, 0, 1, 1]
