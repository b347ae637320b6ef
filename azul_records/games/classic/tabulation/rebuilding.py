"""A game's record, rebuilt from its rows. Tables hold no comments, side lines or `meta`, so it has none."""

from __future__ import annotations

import numpy as np
import pyarrow as pa
from msgspec.structs import replace

from azul_records.core.record import Document, Player, Result
from azul_records.games.classic.notation.record import FORMAT, ClassicRecord, MoveEntry, Round
from azul_records.games.classic.notation.start import set_position
from azul_records.games.classic.rules.code import NOTHING
from azul_records.games.classic.tabulation.arrays import to_numpy
from azul_records.tabulation.columns import ArrowTables

Rows = list[Document]


def rows_of(table: pa.Table, game: int) -> Rows:
    """Returns one game's rows of a table that is in the order of its games."""
    start, stop = np.searchsorted(to_numpy(table, "game"), [game, game + 1])
    return table.slice(start, stop - start).to_pylist()  # type: ignore[no-any-return]


def rebuilt_record(tables: ArrowTables, game: int) -> ClassicRecord:
    """Returns the game from its first decision on. `tables` has the deals too, and the positions' codes."""
    rows = {name: rows_of(table, game) for name, table in tables.items()}
    facts = rows["games"][0]
    players = rows["players"]
    first = rows["moves"][0]["round_number"]
    last = max(row["round_number"] for name in ("moves", "deals", "rounds") for row in rows[name])
    winners = [player["player"] for player in players if player["win_share"]]
    start = rows["positions"][0]["code"]
    rounds = [_round(rows, number, is_dealt=number == first) for number in range(first, last + 1)]
    result = None
    if facts["status"] == "valid":
        result = Result(scores=[player["score"] for player in players], winners=winners)
        position = set_position(start)
        if position and position.rules.last_scores_have_bonuses:
            rounds[-1] = replace(rounds[-1], scores=[player["score"] for player in players])
    return ClassicRecord(
        format=FORMAT,
        id=facts["id"],
        date=facts["date"] and facts["date"].isoformat().removesuffix("T00:00:00"),
        event=facts["event"],
        source=facts["source"],
        players=[row["name"] if row["rating"] is None else Player(row["name"], row["rating"]) for row in players],
        start=start,
        rounds=rounds,
        result=result,
    )


def _round(rows: dict[str, Rows], number: int, *, is_dealt: bool) -> Round:
    def in_round(name: str) -> Rows:
        return [row for row in rows[name] if row["round_number"] == number]

    facts = rows["games"][0]
    moves = in_round("moves")
    scores = [row["running_score"] for row in in_round("rounds")]
    fields: Document = {"moves": [move["notation"] for move in moves], "scores": scores or None}
    if not facts["has_deals"]:
        fields["moves"] = [MoveEntry(move["notation"], count=move["taken"]) for move in moves]
    if not is_dealt:
        if moves:
            fields["first"] = moves[0]["player"]
        for deal in in_round("deals"):
            fields["first"] = deal["opener"]
            fields["factories"] = [tiles.strip(NOTHING) for tiles in deal["factories"].split()]
    if facts["wall"] == "gray" and scores:
        fields["columns"] = [[None] * 5 for _ in scores]
        for placed in in_round("placements"):
            fields["columns"][placed["player"] - 1][placed["row"] - 1] = placed["column"]
    return Round(**fields)
