"""Board Game Arena's JSON log, in any of its containers."""

from __future__ import annotations

import json
import re
from collections.abc import Hashable, Iterator
from datetime import UTC, datetime
from typing import Annotated, Any

from msgspec import Meta, Struct

from azul_records.core import limits
from azul_records.core.errors import RecordError, unreadable
from azul_records.core.words import quoted
from azul_records.games.classic.formats.bga_turns import Turns
from azul_records.games.classic.formats.common import Document, each_translated, typed
from azul_records.games.classic.rules.tiles import printed_column
from azul_records.sources.json_faults import explain_json
from azul_records.sources.log import Log

_COLORS = " KWBYR"  # by tile type; 0 is the marker
_CHOCOLATIER = ("specialFactories", "factoriesChanged", "factoriesCompleted", "moveSpecialFactoryZero")
_LEAVING = ("skipTurnOfPlayer", "gameResultNeutralized", "allPlayersAreZombie")
_PAGE_VARIABLE = re.compile(r"g_gamelogs\s*=\s*(?=[{\[])")
_NEXT_VALUE = re.compile(r"(?=[^\s\ufeff])")
_REFUSAL = re.compile(r'\s*\{\s*"status"\s*:\s*"?0"?\s*,.*"error"', re.DOTALL)
_Kind = Annotated[int, Meta(ge=0, le=5)]
_Place = Annotated[int, Meta(ge=1, le=5)]


class _Notification(Struct):
    type: str
    args: Any = None


class _Packet(Struct):
    data: list[_Notification]
    channel: str = ""
    table_id: int | str | None = None
    time: Annotated[int, Meta(ge=0, le=10**11)] | None = None


class _Tile(Struct):
    type: _Kind


class _Deal(Struct, rename="camel"):
    factories: list[list[_Tile]] | dict[int, list[_Tile]]
    remaining_tiles: int | None = None


class _Take(Struct, rename="camel"):
    player_id: int
    from_factory: Annotated[int, Meta(ge=0, le=9)]
    type: _Place
    number: int


class _Placement(Struct, rename="camel"):
    player_id: int
    type: _Kind
    number: int
    line: Annotated[int, Meta(ge=0, le=5)]
    from_hand: bool = True
    discarded_tiles: list[Any] | None = None


class _Points(Struct, rename="camel"):
    points: int
    row_tiles: list[Any] = []
    column_tiles: list[Any] = []


class _WallTile(Struct):
    type: _Place
    line: _Place
    column: _Place


class _Walled(Struct, rename="camel"):
    placed_tile: _WallTile
    points_detail: _Points


class _Standing(Struct):
    player: int
    score: int
    rank: int
    name: str = ""
    concede: int | bool = 0
    zombie: int | bool = 0


def recognizes(head: str) -> bool:
    is_json = head.lstrip().startswith(("{", "["))
    has_packets = '"packet_id"' in head or '"factoriesFilled"' in head
    return bool((is_json and (has_packets or _REFUSAL.match(head[:2000]))) or _PAGE_VARIABLE.search(head))


def read(log: Log) -> Iterator[Document | RecordError]:
    return each_translated(_containers(log.text()), _translated)


def _translated(container: Any) -> Document:
    limits.check_parsed(container)
    packets = typed(_packets(container), list[_Packet], "The list of packets")
    game = _Game()
    for number, packet in enumerate(packets, 1):
        for event in [] if packet.channel.startswith("/player") else packet.data:
            try:
                game.hear(event.type, event.args if isinstance(event.args, dict) else {})
            except RecordError as error:
                place = "" if error.code == "unsupported" else f"Packet {number}, {quoted(event.type)}: "
                raise unreadable(place + error.problem.message, error.code) from None
    if not game.turns.rounds:
        raise unreadable("This Board Game Arena log has no Azul deal: is it of another game?")
    game.meet(container)
    start = packets[0]
    date = datetime.fromtimestamp(start.time, UTC).strftime("%Y-%m-%dT%H:%M:%SZ") if start.time else None
    return game.document(id=start.table_id, date=date)


def _containers(text: str) -> Iterator[Any]:
    """Each log of a saved page, or of JSON run together."""
    start, place = _PAGE_VARIABLE if _PAGE_VARIABLE.search(text) else _NEXT_VALUE, 0
    is_first = True
    while found := start.search(text, place):
        try:
            value, place = json.JSONDecoder().raw_decode(text, found.end())
        except (ValueError, RecursionError):
            raise explain_json(text[found.end() :], text.count("\n", 0, found.end()) + 1) from None
        if value or is_first:  # a page's script may empty the variable again
            yield value
        is_first = False


def _packets(container: Any) -> Any:
    if isinstance(container, dict) and container.get("error"):
        raise unreadable(f"This is not a log but the site's refusal to give one: {quoted(container['error'])}.")
    while isinstance(container, dict):
        key = next((key for key in ("packets", "logs", "data") if key in container), None)
        container = container[key] if key else list(container.values())
    return container


def _by_player(value: Any, shape: Any, what: str) -> Any:
    return typed(value or {}, dict[int, shape], what)  # the site writes an empty object as []


class _Game:
    def __init__(self) -> None:
        self.turns = Turns()
        self.names: dict[Hashable, str] = {}
        self.standings: list[_Standing] = []
        self.floors_emptied = 0
        self.is_gray = self.is_conceded = self.has_leaver = self.has_bonuses = False
        self.conceder: Any = None

    def hear(self, kind: str, args: Document) -> None:
        turns = self.turns
        if kind in _CHOCOLATIER:
            raise _variant("Master Chocolatier (special factories)")
        if kind == "factoriesFilled":
            deal = typed(args, _Deal, "The deal")
            sources = deal.factories if isinstance(deal.factories, dict) else dict(enumerate(deal.factories))
            factories = ["".join(_COLORS[tile.type] for tile in tiles) for n, tiles in sorted(sources.items()) if n]
            turns.new_round(factories=factories, bag=deal.remaining_tiles)
            self.floors_emptied = 0
        elif kind == "tilesSelected":
            take = typed(args, _Take, "The take")
            self.names[take.player_id] = str(args.get("player_name", take.player_id))
            turns.take(take.player_id, str(take.from_factory or "C"), _COLORS[take.type], take.number)
        elif kind == "tilesPlacedOnLine":
            placed = typed(args, _Placement, "The placement")
            if placed.type and placed.from_hand:
                to_floor = None if placed.discarded_tiles is None else len(placed.discarded_tiles)
                turns.place(placed.player_id, _COLORS[placed.type], placed.number, placed.line, to_floor)
            elif placed.type:  # a full line with no legal cell
                self.is_gray = True
        elif kind == "undoSelectLine":
            turns.undo_placement()
        elif kind == "undoTakeTiles":
            turns.undo_take()
        elif kind == "placeTileOnWall":
            for player, walled in _by_player(args.get("completeLines"), _Walled, "A wall tile").items():
                self._wall(player, walled.placed_tile, walled.points_detail)
        elif kind == "emptyFloorLine":
            turns.score()
            covered = args.get("specialFactoryZeroTiles")  # keyed by the players whom this notification covers
            self.floors_emptied += len(covered) if isinstance(covered, dict) else 1
            for player, floor in _by_player(args.get("floorLines"), _Points, "A floor line").items():
                turns.score(player, floor.points)
        elif kind == "endScore":
            self.has_bonuses = True
            for player, bonus in _by_player(args.get("scores"), _Points, "A bonus").items():
                if bonus.points in (3, 12):
                    raise _variant("Crystal Mosaic (side 2)")
                turns.bonuses[player] += bonus.points
        elif kind == "playerConcedeGame":
            self.is_conceded, self.conceder = True, args.get("player_name")
        elif kind in _LEAVING:
            self.has_leaver = True
        elif kind == "gameStateChange" and str(args.get("id")) == "99" and isinstance(args.get("args"), dict):
            self.standings = typed(args["args"].get("result") or [], list[_Standing], "The result")

    def _wall(self, player: int, tile: _WallTile, detail: _Points) -> None:
        runs = [len(run) for run in (detail.row_tiles, detail.column_tiles) if len(run) > 1]
        doubled_cells = ((1, 4, "K"), (2, 1, "W"), (3, 3, "Y"), (4, 5, "B"), (5, 2, "R"))
        is_doubled = bool(detail.row_tiles) and detail.points == 2 * (sum(runs) or 1)
        if is_doubled and (tile.line, tile.column, _COLORS[tile.type]) in doubled_cells:
            raise _variant("Crystal Mosaic (side 1)")
        self.turns.score(player, detail.points)
        self.turns.columns[-1][player, tile.line] = tile.column
        self.is_gray |= tile.column != printed_column(tile.line, _COLORS[tile.type])

    def meet(self, container: Any) -> None:
        """Learn of the players who never moved."""
        holder = container.get("data", container) if isinstance(container, dict) else None
        listed = holder.get("players") if isinstance(holder, dict) else None
        for player in listed.values() if isinstance(listed, dict) else listed if isinstance(listed, list) else []:
            if isinstance(player, dict) and re.fullmatch(r"[0-9]{1,18}", str(player.get("id"))):
                self.names.setdefault(int(player["id"]), str(player.get("name", player["id"])))
        for standing in self.standings:
            self.names.setdefault(standing.player, standing.name)

    def document(self, **fields: Any) -> Document:
        names = {player: self.names[player] for player in self.turns.seat_order(list(self.names))}
        for seat in range(len(names) + 1, min(4, len(self.turns.rounds[0]["factories"]) // 2) + 1):
            if sum(len(round_["moves"]) for round_ in self.turns.rounds) <= len(names):
                names[f"absent {seat}"] = f"Player {seat}"
        standings: dict[Hashable, _Standing] = {standing.player: standing for standing in self.standings}
        ranked = [standings[player] for player in names if player in standings]
        winners = [seat for seat, player in enumerate(names, 1) if player in standings and standings[player].rank == 1]
        has_leaver = self.has_leaver or any(standing.zombie for standing in ranked)
        result: Document | None = None
        if self.is_conceded or any(standing.concede for standing in ranked):
            others = [seat for seat, name in enumerate(names.values(), 1) if name != self.conceder]
            result = {"ending": "conceded", "winners": winners or (others if len(others) == 1 else None)}
        elif ranked and has_leaver and not self.has_bonuses:
            result = {"ending": "abandoned", "winners": winners}
        elif ranked or self.has_bonuses:
            result = {"ending": "complete", "bonuses": [self.turns.bonuses[player] for player in names]}
            if ranked and not has_leaver:  # the site ranks a leaver last, whatever the board says
                result.update(scores=[standing.score for standing in ranked], winners=winners)
        return self.turns.document(
            names,
            self.has_bonuses or self.floors_emptied >= len(names),
            source="bga",
            rules={"wall": "gray"} if self.is_gray else None,
            result=result,
            meta={"leaver": True} if has_leaver else None,
            **fields,
        )


def _variant(name: str) -> RecordError:
    return unreadable(f"This game is {name}, a variant that is not supported.", "unsupported")
