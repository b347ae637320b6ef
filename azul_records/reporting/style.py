"""One style for every chart, whatever the user's own is."""

from __future__ import annotations

import threading
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import matplotlib
import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba

from azul_records.view.fonts import characters_of, fonts_for
from azul_records.view.palette import INK, MUTED, RULE, TEAL, TILE_COLORS

SIZE = (7.2, 3.1)
FONT_SIZE = 9
_SETTINGS: dict[Any, Any] = {
    "font.size": FONT_SIZE,
    "text.parse_math": False,  # a name such as $x$ stays text
    "svg.fonttype": "none",
    "svg.hashsalt": "azul-records",
}
_STYLING = threading.RLock()  # matplotlib's settings are global, so threads take turns


class Theme(NamedTuple):
    ink: str
    muted: str
    rule: str
    series: tuple[str, ...]


LIGHT = Theme(INK, MUTED, RULE, (TILE_COLORS["B"], "#d39a10", TILE_COLORS["R"], TEAL, TILE_COLORS["K"]))
DARK = Theme("#ece9e1", "#a9adb6", "#3b424f", ("#6ea4e6", "#eab126", "#ec7565", "#6cc8ce", "#c9ccd3"))


def theme_for(ax: Axes) -> Theme:
    """Returns the colors that can be read on the figure behind these Axes."""
    red, green, blue, alpha = to_rgba(ax.figure.get_facecolor())
    is_dark = alpha > 0.5 and 0.3 * red + 0.6 * green + 0.1 * blue < 0.5
    return DARK if is_dark else LIGHT


@contextmanager
def styled(texts: Iterable[str] = ()) -> Iterator[None]:
    """Matplotlib's defaults with our settings, and fonts for these texts. Make no pyplot figure within it.

    Pyplot chooses its backend at the first figure, and leaving this context would undo what that sets.
    """
    settings = {**_SETTINGS, "font.family": fonts_for(characters_of(texts))[0]}
    with _STYLING, matplotlib.style.context(["default", settings]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the report says so once, in its own words
        yield


def dress(ax: Axes, theme: Theme) -> None:
    """Give drawn Axes the style. They may have been made under another."""
    families = list(matplotlib.rcParams["font.family"])
    ax.set_facecolor("none")
    ax.set_axisbelow(True)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[:].set_color(theme.muted)
    ax.tick_params(color=theme.muted, labelcolor=theme.ink, labelsize=FONT_SIZE, grid_color=theme.rule)
    for text in (*ax.get_xticklabels(), *ax.get_yticklabels()):
        text.set(parse_math=False, usetex=False, fontfamily=families)
    for label in (ax.xaxis.label, ax.yaxis.label):
        label.set(parse_math=False, usetex=False, fontfamily=families, color=theme.muted, fontsize=FONT_SIZE)
