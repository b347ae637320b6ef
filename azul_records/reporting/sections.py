"""The parts of a report, and how an estimate is put into words."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from azul_records.stats.estimates import FEWEST_GAMES, Estimate
from azul_records.stats.summary import Group
from azul_records.words import counted, sentence_case

Style = Callable[[float], str]


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass
class Section:
    """A question, its answer, one chart and the numbers. `findings` are the estimates that the JSON report lists."""

    question: str
    answer: str
    chart: Callable[[Any, Any], None] | None
    subject: Any
    tables: list[Table]
    findings: dict[str, Estimate] = field(default_factory=dict)
    headline: str | None = None
    note: str = ""
    chart_height: float | None = None

    @property
    def name(self) -> str:
        return self.chart.__name__.replace("_", "-") if self.chart else "score-sheet"


def _plain(text: str) -> str:
    is_zero = not text.strip("+-0.%")
    return text.lstrip("+-") if is_zero else text.replace("-", "−")


def points(value: float) -> str:
    return _plain(f"{value:,.1f}")


def fine(value: float) -> str:
    return _plain(f"{value:.2f}")


def signed(value: float) -> str:
    return _plain(f"{value:+.2f}" if abs(value) < 0.95 else f"{value:+.1f}")


def elo(value: float) -> str:
    return _plain(f"{value:+.0f}")


def share(value: float) -> str:
    return _plain(f"{value:.1%}" if 0 < value < 0.0095 or 0.9905 < value < 1 else f"{value:.0%}")


def _parts(estimate: Estimate, style: Style) -> tuple[str, str]:
    """The value and its interval, with more digits where the bounds would read the same."""
    if not estimate.has_telling_interval:
        return style(estimate.value), ""
    if style(estimate.low) == style(estimate.high) and estimate.low != estimate.high:
        finer: dict[Style, Style] = {share: lambda value: f"{value:.1%}", points: fine}
        style = finer.get(style, style)
    return style(estimate.value), f"{style(estimate.low)} to {style(estimate.high)}"


def cell(estimate: Estimate, style: Style) -> str:
    value, interval = _parts(estimate, style)
    return "–" if not estimate.is_known else f"{value} ({interval})" if interval else value


def said(estimate: Estimate, style: Style, unit: str = "") -> str:
    """For a sentence: "3.1 points (2.8 to 3.4, 400 games)"."""
    if not estimate.is_known:
        return f"an unknown number of {unit}" if unit else "an unknown share"
    value, interval = _parts(estimate, style)
    games = f"{counted(estimate.games, 'game')}"
    return f"{value} {unit}".strip() + (
        f" ({interval}, {games})" if interval else f" ({games})" * estimate.has_interval
    )


def association(estimate: Estimate, group: Group, habit: str, outcome: str) -> str:
    """Worded as an association, or as not known. `habit` starts in lower case; `outcome` follows the number."""
    if estimate.differs_from(0):
        return f"{sentence_case(habit)} goes with {said(estimate, signed, outcome)}."
    if reason := too_few_alike(estimate, group):
        return f"Cannot tell whether {habit} matters: {reason}."
    bounds = (
        f": it may be {signed(estimate.low)} to {signed(estimate.high)} {outcome}"
        if estimate.games >= FEWEST_GAMES and estimate.has_interval
        else ""
    )
    return f"Cannot tell from {counted(group.games, 'game')} whether {habit} matters{bounds}."


def too_few_alike(estimate: Estimate, group: Group) -> str | None:
    """Where enough games were played but too few compare within pairings: why."""
    if not estimate.games < FEWEST_GAMES <= group.games:
        return None
    if not group.repeats_pairings:
        return "no pairing plays twice"
    few = f"only {estimate.games}" if estimate.games else "none"
    return f"{few} of the {group.games:,} games can be compared for it"


def table(first: str, labels: Iterable[str], columns: dict[str, tuple[Sequence[Estimate], Style]]) -> Table:
    """A row a label. The last column counts the games behind each figure."""
    rows = []
    for index, label in enumerate(labels):
        estimates = [(series[index], style) for series, style in columns.values()]
        counts = dict.fromkeys(f"{estimate.games:,}" for estimate, _ in estimates)
        games = [f"{estimate.games:,}" for estimate, _ in estimates] if len(counts) > 1 else list(counts)
        rows.append([label, *(cell(estimate, style) for estimate, style in estimates), " / ".join(games)])
    return Table([first, *columns, "Games"], rows)


def extreme(
    labels: Sequence[str], series: Sequence[Estimate], pick: Callable[..., tuple[str, Estimate]] = max
) -> tuple[str, Estimate]:
    """The bin with the highest or lowest value, among those with a fair share of the games."""
    enough = max(estimate.games for estimate in series) / 4
    candidates = [(label, found) for label, found in zip(labels, series, strict=False) if found.games >= enough]
    return pick(candidates, key=lambda entry: entry[1].value)
