"""The report's numbers as JSON."""

from __future__ import annotations

from collections.abc import Iterator

from azul_records.batch.selection import Census
from azul_records.core.record import Document
from azul_records.core.review import MISTAKE_KINDS
from azul_records.games.classic.reporting.findings import findings_of
from azul_records.games.classic.reporting.tips import Advice, advice_of
from azul_records.games.classic.stats.group import Group
from azul_records.games.classic.stats.summary import Summary
from azul_records.games.classic.stats.timeline import KINDS
from azul_records.reporting.standings import players_json
from azul_records.stats.estimates import amount, estimate_json


def _advice(advice: Advice) -> Document:
    positions = [
        {
            "path": example.game["path"],
            "game_index": example.game["game_index"],
            "round": example.move["round_number"],
            "move": example.move["move_number"],
        }
        for example in advice.examples
    ]
    tip = advice.tip
    fields = {"text": advice.text, "points": round(tip.points, 2), "finding": tip.finding, "habit": tip.habit}
    return {**fields, **advice.group.key._asdict(), "positions": positions}


def _periods(group: Group) -> Iterator[Document]:
    for first, last, sums in group.timelines["reviews"].periods():
        kinds = {kind: estimate_json(amount(of_kind)) for kind, of_kind in zip(MISTAKE_KINDS, sums[KINDS], strict=True)}
        yield {
            **group.key._asdict(),
            "first": first,
            "last": last,
            "loss": estimate_json(amount(sums[0])),
            "kinds": kinds,
        }


def json_report(summary: Summary, census: Census) -> Document:
    """Returns the base game's own keys of azul-report/1."""
    report: Document = {
        "outdated_reviews": summary.outdated_reviews,
        "advice": list(map(_advice, advice_of(summary))),
        "findings": [
            {"id": name, **group.key._asdict(), **estimate_json(estimate)}
            for group in summary.groups
            for name, estimate in findings_of(group).items()
        ],
        "players": [player for group in summary.groups for player in players_json(group)],
        "periods": [period for group in summary.groups for period in _periods(group)],
    }
    if summary.set_game_count:
        report["set_positions"] = [
            {**player._asdict(), **key._asdict()}
            for key, games in sorted(summary.set_games.items())
            for player in games.results()
        ]
    return report
