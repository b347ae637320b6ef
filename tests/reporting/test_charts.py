import subprocess
import sys

import matplotlib.style
import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure

import azul_records as azul
from tests.games import HOSTILE_NAMES, games


@pytest.fixture(scope="module")
def tables():
    return azul.tables([{**each, "players": [HOSTILE_NAMES[2], "_b"]} for each in games(4)])


@pytest.mark.parametrize("name", azul.charts.__all__)
def test_each_chart_draws_on_the_callers_axes(tables, name):
    figure = Figure()
    options = {"player": "_b"} if name == "habits" else {}
    assert getattr(azul.charts, name)(tables, ax=(ax := figure.subplots()), **options) is ax
    figure.draw_without_rendering()
    assert ax.get_title("left") and (ax.has_data() or name in ("trend", "accuracy", "mistake_kinds"))


def test_the_floor_charts_bars_add_up_to_the_cost_of_a_game():
    tables = azul.tables(games(30, "greedy random"))
    assert tables.games.round_count.nunique() > 1
    ax = azul.charts.floor_losses(tables, ax=Figure().subplots())
    first_round = tables.rounds.floor_penalty[tables.rounds.round_number == 1].mean()
    assert sum(bars[0].get_height() for bars in ax.containers) == pytest.approx(first_round)
    assert sum(bar.get_height() for bar in ax.patches) == pytest.approx(tables.players.floor_penalty.mean())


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
