"""The report as one HTML file."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from azul_records.core.game import judge
from azul_records.reporting.outline import METHOD, Outline
from azul_records.reporting.pictures import inline_svg
from azul_records.reporting.recipes import Recipes
from azul_records.reporting.sections import Replay
from azul_records.reporting.style import DARK, LIGHT
from azul_records.reporting.value_tables import table_of, tables_of
from azul_records.view.page import viewer_html


def _viewer(replays: Sequence[Replay]) -> Markup:
    """Returns the viewer, for an attribute in single quotes.

    Escaping its many double quotes would add half to its size.
    """
    page = viewer_html([judge(replay.record) for replay in replays], [replay.step for replay in replays])
    return Markup(escape(page, quote=False).replace("'", "&#39;"))


def html_report(outline: Outline, recipes: Recipes) -> bytes:
    """Returns the page. It has no script of its own, and needs no other file."""
    loader = PackageLoader("azul_records.reporting")
    environment = Environment(
        loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined
    )
    environment.globals.update(svg=inline_svg, recipes=recipes, table_of=table_of, tables_of=tables_of, viewer=_viewer)
    return (
        environment.get_template("report.html").render(report=outline, method=METHOD, light=LIGHT, dark=DARK).encode()
    )
