"""From a sample of games to a diagnosis: infer the rules, and have the referee confirm the quirks among them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from azul_records.analysis.diagnosis import Diagnosis, Finding, Leftover
from azul_records.core.errors import NoUsableGame
from azul_records.core.game import judge
from azul_records.core.problems import Problem
from azul_records.games.classic.diagnosis.evidence import AREAS, Evidence
from azul_records.games.classic.diagnosis.inference import infer
from azul_records.games.classic.diagnosis.traces import Case
from azul_records.games.classic.notation.record import ClassicRecord


class Drawn(NamedTuple):
    """A game of the sample, which stands for `weight` games of the input."""

    place: str
    record: ClassicRecord
    weight: float


def diagnose(sample: Sequence[Drawn], unreadable: int, given: Sequence[str] = ()) -> Diagnosis:
    """Returns what the games show beyond the quirks `given`. Raises NoUsableGame where none can be read."""

    def estimated(numbers: Iterable[int]) -> int:
        return round(sum(sample[number].weight for number in numbers))

    groups: dict[tuple[str, tuple[str, ...]], list[Case]] = defaultdict(list)
    failing = []
    for number, drawn in enumerate(sample):
        game = judge(drawn.record, given, to_first_error=True)
        if game.status == "unreadable":
            continue
        start = game.at("start")
        groups[start.rules.wall, start.rules.quirks].append(Case(number, drawn.place, drawn.record, start))
        if game.errors:
            failing.append(number)
    readable = [case.number for cases in groups.values() for case in cases]
    if not readable:
        raise NoUsableGame("No readable game was found." + (" validate says why." if sample or unreadable else ""))

    inferences = [infer(cases) for cases in groups.values()]
    evidence = _merged(found for inference in inferences for found in inference.evidence)
    quirks = sorted({found.quirk for found in evidence if found.quirk})
    errors = {}
    for number in readable if quirks else failing:
        if found := judge(sample[number].record, (*given, *quirks), to_first_error=True).errors:
            errors[number] = found[0]
    covered = set().union(
        *(found.games for found in evidence if found.example), *(each.noted_games for each in inferences)
    )
    leftovers = defaultdict(list)
    for number in sorted(errors.keys() & set(failing) - covered):
        leftovers[errors[number].code].append(number)
    return Diagnosis(
        games=estimated(readable),
        failing=estimated(failing),
        quirks=quirks,
        alternatives=_alternatives(evidence, quirks),
        unexplained=estimated(errors),
        unreadable=unreadable + estimated(set(range(len(sample))) - set(readable)),
        findings=[_finding(found, estimated(found.games)) for found in evidence],
        notes=list(dict.fromkeys(note for inference in inferences for note in inference.notes)),
        sampled=len(readable),
        _leftovers=[
            Leftover(code, estimated(numbers), _soonest([(sample[number].place, errors[number]) for number in numbers]))
            for code, numbers in sorted(leftovers.items(), key=lambda entry: -len(entry[1]))
        ],
    )


def _merged(evidence: Iterable[Evidence]) -> list[Evidence]:
    """Returns each departure once, also where games of two walls show it, in the order of a round."""
    by_text: dict[str, Evidence] = {}
    for found in evidence:
        known = by_text.get(found.text, found)
        by_text[found.text] = replace(known, games=known.games | found.games)
    return sorted(by_text.values(), key=lambda found: AREAS.index(found.area))


def _finding(evidence: Evidence, games: int) -> Finding:
    sentences = [evidence.text]
    for rival in evidence.rivals:
        sentences.append(f'The games fit this as well: "{rival.text.partition(". ")[0].removesuffix(".")}."')
        sentences.append(f"To tell the two apart, log {rival.telling}.")
    return Finding(evidence.area, games, " ".join(sentences), evidence.quirk, evidence.example or None)


def _alternatives(evidence: Sequence[Evidence], quirks: Collection[str]) -> list[list[str]]:
    return [
        sorted({*quirks, rival.quirk} - {found.quirk})
        for found in evidence
        for rival in found.rivals
        if found.quirk and rival.quirk
    ]


def _soonest(errors: Sequence[tuple[str, Problem]]) -> str:
    place, problem = min(errors, key=lambda error: (error[1].round or 10**6, error[1].move or 10**6))
    return f"{place}: {problem.location}\n  " + problem.message.replace("\n", "\n  ")
