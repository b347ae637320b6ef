"""The report's numbers as JSON. Programs rely on the findings' ids, so an id keeps its meaning."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import msgspec

from azul_records.batch.selection import Census
from azul_records.core.causes import CAUSES
from azul_records.core.record import Document
from azul_records.reporting.catalog import figures_of
from azul_records.reporting.examples import Example
from azul_records.reporting.figures.of_reviews import MISTAKES
from azul_records.reporting.figures.over_time import accuracy_over_time, mistakes_over_time
from azul_records.reporting.group import Group
from azul_records.reporting.summary import Summary
from azul_records.reporting.tips import Tip, advice_of
from azul_records.stats.estimates import Estimate, estimate_json

_USUAL_IDS = {"player-parts-in-all": "player-score-difference", "winning-margin-in-all": "winning-margin"}


def json_report(summaries: Sequence[Summary], census: Census) -> bytes:
    """Returns the main game's numbers, with those of any others under "other_games"."""
    main, *others = (_of_game(summary, census) for summary in summaries)
    left_out = dict(sorted((+census.left_out).items()))
    report = {"format": "azul-report/1", "left_out": left_out, "rescored": census.rescored, **main}
    if others:
        report["other_games"] = others
    return msgspec.json.format(msgspec.json.encode(report)) + b"\n"


def _of_game(summary: Summary, census: Census) -> Document:
    groups = summary.groups
    report: Document = {
        "game": summary.reporter.game,
        "games": census.by_game[summary.reporter.game],
        "duplicates": summary.duplicates,
        "outdated_reviews": summary.count("outdated"),
        "advice": list(map(_tip, advice_of(summary))),
        "findings": [
            {"id": name, **group.key.fields, **estimate_json(found)}
            for group in groups
            for name, found in findings_of(group).items()
        ],
        "players": [player for group in groups for player in _players(group)],
        "causes": [cause for group in groups for cause in _causes(group)],
        "periods": [period for group in groups for period in _periods(group)],
    }
    if summary.set_game_count:
        report["set_positions"] = [
            {**player, **key.fields}
            for key, results in summary.from_set_positions().items()
            for player in results.reset_index(names="name").to_dict("records")
        ]
    return report


def findings_of(group: Group) -> dict[str, Estimate]:
    """Returns, by id, the figures that these games give an interval for."""
    sides = {group.focus.subject: group.focus.id_prefix, group.focus.rivals: "rival-"}
    renamed = {**_USUAL_IDS, **group.reporter.ids}
    found = {}
    for figure in figures_of(group.reporter.game).values():
        for (label, series), estimate in group.estimates(figure).items() if figure.ids else ():
            if name := figure.id_of(label):
                prefix = sides[series] if figure.is_by_side else ""
                found[prefix + renamed.get(name, name)] = estimate
    if standing := group.own_standing:
        found |= {"player-win-rate": standing.win_rate, "player-margin": standing.margin}
    return {name: estimate for name, estimate in found.items() if estimate.has_interval}


def _place(example: Example) -> Document:
    return {
        "path": example.rows.game["path"],
        "game_index": example.rows.game["game_index"],
        "round": example.move["round_number"],
        "move": example.move["move_number"],
    }


def _causes(group: Group) -> Iterator[Document]:
    for name, pupil in group.pupils.items():
        for found in pupil.costliest_first:
            counts = {"games": pupil.games, "mistakes": found.mistakes, "points": round(found.points, 2)}
            words = {"cause": found.cause, "text": CAUSES[found.cause].advice}
            yield {"name": name, **group.key.fields, **words, **counts, "position": _place(found.example)}


def _tip(tip: Tip) -> Document:
    fields = {"text": tip.text, "points": round(tip.points, 2), "finding": tip.finding, "habit": tip.habit}
    return {**fields, **tip.group.key.fields, "positions": list(map(_place, tip.examples))}


def _players(group: Group) -> Iterator[Document]:
    for entry in group.results.standings:
        figures = {name: estimate_json(getattr(entry, name)) for name in ("rating", "win_rate", "score")}
        yield {"name": entry.name, **group.key.fields, "pool": entry.pool, **figures}


def _periods(group: Group) -> Iterator[Document]:
    for period in group.reviewed_timeline.periods:
        loss = estimate_json(group.estimate(accuracy_over_time, str(period)))
        kinds = {
            kind: estimate_json(group.estimate(mistakes_over_time, words, str(period)))
            for kind, words in MISTAKES.items()
        }
        yield {**group.key.fields, **period._asdict(), "loss": loss, "kinds": kinds}
