"""Board Game Arena's JSON log, in any of its containers."""

from __future__ import annotations

from typing import Annotated

from msgspec import Meta, Struct, field

from azul_records.core.errors import unreadable
from azul_records.core.record import Document
from azul_records.games.classic.formats.bga_turns import Turns
from azul_records.games.classic.formats.bga_walls import WallEvidence
from azul_records.games.classic.rules import specials
from azul_records.games.classic.rules.walls import WALLS
from azul_records.sources import bga_logs
from azul_records.sources.bga_logs import Deal, by_player
from azul_records.sources.importing import typed
from azul_records.sources.log import Log

_COLORS = " KWBYR"  # by tile type; 0 is the marker
_SPECIALS = (
    "",
    *(f"pull-{color}" for color in _COLORS[1:]),
    specials.SPARE,
    specials.SPREAD,
    specials.STAY,
    specials.PLUS,
)
_Special = Annotated[int, Meta(ge=0, le=9)]
_Kind = Annotated[int, Meta(ge=0, le=5)]
_Place = Annotated[int, Meta(ge=1, le=5)]


class _Tile(Struct):
    type: _Kind
    id: int | None = None


class _Change(Deal[_Tile], kw_only=True):
    """Of the special factories: `factory` has gained tiles."""

    factory: Annotated[int, Meta(ge=0, le=9)]
    tiles: list[_Tile] = field(default_factory=list)
    factories: list[list[_Tile]] | dict[int, list[_Tile]] = field(default_factory=list)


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
    discarded_tiles: list[object] | None = None
    discarded_tiles_to_special_factory_zero: list[object] | None = None


class _Points(Struct, rename="camel"):
    points: int
    row_tiles: list[object] = []
    column_tiles: list[object] = []


class _WallTile(Struct):
    type: _Place
    line: _Place
    column: _Place


class _Walled(Struct, rename="camel"):
    placed_tile: _WallTile
    points_detail: _Points


class _Game(bga_logs.GameLog):
    def __init__(self) -> None:
        super().__init__()
        self.turns = Turns()
        self._evidence = WallEvidence()
        self._special: dict[str, str] | None = None  # of the latest round, which is announced before its deal
        self._dealt: set[int | None] = set()
        self._floors_emptied = 0
        self._has_bonuses = False

    def hear(self, kind: str, args: Document) -> None:
        turns = self.turns
        if kind == "specialFactories":
            kinds = typed(args.get(kind) or {}, dict[int, _Special], "The list of special factories")
            self._special = {str(number): _SPECIALS[kind] for number, kind in sorted(kinds.items()) if kind}
        elif kind == "factoriesFilled":
            self._deal(typed(args, Deal[_Tile], "The deal"))
        elif kind == "factoriesCompleted":
            self._add_tile(typed(args, _Change, "The added tile"))
        elif kind == "factoriesChanged":
            change = typed(args, _Change, "The change of factories")
            turns.spread(str(change.factory), [_COLORS[tile.type] for tile in change.tiles])
        elif kind == "tilesSelected":
            take = typed(args, _Take, "The take")
            self.meet(take.player_id, args)
            turns.take(take.player_id, str(take.from_factory or "C"), _COLORS[take.type], take.number)
        elif kind == "tilesPlacedOnLine":
            self._place(typed(args, _Placement, "The placement"))
        elif kind == "undoSelectLine":
            turns.undo_placement()
        elif kind == "undoTakeTiles":
            turns.undo_take()
        elif kind == "placeTileOnWall":
            for player, walled in by_player(args.get("completeLines"), _Walled, "A wall tile").items():
                self._wall(player, walled.placed_tile, walled.points_detail)
        elif kind == "emptyFloorLine":
            self._empty_floors(args)
        elif kind == "endScore":
            self._has_bonuses = True
            for player, bonus in by_player(args.get("scores"), _Points, "A bonus").items():
                self._evidence.paid_bonus(bonus.points)
                turns.bonuses[player] += bonus.points
        elif kind == "supplyFilled":
            raise unreadable("This log is of Summer Pavilion, which is read with --from bga-pavilion.", "unsupported")

    def _deal(self, deal: Deal[_Tile]) -> None:
        factories = ["".join(_COLORS[tile.type] for tile in tiles) for tiles in deal.dealt]
        self.turns.new_round(factories=factories, special=self._special, bag=deal.remaining_tiles)
        self._dealt = {tile.id for tiles in deal.dealt for tile in tiles}
        self._floors_emptied = 0

    def _add_tile(self, change: _Change) -> None:
        tiles = change.by_source.get(change.factory, [])
        added = [tile for tile in tiles if tile.id not in self._dealt]
        if self._special and added:
            self._special[str(change.factory)] = f"{specials.PLUS}-{_COLORS[added[-1].type]}"

    def _place(self, placed: _Placement) -> None:
        if not placed.type:  # the marker
            return
        color = _COLORS[placed.type]
        if not placed.from_hand:
            self._evidence.fell(placed.player_id, max(1, min(5, placed.number)), color)
            return
        to_floor = None
        if placed.discarded_tiles is not None:
            to_floor = len(placed.discarded_tiles) + len(placed.discarded_tiles_to_special_factory_zero or ())
        self.turns.place(placed.player_id, color, placed.number, placed.line, to_floor)

    def _wall(self, player: int, tile: _WallTile, detail: _Points) -> None:
        self.turns.score(player, detail.points)
        self.turns.columns[-1][player, tile.line] = tile.column
        self._evidence.placed(player, tile.line, tile.column, _COLORS[tile.type])
        if detail.row_tiles:
            runs = (len(detail.row_tiles), len(detail.column_tiles))
            self._evidence.scored(tile.line, tile.column, *runs, detail.points)

    def _empty_floors(self, args: Document) -> None:
        self.turns.score()
        covered = args.get("specialFactoryZeroTiles")  # keyed by the players whom this notification covers
        self._floors_emptied += len(covered) if isinstance(covered, dict) else 1
        for player, floor in by_player(args.get("floorLines"), _Points, "A floor line").items():
            self.turns.score(player, floor.points)

    def _rules(self, wall: str) -> Document | None:
        rules: Document = {} if wall == "standard" else {"wall": wall}
        if WALLS[wall].floor != "standard":
            rules["floor"] = "standard"  # the site charges that one on every board
        if self._special is not None:
            rules["special_factories"] = True
        # Until September 2025 the site chose no column for a player who had left, and dropped their full lines.
        if self.has_leaver and self._evidence.has_declined_cell(WALLS[wall]):
            rules["quirks"] = ["cells-declined"]
        return rules or None

    def fields(self, log: Log) -> Document:
        if not self.turns.rounds:
            raise unreadable("This Board Game Arena log has no Azul deal: is it of another game?")
        names = self.seated(self.turns.close(), self.turns.rounds[0]["factories"])
        bonuses = [self.turns.bonuses[player] for player in names] if self._has_bonuses else None
        if not self.has_leaver:
            self._evidence.nobody_declined()
        return self.turns.document(
            names,
            self._has_bonuses or self._floors_emptied >= len(names),
            rules=self._rules(self._evidence.wall(log.wall, log.remark)),
            result=self.result(names, bonuses),
        )


recognizes = bga_logs.is_log
read = _Game.read
