"""What each player should work on, by the causes of their reviewed mistakes."""

from __future__ import annotations

from azul_records.core.causes import CAUSES, UNEXPLAINED
from azul_records.core.words import counted, sentence_case
from azul_records.reporting.figures.of_reviews import CAUSE_WORDS, mistake_causes
from azul_records.reporting.group import Group
from azul_records.reporting.numbers import points
from azul_records.reporting.sections import Answer, Section, TextTable
from azul_records.reporting.weaknesses import Pupil, Weakness

_MOST_TOLD = 8  # weaknesses in all, since each brings a replay
_MOST_OF_A_PLAYER = 3
_MOST_IN_TABLE = 20  # players


def what_to_work_on(group: Group) -> list[Section]:
    """Returns the account of the mistakes by cause, which passes no verdict; nothing where the reviews name none."""
    most_active = sorted(group.pupils.items(), key=lambda pair: -pair[1].games)
    pupils = {group.label_of(name): pupil for name, pupil in most_active if _explained(pupil)}
    subject = group.focus.subject
    plot = group.plot(mistake_causes)
    costs = plot.known(subject)
    labels = sorted(costs, key=lambda label: (label == CAUSE_WORDS[UNEXPLAINED], -costs[label].value))
    if not pupils or not labels or labels[0] == CAUSE_WORDS[UNEXPLAINED]:
        return []
    worst = costs[labels[0]]
    sentence = (
        f"In {counted(worst.games, 'reviewed game')}, {labels[0]} cost {subject} most: "
        f"{points(worst.value)} points a game."
    )
    each = min(_MOST_OF_A_PLAYER, max(1, _MOST_TOLD // len(pupils)))
    told = [(name, found) for name, pupil in pupils.items() for found in _explained(pupil)[:each]][:_MOST_TOLD]
    whom = "each player" if group.focus.player is None else subject
    section = Section(
        name=f"work-on-{group.slug}",
        question=f"What should {whom} work on, with {group.title}?",
        answer=Answer(None, sentence, labels[:1]),
        plots=[plot.only(labels)],
        tables=[_table(pupils)],
        positions=[_in_words(group, name, pupils[name].games, found) for name, found in told],
        replays=[replay for _, found in told if (replay := found.example.replay)],
    )
    return [section]


def _explained(pupil: Pupil) -> list[Weakness]:
    return [found for found in pupil.costliest_first if found.cause != UNEXPLAINED]


def _in_words(group: Group, name: str, games: int, found: Weakness) -> str:
    count = f"{counted(found.mistakes, 'mistake')} in {counted(games, 'game')}, for {points(found.points)} points"
    example = found.example.told(group.reporter)
    return f"{name}, {CAUSE_WORDS[found.cause]}: {count}. {CAUSES[found.cause].advice} {example}"


def _table(pupils: dict[str, Pupil]) -> TextTable:
    rows = [
        [name, sentence_case(CAUSE_WORDS[found.cause]), f"{found.mistakes:,}", points(found.points), f"{pupil.games:,}"]
        for name, pupil in list(pupils.items())[:_MOST_IN_TABLE]
        for found in pupil.costliest_first
    ]
    return TextTable("Mistakes by cause", ["Player", "Cause", "Mistakes", "Points lost", "Games"], rows)
