"""The base game's report, as the shared packages call for it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from azul_records.batch.selection import Census
from azul_records.core.record import Document
from azul_records.games.classic.stats.chunk_sums import ChunkSums, chunk_sums_of
from azul_records.games.classic.stats.summary import Summary
from azul_records.reporting.reporter import Focus, Reporter, ReportSums
from azul_records.tabulation.columns import ArrowTables
from azul_records.tabulation.tabulation import Tabled

if TYPE_CHECKING:
    from azul_records.reporting.figures import Picture
    from azul_records.reporting.outline import Outline


def _chunk_sums(chunk: Tabled, focus: Focus) -> ChunkSums:
    return chunk_sums_of(chunk.tables, focus, chunk.record_of)


class _ReportSums(ReportSums[ChunkSums]):
    def __init__(self, focus: Focus):
        self._summary = Summary(focus)

    def add(self, chunk_sums: ChunkSums) -> None:
        self._summary.add(chunk_sums)

    def count_games(self, census: Census) -> int:
        summary = self._summary
        summary.duplicates = self.duplicates
        census.left_out.update(summary.left_out)
        census.of_other_players += summary.left_out["filtered"]
        census.by_game["classic"] = summary.games
        if summary.lone_game and summary.left_out["unfinished"]:  # one unfinished game still has a story
            census.by_game["classic"] = 1
            census.left_out["unfinished"] -= summary.left_out["unfinished"]
        return census.by_game["classic"] + summary.set_game_count

    def outline(self, census: Census, distinct: bool) -> Outline:
        from azul_records.games.classic.reporting.outline import outline

        return outline(self._summary, census, distinct)

    def json(self, census: Census) -> Document:
        from azul_records.games.classic.reporting.json_report import json_report

        return json_report(self._summary, census)

    def more_pictures(self) -> dict[str, Picture]:
        from azul_records.games.classic.reporting.pictures import of_azul_charts

        return {f"{slug}-{picture.plot.name}": picture for slug, picture in of_azul_charts(self._summary)}


def _chart(name: str, tables: ArrowTables, focus: Focus, player_count: int | None) -> Picture:
    from azul_records.games.classic.reporting.pictures import chart

    return chart(name, tables, focus, player_count)


REPORTING = Reporter(_chunk_sums, _ReportSums, _chart)
