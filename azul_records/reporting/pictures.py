"""A chart as a picture: a file's bytes, or SVG for a page."""

from __future__ import annotations

import io
import re
import textwrap
from collections.abc import Sequence
from xml.etree import ElementTree

from matplotlib.figure import Figure

from azul_records.core.words import MAKERS_MARK
from azul_records.reporting import drawing, style
from azul_records.reporting.plot import Plot

# In points. The page's is such that its text has 12 pixels on a screen of 320.
WIDTH = 400
_WIDTH_ON_PAGE = 206
_MARKS = ("bar", "dot", "whisker", "value", "label")
_VARIABLES = dict(zip(style.LIGHT[:4], ("ink", "muted", "rule", "wash"), strict=True))
_VARIABLES |= {color: f"s{number}" for number, color in enumerate(style.LIGHT.series, 1)}


def _figure(plot: Plot, width: float, title: str = "", cited: Sequence[str] = ()) -> Figure:
    """The margins are worked out from the texts' lengths, which is several times quicker than measuring them."""
    layout = drawing.Layout(plot, width)
    lines = textwrap.wrap(title, int(width / drawing.LETTER) - 2)
    height = layout.bottom + layout.height + layout.top + (drawing.LINE + 2) * len(lines)
    figure = Figure((width / 72, height / 72))
    inner_width = width - layout.left - layout.right
    ax = figure.add_axes((layout.left / width, layout.bottom / height, inner_width / width, layout.height / height))
    drawing.draw(plot, ax, layout, cited)
    figure.text(3 / width, 1 - 2 / height, "\n".join(lines), color=style.LIGHT.muted, va="top")
    return figure


def picture(plot: Plot, title: str, names: Sequence[str], format: str, cited: Sequence[str] = ()) -> bytes:
    """Returns a chart as "png" or "svg". `names` are the texts that need fonts."""
    image = io.BytesIO()
    metadata = {"Date": None, "Creator": MAKERS_MARK} if format == "svg" else {"Software": MAKERS_MARK}
    with style.styled(names):
        _figure(plot, WIDTH, title, cited).savefig(image, format=format, dpi=200, metadata=metadata)
    if format == "svg":  # a reader without the font gets a like one, not the browser's serif
        return image.getvalue().replace(b"'DejaVu Sans'", b"'DejaVu Sans', Verdana, sans-serif")
    return image.getvalue()


def inline_svg(plot: Plot, cited: Sequence[str], key: str) -> str:
    """Returns a chart that takes its font and colors from the page. `key` sets its ids apart from other charts'."""
    image = io.StringIO()
    with style.styled():
        _figure(plot, _WIDTH_ON_PAGE, cited=cited).savefig(image, format="svg", transparent=True)
    svg = ElementTree.fromstring(image.getvalue())
    svg.attrib = {"viewBox": svg.attrib["viewBox"], "role": "img", "aria-label": plot.measure}
    for parent in svg.iter():
        parent.tag = parent.tag.partition("}")[2]
        parent[:] = [child for child in parent if not child.tag.endswith(("}metadata", "}style", "}clipPath"))]
        parent.attrib = dict(_on_page(parent.tag, name, value, key) for name, value in parent.attrib.items())
        parent.attrib.pop("", None)
        parent.tail = None
    return ElementTree.tostring(svg, "unicode")


def _on_page(tag: str, name: str, value: str, key: str) -> tuple[str, str]:
    """Returns an attribute as the page has it. One that it does without has no name."""
    if name == "style":
        value = re.sub(r"font-family: [^;]*;?", "", value)
        return name, re.sub(r"#\w{6}", lambda color: _variable(color[0]), value)
    if name.endswith("href"):
        return "href", f"{value}-{key}"
    if name == "id" and tag == "path":  # a marker, which is drawn by reference
        return name, f"{value}-{key}"
    if name == "id" and value in _MARKS:
        return "class", value
    return ("", "") if name in ("id", "clip-path") else (name, value)


def _variable(color: str) -> str:
    return f"var(--{_VARIABLES[color]})" if color in _VARIABLES else color
