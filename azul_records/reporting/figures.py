"""A section's chart as an image."""

from __future__ import annotations

import io
from collections.abc import Sequence

from matplotlib.figure import Figure

from azul_records.charts import style
from azul_records.reporting.sections import Section


def chart_size(section: Section) -> tuple[float, float]:
    return style.SIZE[0], section.chart_height or style.SIZE[1]


def render(section: Section, names: Sequence[str], format: str, title: str = "") -> bytes:
    assert section.chart
    with style.styled(names):
        width, height = chart_size(section)
        figure, image = Figure((width, height + 0.3 * bool(title))), io.BytesIO()
        section.chart(section.subject, ax := figure.subplots())
        ax.set_title(title)
        figure.tight_layout(pad=0.6)
        figure.set_layout_engine(None)  # or saving would lay it out again
        figure.savefig(
            image, format=format, dpi=160, metadata={"Date": None, "Creator": None} if format == "svg" else None
        )
    if format == "svg":  # a reader without the font gets a like one, not the browser's serif
        return image.getvalue().replace(b"'DejaVu Sans'", b"'DejaVu Sans', Verdana, sans-serif")
    return image.getvalue()
