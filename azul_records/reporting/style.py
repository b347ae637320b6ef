"""One style for every chart, whatever the user's own is."""

from __future__ import annotations

import threading
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.transforms import ScaledTranslation, Transform

from azul_records.view.fonts import characters_of, fonts_for
from azul_records.view.palette import INK, MUTED, RULE

FONT_SIZE = 9
_SETTINGS: dict[Any, Any] = {
    "font.size": FONT_SIZE,
    "text.parse_math": False,  # a name such as $x$ stays text
    "svg.fonttype": "none",
    "svg.hashsalt": "azul-records",
}
_STYLING = threading.RLock()  # matplotlib's settings are global, so threads take turns


class Theme(NamedTuple):
    """`wash` is behind a row that an answer is about."""

    ink: str
    muted: str
    rule: str
    wash: str
    series: tuple[str, ...]

    def color(self, series: int) -> str:
        return self.series[series % len(self.series)]


# Each is light enough, or dark enough, for a whisker to show on it.
LIGHT = Theme(INK, MUTED, RULE, "#edf2f9", ("#5b93d3", "#dfa521", "#d6604f", "#3c9ca4", "#9a86c4"))
DARK = Theme("#ece9e1", "#a9adb6", "#3b424f", "#2a3545", ("#477fc2", "#b88714", "#cf5b4b", "#33888f", "#806bb0"))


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


def moved(ax: Axes, transform: Transform, *, left: float) -> Transform:
    """Returns a transform that ends so many points further left."""
    return transform + ScaledTranslation(-left / 72, 0, ax.figure.dpi_scale_trans)
