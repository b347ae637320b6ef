"""What a report says, before it has a file format."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PureWindowsPath
from typing import NamedTuple

from azul_records.core.words import printable
from azul_records.reporting.sections import Chapter, Section

NO_TIPS = "No tips"
METHOD = (
    "In a chart, the thin line through a value shows where the truth is likely to lie: 19 times in 20. "
    "“Yes” needs that whole line on one side, and “No” means that the opposite holds or the gap is too small to "
    "matter. A shaded row is one that the answer is about."
)


class ShownTip(NamedTuple):
    """`worth` is a sentence, and `anchor` the id of the evidence."""

    text: str
    worth: str
    anchor: str
    evidence: Section


@dataclass(frozen=True)
class Outline:
    """`no_advice` says why there is no tip. `names` are the users' texts, which need fonts."""

    title: str
    game: str  # its title
    subject: str
    scope: Sequence[str]
    small_print: Sequence[str]
    files_left_out: Sequence[str]
    advice: Sequence[ShownTip]
    no_advice: str
    chapters: Sequence[Chapter]
    first_shown: str  # a chapter's slug
    names: Sequence[str]


def joined(main: Outline, others: Sequence[Outline]) -> Outline:
    """Returns one game's report with the chapters of other games after its own."""
    if not others:
        return main
    every = [main, *others]
    scope = [*main.scope, "The other games are kept apart, each in its own chapters."]
    return replace(
        main,
        title=f"Azul strategy report: {main.subject}".removesuffix(": "),
        no_advice=main.no_advice.replace(NO_TIPS, f"{NO_TIPS} for {main.game}", 1),
        scope=scope + [sentence for other in others for sentence in other.scope],
        small_print=[sentence for each in every for sentence in each.small_print],
        advice=[tip for each in every for tip in each.advice],
        chapters=[chapter for each in every for chapter in each.chapters],
        names=[name for each in every for name in each.names],
    )


def file_name(path: str) -> str:
    """Returns a path's last part, whichever system wrote it."""
    return printable(PureWindowsPath(path).name)
