"""Board Game Arena's JSON log of any game: its containers, its packets, and what the site itself says."""

from __future__ import annotations

import json
import re
from collections.abc import Hashable, Iterator, Mapping, Sequence, Sized
from datetime import UTC, datetime
from typing import Annotated, Generic, TypeVar

from msgspec import Meta, Struct

from azul_records.core import limits
from azul_records.core.errors import RecordError, unreadable
from azul_records.core.record import Document
from azul_records.core.words import quoted
from azul_records.sources.importing import each_translated, typed
from azul_records.sources.json_faults import explain_json
from azul_records.sources.log import Log

T = TypeVar("T")
_LEAVING = ("skipTurnOfPlayer", "gameResultNeutralized", "allPlayersAreZombie")
_PAGE_VARIABLE = re.compile(r"g_gamelogs\s*=\s*(?=[{\[])")
_NEXT_VALUE = re.compile(r"(?=[^\s\ufeff])")
_REFUSAL = re.compile(r'\s*\{\s*"status"\s*:\s*"?0"?\s*,.*"error"', re.DOTALL)
_LAST_STATE = "99"


class Deal(Struct, Generic[T], rename="camel"):
    """Of tiles of a game's own type. Source 0 is the center."""

    factories: list[list[T]] | dict[int, list[T]]
    remaining_tiles: int | None = None

    @property
    def by_source(self) -> dict[int, list[T]]:
        return self.factories if isinstance(self.factories, dict) else dict(enumerate(self.factories))

    @property
    def dealt(self) -> list[list[T]]:
        return [tiles for source, tiles in sorted(self.by_source.items()) if source]


class _Notification(Struct):
    type: str
    args: object = None


class _Packet(Struct):
    data: list[_Notification]
    channel: str = ""
    table_id: int | str | None = None
    time: Annotated[int, Meta(ge=0, le=10**11)] | None = None


class _Standing(Struct):
    player: int
    score: int
    rank: int
    name: str = ""
    concede: int | bool = 0
    zombie: int | bool = 0


def is_log(head: str) -> bool:
    """Returns whether a file that starts so is from the site."""
    is_json = head.lstrip().startswith(("{", "["))
    has_packets = '"packet_id"' in head or '"factoriesFilled"' in head
    return bool((is_json and (has_packets or _REFUSAL.match(head[:2000]))) or _PAGE_VARIABLE.search(head))


def _containers(text: str) -> Iterator[object]:
    """Yields each log of a saved page, or of JSON run together. Raises RecordError for broken JSON."""
    start = _PAGE_VARIABLE if _PAGE_VARIABLE.search(text) else _NEXT_VALUE
    place = 0
    is_first = True
    while found := start.search(text, place):
        try:
            value, place = json.JSONDecoder().raw_decode(text, found.end())
        except (ValueError, RecursionError):
            raise explain_json(text[found.end() :], text.count("\n", 0, found.end()) + 1) from None
        if value or is_first:  # a page's script may empty the variable again
            yield value
        is_first = False


def _packets(container: object) -> object:
    if isinstance(container, dict) and container.get("error"):
        raise unreadable(f"This is not a log but the site's refusal to give one: {quoted(container['error'])}.")
    while isinstance(container, dict):
        key = next((key for key in ("packets", "logs", "data") if key in container), None)
        container = container[key] if key else list(container.values())
    return container


def by_player(value: object, shape: type[T], what: str) -> dict[int, T]:
    """Returns an object that is keyed by players' ids. The site writes an empty one as []. Raises RecordError."""
    return typed(value or {}, dict[int, shape], what)  # type: ignore[valid-type]  # msgspec needs it at run time


class GameLog:
    """One log. A game's importer overrides `hear` and `fields`, and calls `meet` for each player who moves."""

    def __init__(self) -> None:
        self.names: dict[Hashable, str] = {}
        self.has_leaver = False
        self._standings: list[_Standing] = []
        self._is_conceded = False
        self._conceder: object = None

    def hear(self, kind: str, args: Document) -> None:
        """Take in one of the game's notifications. Raises RecordError for one that makes no sense."""
        raise NotImplementedError

    def fields(self, log: Log) -> Document:
        """Returns the record's format, players, rules, rounds and result. Raises RecordError."""
        raise NotImplementedError

    @classmethod
    def read(cls, log: Log) -> Iterator[Document | RecordError]:
        """Yields each game of the file. Raises RecordError for broken JSON."""
        return each_translated(_containers(log.text()), lambda container: cls()._translated(container, log))

    def _translated(self, container: object, log: Log) -> Document:
        limits.check_parsed(container)
        packets = typed(_packets(container), list[_Packet], "The list of packets")
        for number, packet in enumerate(packets, 1):
            for event in [] if packet.channel.startswith("/player") else packet.data:
                try:
                    self._hear_any(event.type, event.args if isinstance(event.args, dict) else {})
                except RecordError as error:
                    place = "" if error.code == "unsupported" else f"Packet {number}, {quoted(event.type)}: "
                    raise unreadable(place + error.problem.message, error.code) from None
        self._meet_others(container)
        game = self.fields(log) | {"source": "bga", "meta": {"leaver": True} if self.has_leaver else None}
        start = packets[0]  # there is one, since the game has a deal
        date = datetime.fromtimestamp(start.time, UTC).strftime("%Y-%m-%dT%H:%M:%SZ") if start.time else None
        return game | {"id": start.table_id, "date": date}

    def meet(self, player: int, args: Document) -> None:
        """Learn the name of the player whom a notification is about."""
        self.names[player] = str(args.get("player_name", player))

    def seated(self, movers: Sequence[Hashable], factories: Sized) -> dict[Hashable, str]:
        """Returns the names in seat order, given each move's player. A log that stops early has not named everyone."""
        names = {player: self.names[player] for player in [*movers, *self.names]}
        if len(movers) <= len(names):
            seats = min(4, len(factories) // 2)
            names |= {f"absent {seat}": f"Player {seat}" for seat in range(len(names) + 1, seats + 1)}
        return names

    def _hear_any(self, kind: str, args: Document) -> None:
        if kind == "playerConcedeGame":
            self._is_conceded = True
            self._conceder = args.get("player_name")
        elif kind in _LEAVING:
            self.has_leaver = True
        elif kind != "gameStateChange":
            self.hear(kind, args)
        elif str(args.get("id")) == _LAST_STATE and isinstance(args.get("args"), dict):
            self._standings = typed(args["args"].get("result") or [], list[_Standing], "The result")
            self.has_leaver = self.has_leaver or any(standing.zombie for standing in self._standings)

    def _meet_others(self, container: object) -> None:
        """Learn of the players who never moved."""
        holder = container.get("data", container) if isinstance(container, dict) else None
        listed = holder.get("players") if isinstance(holder, dict) else None
        if isinstance(listed, dict):
            listed = list(listed.values())
        for player in listed if isinstance(listed, list) else []:
            if isinstance(player, dict) and re.fullmatch(r"[0-9]{1,18}", str(player.get("id"))):
                self.names.setdefault(int(player["id"]), str(player.get("name", player["id"])))
        for standing in self._standings:
            self.names.setdefault(standing.player, standing.name)

    def result(self, names: Mapping[Hashable, str], bonuses: list[int] | None) -> Document | None:
        """Returns the record's result. `names` is in seat order, and `bonuses` is None unless the end was reached."""
        standings: dict[Hashable, _Standing] = {standing.player: standing for standing in self._standings}
        ranked = [standings[player] for player in names if player in standings]
        winners = [seat for seat, player in enumerate(names, 1) if player in standings and standings[player].rank == 1]
        if self._is_conceded or any(standing.concede for standing in ranked):
            others = [seat for seat, name in enumerate(names.values(), 1) if name != self._conceder]
            return {"ending": "conceded", "winners": winners or (others if len(others) == 1 else None)}
        if ranked and self.has_leaver and bonuses is None:
            return {"ending": "abandoned", "winners": winners}
        if not ranked and bonuses is None:
            return None
        result: Document = {"ending": "complete", "bonuses": bonuses or [0] * len(names)}
        if ranked and not self.has_leaver:  # the site ranks a leaver last, whatever the board says
            result.update(scores=[standing.score for standing in ranked], winners=winners)
        return result
