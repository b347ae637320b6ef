"""The report's numbers as JSON."""

from __future__ import annotations

from typing import Any

import msgspec

from azul_records.reporting import questions
from azul_records.reporting.outline import Outline
from azul_records.stats.estimates import Estimate


def _bounded(estimate: Estimate) -> dict[str, Any]:
    return {"estimate": estimate.value, "low": estimate.low, "high": estimate.high, "games": estimate.games}


def json_report(outline: Outline) -> bytes:
    """A figure that these games give no interval for is left out of `findings`."""
    findings, players = [], []
    for chapter in outline.chapters:
        if not (group := chapter.group):
            continue
        sections = chapter.sections + (
            [ask(group) for ask in questions.ABOUT_MANY_GAMES] if outline.is_one_game else []
        )
        found = {
            name: estimate
            for section in sections
            for name, estimate in section.findings.items()
            if estimate.has_interval
        }
        findings += [{"id": name, **group.key._asdict(), **_bounded(estimate)} for name, estimate in found.items()]
        for entry in group.standings:
            figures = {name: _bounded(getattr(entry, name)) for name in ("rating", "win_rate", "score")}
            players.append({"name": entry.name, **group.key._asdict(), "pool": entry.pool, **figures})
    report = {
        "format": "azul-report/1",
        "games": outline.census.used,
        "left_out": dict(sorted((+outline.census.left_out).items())),
        "duplicates": outline.summary.duplicates,
        "outdated_reviews": outline.summary.outdated_reviews,
        "findings": findings,
        "players": players,
    }
    if outline.summary.set_game_count:
        report["set_positions"] = [
            {**player._asdict(), **key._asdict()}
            for key, games in sorted(outline.summary.set_games.items())
            for player in games.results()
        ]
    return msgspec.json.format(msgspec.json.encode(report)) + b"\n"
