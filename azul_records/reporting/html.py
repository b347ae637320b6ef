"""The report as one HTML file."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Sequence

from jinja2 import Environment, PackageLoader

from azul_records.referee.replay import judge
from azul_records.reporting.outline import METHOD, Outline
from azul_records.view.page import viewer_html


def html_report(outline: Outline, charts: Sequence[bytes]) -> bytes:
    """`charts` are the SVG images of the sections that have one, in order."""
    environment = Environment(
        loader=PackageLoader("azul_records.reporting"), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    sections = [section for chapter in outline.chapters for section in chapter.sections if section.chart]
    images = {id(section): b64encode(chart).decode() for section, chart in zip(sections, charts, strict=True)}
    replays = [viewer_html([judge(story.game.record)]) if story.game.record else None for story in outline.stories]
    page = environment.get_template("report.html").render(
        report=outline, method=METHOD, image_of=lambda section: images.get(id(section)), replays=replays
    )
    return page.encode()
