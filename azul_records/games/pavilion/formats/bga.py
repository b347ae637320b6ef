"""Board Game Arena's JSON log of Summer Pavilion, in any of its containers."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Annotated, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from azul_records.core.drafting import CENTER
from azul_records.core.errors import unreadable
from azul_records.core.record import Document
from azul_records.games.pavilion.formats.bga_moves import Moves, Round, Turn
from azul_records.games.pavilion.rules.moves import Pass, Placement, Take
from azul_records.sources import bga_logs
from azul_records.sources.bga_logs import Deal
from azul_records.sources.importing import typed
from azul_records.sources.log import Log

_COLORS = ("", *"PGOYBR")  # by tile type; 0 is the marker
_STARS = "MPORBYG"
_OWN_SIGN = re.compile(r'"supplyFilled"|"star"\s*:\s*"?[0-9]')
_Color = Annotated[int, Meta(ge=1, le=6)]


class _Tile(Struct):
    type: Annotated[int, Meta(ge=0, le=6)]


class _PlacedTile(Struct):
    type: _Color
    star: Annotated[int, Meta(ge=0, le=6)]
    space: Annotated[int, Meta(ge=1, le=6)]


class _Refill(Struct, rename="camel"):
    new_tiles: list[_Tile]


class _Action(Struct, rename="camel", kw_only=True):
    player_id: int
    new_score: int | None = None


A = TypeVar("A", bound=_Action)


class _Take(_Action):
    from_factory: Annotated[int, Meta(ge=0, le=9)]
    type: Annotated[int, Meta(ge=0, le=6)] | None
    selected_tiles: list[_Tile]


class _Bonus(_Action):
    selected_tiles: list[_Tile]


class _Placement(_Action):
    placed_tile: _PlacedTile
    discarded_tiles: list[_Tile]


class _Keeping(_Action):
    kept_tiles: list[_Tile]


class _Points(Struct):
    points: int


def recognizes(head: str) -> bool:
    """Returns whether a file that starts so is such a log."""
    return bga_logs.is_log(head) and bool(_OWN_SIGN.search(head))


def _heap(tiles: Sequence[_Tile]) -> str:
    return "".join(_COLORS[tile.type] for tile in tiles)


class _Game(bga_logs.GameLog):
    def __init__(self) -> None:
        super().__init__()
        self._moves = Moves()
        self._supply: str | None = None
        self._lacks_a_tile = False  # the site can draw the marker into the opening supply
        self._after_marker: int | None = None  # a score that comes before its take
        self._bonuses: Counter[Hashable] | None = None

    def hear(self, kind: str, args: Document) -> None:
        if kind == "supplyFilled":
            self._refill(typed(args, _Refill, "The supply").new_tiles)
        elif kind == "factoriesFilled":
            self._deal(typed(args, Deal[_Tile], "The deal"))
        elif kind == "firstPlayerToken":
            self._after_marker = typed(args, _Action, "The marker").new_score
        elif kind == "tilesSelected" and args.get("fromSupply"):
            self._take_bonus(typed(args, _Bonus, "The bonus"))
        elif kind == "tilesSelected":
            self._take(self._named(typed(args, _Take, "The take"), args))
        elif kind == "placeTileOnWall":
            self._place(self._named(typed(args, _Placement, "The placement"), args))
        elif kind == "pass":
            self._moves.begin(Turn(self._named(typed(args, _Action, "The pass"), args).player_id, Pass()))
        elif kind == "putToCorner":
            self._keep(typed(args, _Keeping, "What is kept"))
        elif kind in ("undoTakeTiles", "undoPlayTile"):
            self._moves.undo(is_take=kind == "undoTakeTiles")
        elif kind == "endScore":
            self._bonuses = self._bonuses or Counter()
            for player, bonus in bga_logs.by_player(args.get("scores"), _Points, "A bonus").items():
                self._bonuses[player] += bonus.points
        elif kind == "tilesPlacedOnLine":
            raise unreadable("This log is of the base game, which is read with --from bga.", "unsupported")

    def _named(self, action: A, args: Document) -> A:
        self.meet(action.player_id, args)
        return action

    def _deal(self, deal: Deal[_Tile]) -> None:
        self._moves.close()
        factories = list(map(_heap, deal.dealt))
        supply = None if self._moves.rounds else self._supply
        self._moves.rounds.append(Round({"supply": supply, "factories": factories, "bag": deal.remaining_tiles}))

    def _refill(self, tiles: list[_Tile]) -> None:
        heap = _heap(tiles)
        turn = self._moves.open
        if not self._moves.rounds:
            self._supply = heap
            self._lacks_a_tile = len(heap) < len(tiles)
        elif self._lacks_a_tile and heap:
            opening = self._moves.rounds[0].fields
            opening["supply"] += heap
            opening["bag"] = opening["bag"] and opening["bag"] - len(heap)
            self._lacks_a_tile = False
        elif turn and not isinstance(turn.move, Take):
            turn.move = replace(turn.move, refill=heap)
        elif heap:
            raise unreadable("The supply is refilled, but no placement or pass comes before it.")
        self._moves.close()

    def _take(self, take: _Take) -> None:
        color = _COLORS[take.type or 0] or _heap(take.selected_tiles)[:1]
        if not color:
            raise unreadable("The take has no tile.")
        self._moves.begin(Turn(take.player_id, Take(str(take.from_factory or CENTER), color), self._after_marker))
        self._after_marker = None

    def _place(self, placed: _Placement) -> None:
        tile = placed.placed_tile
        wilds = sum(other.type != tile.type for other in placed.discarded_tiles)
        move = Placement(f"{_STARS[tile.star]}{tile.space}", _COLORS[tile.type], wilds)
        self._moves.begin(Turn(placed.player_id, move, placed.new_score, 1 + len(placed.discarded_tiles)))

    def _take_bonus(self, bonus: _Bonus) -> None:
        turn = self._moves.open
        if not turn or not isinstance(turn.move, Placement):
            raise unreadable("Tiles are taken from the supply, but no placement comes before it.")
        turn.move = replace(turn.move, bonus=turn.move.bonus + _heap(bonus.selected_tiles))

    def _keep(self, keeping: _Keeping) -> None:
        turn = self._moves.open
        if not turn or not isinstance(turn.move, Pass):
            raise unreadable("Tiles go to the corners, but no pass comes before it.")
        turn.move = Pass(_heap(keeping.kept_tiles))
        turn.score = keeping.new_score

    def fields(self, log: Log) -> Document:
        moves = self._moves
        if not moves.rounds:
            raise unreadable("This Board Game Arena log has no deal of Summer Pavilion: is it of another game?")
        if self._lacks_a_tile:
            raise unreadable("The site laid out only nine supply tiles, and the log stops before it drew the tenth.")
        if moves.open and not isinstance(moves.open.move, Take):
            log.remark("the log stops within a turn that could still be undone, so that turn is not in the record")
            moves.undo(is_take=False)
        moves.close()
        names = self.seated([turn.player for turn in moves.turns], moves.rounds[0].fields["factories"])
        side = moves.side(log.wall, log.remark)
        rounds = moves.written(list(names), side)
        if rounds[0]["moves"]:
            rounds[0]["first"] = rounds[0]["moves"][0]["player"]
        bonuses = None if self._bonuses is None else [self._bonuses[player] for player in names]
        return {
            "format": "azul-pavilion/1",
            "players": list(names.values()),
            "rules": None if side == "standard" else {"wall": side},
            "rounds": rounds,
            "result": self.result(names, bonuses),
        }


read = _Game.read
