"""What a report says, before it has a file format."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PureWindowsPath
from typing import NamedTuple

from azul_records.batch.selection import Census
from azul_records.core.words import counted, listed, printable
from azul_records.reporting.sections import Chapter, Section

_MOST_FILES = 50
METHOD = (
    "In a chart, the thin line through a value shows where the truth is likely to lie: 19 times in 20. "
    "“Yes” needs that whole line on one side, and “No” means that the opposite holds or the gap is too small to matter."
)


class ShownTip(NamedTuple):
    """`worth` and `games` complete "Worth ..., with ..."."""

    text: str
    worth: str
    games: str
    evidence: Section


@dataclass(frozen=True)
class Outline:
    """`no_advice` says why there is no tip. `names` are the users' texts, which need fonts."""

    title: str
    scope: Sequence[str]
    small_print: Sequence[str]
    files_left_out: Sequence[str]
    advice: Sequence[ShownTip]
    no_advice: str
    chapters: Sequence[Chapter]
    first_shown: str  # a chapter's slug
    names: Sequence[str]

    def anchor_of(self, advice: ShownTip) -> str:
        """Returns the id of a tip's evidence."""
        chapter = next(each for each in self.chapters if any(found is advice.evidence for found in each.sections))
        return f"{chapter.slug}-{advice.evidence.name}"


def joined(main: Outline, others: Sequence[Outline]) -> Outline:
    """Returns one game's report with the chapters of other games after its own."""
    if not others:
        return main
    scope = [*main.scope, "The other games are kept apart, each in its own chapters."]
    scope += [sentence for other in others for sentence in other.scope]
    chapters = [chapter for each in (main, *others) for chapter in each.chapters]
    names = [name for each in (main, *others) for name in each.names]
    small_print = [sentence for each in (main, *others) for sentence in each.small_print]
    return replace(
        main, title="Azul strategy report", scope=scope, small_print=small_print, chapters=chapters, names=names
    )


def file_name(path: str) -> str:
    """Returns a path's last part, whichever system wrote it."""
    return printable(PureWindowsPath(path).name)


def files_left_out(census: Census) -> list[str]:
    """Returns a line for each file that was skipped, or that has games with a fault."""
    reasons = defaultdict(list)
    for (path, status), count in census.faults.items():
        reasons[path].append(counted(count, f"{status} game"))
    lines = [f"{file_name(path)}: {listed(found)}" for path, found in reasons.items()]
    lines += [f"{file_name(path)}: not a game record of a known format" for path in census.skipped]
    if len(lines) > _MOST_FILES:
        return [*lines[:_MOST_FILES], "There are more; the validate command lists them all."]
    return lines


def about_left_out(census: Census, told_apart: str = "") -> list[str]:
    """Returns the sentences on games that were not used, but for one reason that has a sentence of its own."""
    missed = +census.left_out - Counter(filtered=census.of_other_players)
    reasons = listed(f"{count:,} {reason}" for reason, count in sorted(missed.items()) if reason != told_apart)
    sentences = [f"Left out: {reasons}."] if reasons else []
    if claims := census.about_wrong_claims():
        sentences.append(claims)
    return sentences


def about_duplicates(count: int) -> list[str]:
    """Returns the sentence on so many games that were counted again, if there are any."""
    repeats = counted(count, "game is a duplicate", "games are duplicates")
    sentence = f"{repeats} of an earlier one, which makes the figures look too sure."
    return [sentence] if count else []
