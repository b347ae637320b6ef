import pickle
import subprocess
import sys

import matplotlib.style
import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from scipy import stats

import azul_records as azul
from azul_records.reporting.catalog import figures_of
from tests.games import HOSTILE_NAMES, games
from tests.reporting.inputs import GAMES, mixed_strengths
from tests.reporting.report_page import number, page_for, questions_of


@pytest.fixture(scope="module")
def tables():
    return azul.tables([{**each, "players": [HOSTILE_NAMES[2], "_b"]} for each in games(4)])


@pytest.mark.parametrize("game", GAMES)
def test_each_chart_draws_its_figures_values_and_intervals_on_the_callers_axes(game):
    documents, player = mixed_strengths(game)
    tables = azul.tables(documents)
    measured = 0
    for name, figure in figures_of(game).items():
        if figure.mark not in ("bars", "dots"):
            continue
        options = {"player": player} if figure.needs_player else {}
        ax = Figure().subplots()
        assert getattr(azul.charts, name)(tables, ax=ax, **options) is ax and ax.get_title("left")
        frame = getattr(azul.figures, name)(tables, **options)
        frame = frame[frame.games >= figure.fewest_games]
        frame = frame[frame.estimate != 0] if figure.is_sparse else frame
        if name == "habit_costs":
            frame = frame[frame.estimate > 0]
        ends = [bar.get_x() + bar.get_width() for bar in ax.patches] + [xs[0] for xs in lines_of(ax, "dot")]
        assert sorted(ends) == pytest.approx(sorted(frame.estimate)), name
        wide = frame[frame.low < frame.high]
        assert sorted(lines_of(ax, "whisker")) == sorted(zip(wide.low, wide.high, strict=True)), name
        assert all(bar.get_x() == 0 for bar in ax.patches)
        left, right = ax.get_xlim()
        assert all(left <= low and high <= right for low, high in lines_of(ax, "whisker"))
        measured += len(wide)
    assert measured > 50


def lines_of(ax, kind):
    return [tuple(line.get_xdata()) for line in ax.lines if line.get_gid() == kind]


def test_the_lines_and_the_wall_are_drawn_to_their_values():
    documents = games(12)
    tables = azul.tables(documents)
    race = azul.charts.score_race(tables, Figure().subplots(), game=2)
    scores = [[0, 0], *(each["scores"] for each in documents[1]["rounds"]), documents[1]["result"]["scores"]]
    assert [list(line.get_ydata()) for line in race.lines] == np.transpose(scores).tolist()

    wall = azul.charts.wall_heat_map(tables, Figure().subplots())
    cells = [cell for cell in wall.patches if cell.get_gid() == "bar"]
    shades = {(round(cell.get_center()[1]) + 1, round(cell.get_center()[0]) + 1): cell.get_alpha() for cell in cells}
    filled = tables.placements.value_counts(["row", "column"]).reindex(list(shades), fill_value=0) / 24
    assert list(shades.values()) == pytest.approx(list(0.7 * filled), abs=1e-5)


def test_on_the_page_bars_dots_and_whiskers_have_the_lengths_of_their_values(tmp_path):
    documents = games(30, "lookahead greedy")
    players = azul.tables(documents).players
    questions = questions_of(page_for(documents, tmp_path, player="greedy"))

    by_game = players.groupby("game").floor_penalty.mean().astype(float)
    floor = questions["2-players-floor-losses"]
    row = floor.texts("label").index("in all") - len(floor.texts("label"))  # from the end: the marker has no whisker
    zero, end = floor.spans("bar")[row]
    scale = (end - zero) / by_game.mean()
    interval = stats.ttest_1samp(by_game, 0).confidence_interval()
    assert end - zero > 50
    assert floor.spans("whisker")[row] == pytest.approx([zero + scale * bound for bound in interval], abs=0.01)
    lengths = [(bar.end - bar.start) / scale for bar in floor.spans("bar")]
    assert lengths == pytest.approx(list(map(number, floor.texts("value"))), abs=0.051)

    margins = players.margin[players.name == "greedy"].astype(float)
    low, high = stats.ttest_1samp(margins, 0).confidence_interval()
    parts = questions["2-players-habits"]
    whisker = parts.spans("whisker")[-1]
    scale = (whisker.end - whisker.start) / (high - low)
    places = [margins.mean() + (dot - parts.dots[-1]) / scale for dot in parts.dots]
    values = [-number(text) if "worse" in text else number(text.replace("level", "0")) for text in parts.texts("value")]
    assert parts.dots[-1] == pytest.approx(sum(whisker) / 2) and places == pytest.approx(values, abs=0.051)


def test_a_figure_says_what_it_lacks(tables):
    with pytest.raises(azul.UsageError, match="about one player"):
        azul.figures.habits(tables)
    with pytest.raises(azul.UsageError, match="Azul has no figure star_rate"):
        azul.charts.star_rate(tables)
    assert azul.figures.accuracy(tables).empty
    assert "do not show it" in azul.charts.accuracy(tables, Figure().subplots()).texts[0].get_text()


def test_names_stay_text_in_a_chart(tables):
    ax = azul.charts.win_rates(tables, Figure().subplots())
    ax.figure.draw_without_rendering()
    assert {label.get_text() for label in ax.get_yticklabels()} == {HOSTILE_NAMES[2], "_b"}
    assert "_b" in azul.charts.score_race(tables, Figure().subplots()).get_legend().get_texts()[1].get_text()


def test_names_that_differ_only_at_their_ends_stay_apart():
    names = [f"the-agent-with-a-very-long-name-that-goes-on-v{number}" for number in (1, 2)]
    ax = azul.charts.ratings(azul.tables([{**each, "players": names} for each in games(4)]), Figure().subplots())
    assert sorted(label.get_text()[-2:] for label in ax.get_yticklabels()) == ["v1", "v2"]


def test_a_users_style_does_not_reach_saved_figures(tmp_path):
    def saved(folder):
        azul.report(games(1), tmp_path / "report.json", figures=tmp_path / folder)
        return (tmp_path / folder / "game-score-race.png").read_bytes()

    with matplotlib.style.context(["dark_background", {"font.size": 30, "savefig.transparent": True}]):
        dark = saved("dark")
    assert dark == saved("plain")


def test_on_a_callers_dark_figure_the_text_is_light(tables):
    with matplotlib.style.context("dark_background"):
        ax = azul.charts.floor_losses(tables, Figure().subplots())
    texts = [ax.xaxis.label, *ax.get_xticklabels(), *ax.get_legend().get_texts()]
    assert all(np.mean(to_rgb(text.get_color())) > 0.6 for text in texts)


def test_a_first_chart_leaves_a_notebooks_backend_as_it_set_itself_up(tmp_path):
    """A notebook's backend turns interactive mode on when it is loaded, at the first figure."""
    (tmp_path / "notebook.py").write_text(
        "import matplotlib\nfrom matplotlib.backends.backend_agg import FigureCanvas\nmatplotlib.interactive(True)\n"
    )
    script = (
        "import matplotlib, azul_records as azul\n"
        "matplotlib.rcParams['backend'] = 'module://notebook'\n"
        "azul.charts.score_race(azul.tables(azul.simulate(['greedy', 'greedy'], 1).records))\n"
        "print(matplotlib.is_interactive())\n"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True) == "True\n"


def test_charts_in_a_grid_keep_their_titles_and_legends_to_their_own_cells(tables):
    figure = Figure((13, 4), layout="constrained")
    axes = figure.subplots(1, 3)
    for ax, chart in zip(
        axes, (azul.charts.floor_losses, azul.charts.point_sources, azul.charts.bonus_rates), strict=True
    ):
        pickle.loads(pickle.dumps(chart))(tables, ax)
    figure.draw_without_rendering()
    edges = [edge for ax in axes for edge in ax.get_tightbbox().intervalx]
    assert [0, *edges, figure.bbox.width] == sorted([0, *edges, figure.bbox.width])


def test_a_users_own_figure_lines_up_columns_of_different_tables():
    tables = azul.tables([{**each, "event": f"night {place % 2}"} for place, each in enumerate(games(8))])
    sample = azul.figures.sample(tables)
    moves = tables.moves.merge(tables.players[["game", "player", "name"]]).merge(tables.games[["game", "event"]])
    for by in (sample.players["name"].sort_values(), sample.games["event"]):
        found = azul.figures.mean(sample.moves["taken"], by=by).estimate
        assert found.to_dict() == pytest.approx(moves.groupby(by.name).taken.mean().to_dict(), abs=1e-6)
    with pytest.raises(azul.UsageError, match="other rows"):
        azul.figures.mean(sample.moves["taken"].sort_values(), by=sample.moves["round"])
    with pytest.raises(azul.UsageError, match="must be a column of"):
        azul.figures.mean(tables.moves["taken"])
