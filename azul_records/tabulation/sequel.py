"""The tables of a sequel, from the events of its steps."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, Literal, NamedTuple

import msgspec
import pyarrow as pa

from azul_records.core.dates import moment_of
from azul_records.core.events import Event, Step
from azul_records.core.game import AnyGame
from azul_records.tabulation.columns import schema_of
from azul_records.tabulation.tabulation import Records, Tabled, Tabulation

Row = dict[str, Any]
_LARGEST_RATING = 1e300
_COLUMNS = {
    "games": """game:long game_key:text path:text? game_index:long id:text? source:text? date:time? event:text?
        status:text rules:text player_count round_count move_count opener? deal_key:text? start:text?""",
    "players": "game:long player name:text rating:float? turn_order? score margin place? win_share:float? start_score",
    "rounds": "game:long round_number player opened:bool took_marker:bool running_score lead",
    "moves": "game:long round_number move_number player notation:text action:text gained lost running_score",
    "placements": "game:long round_number move_number? player points",
}


class Account(NamedTuple):
    """A source of points, with a column of its own. A "loss" is counted as a positive number."""

    words: str
    kind: Literal["gain", "loss"] = "gain"
    is_at_end: bool = False

    def counted(self, points: int) -> int:
        """Returns a change of the score as this account's column has it, and the reverse."""
        return -points if self.kind == "loss" else points


class SequelTabulation(Tabulation):
    """A game names its accounts and, by table, its own columns; the methods give those their values."""

    def __init__(self, game: str, accounts: Mapping[str, Account], columns: Mapping[str, str]):
        self.game = game
        self.accounts = accounts
        self._of_rounds = [name for name, account in accounts.items() if not account.is_at_end]
        by_account = {"players": " ".join(accounts), "rounds": " ".join(self._of_rounds)}
        self.schemas = {
            name: schema_of(f"{shared} {by_account.get(name, '')} {columns.get(name, '')}")
            for name, shared in _COLUMNS.items()
        }

    def rules_words(self, start: Any) -> list[str]:
        """Returns what keeps games from being pooled, apart from quirks, such as the side of the board."""
        return []

    def game_row(self, game: AnyGame) -> Row:
        """Returns a game's own columns."""
        return {}

    def player_row(self, game: AnyGame, seat: int, events: Sequence[Event]) -> Row:
        """Returns a player's own columns, given all of that seat's events."""
        return {}

    def move_row(self, step: Step) -> Row:
        """Returns a move's `action` and its own columns."""
        raise NotImplementedError

    def placement_row(self, event: Event) -> Row | None:
        """Returns the own columns of an event that puts a tile in its final place; None for any other."""
        raise NotImplementedError

    def tabulate(self, records: Records, with_positions: bool) -> Tabled:
        rows: dict[str, list[Row]] = {name: [] for name in self.schemas}
        for index, game in records.judged(range(len(records.games))):
            path, game_index = records.places[index]
            found = self._rows_of(game)
            found["games"][0] |= {"path": path, "game_index": game_index}
            for name, own in found.items():
                rows[name] += [{"game": records.first_game + index, **row} for row in own]
        tables = {name: pa.Table.from_pylist(rows[name], schema) for name, schema in self.schemas.items()}
        return Tabled(self.game, tables, records.record_of)

    def _rows_of(self, game: AnyGame) -> dict[str, list[Row]]:
        rows: dict[str, list[Row]] = {"games": [self._game(game)], "rounds": [], "moves": [], "placements": []}
        all_events: list[Event] = []
        round_start = 0
        for step in game.steps:
            all_events += step.events
            if step.kind == "deal":
                round_start = len(all_events)
            elif step.kind == "move":
                rows["moves"].append(self._move(step))
            elif step.kind == "scoring":
                rows["rounds"] += self._round(step.position, all_events[round_start:])
            for event in step.events:
                if (own := self.placement_row(event)) is not None:
                    place = {"round_number": step.round, "move_number": step.move, "player": event.seat}
                    rows["placements"].append({**place, "points": event.points, **own})
        seats = range(1, len(game.scores) + 1)
        rows["players"] = [self._player(game, seat, _of_seat(all_events, seat)) for seat in seats]
        return rows

    def _game(self, game: AnyGame) -> Row:
        record = game.record
        assert record
        return {
            "game_key": _game_key(game),
            **{name: getattr(record, name) for name in ("id", "source", "event")},
            "date": moment_of(record.date) if record.date else None,
            "status": game.status,
            "rules": ", ".join([*self.rules_words(game.start), *game.quirks]) or "official",
            "player_count": len(game.scores),
            "round_count": game.at("end").round - game.first_round + 1,
            "start": record.start and game.at("start").code,
            "move_count": sum(step.kind == "move" for step in game.steps),
            "opener": _opener(game),
            "deal_key": _hashed(game.steps[0].position.code) if game.steps else None,
            **self.game_row(game),
        }

    def _move(self, step: Step) -> Row:
        assert step.player
        return {
            "round_number": step.round,
            "move_number": step.move,
            "player": step.player,
            "notation": step.text,
            "gained": sum(event.points for event in step.events if event.points > 0),
            "lost": -sum(event.points for event in step.events if event.points < 0),
            "running_score": step.position.boards[step.player - 1].score,
            **self.move_row(step),
        }

    def _round(self, scored: Any, events: Sequence[Event]) -> list[Row]:
        return [
            {
                "round_number": scored.round,
                "player": seat,
                "opened": scored.opener == seat,
                "took_marker": scored.marker_holder == seat,
                "running_score": score,
                "lead": _lead(scored.scores, seat),
                **self._by_account(_of_seat(events, seat), self._of_rounds),
            }
            for seat, score in enumerate(scored.scores, 1)
        ]

    def _player(self, game: AnyGame, seat: int, events: Sequence[Event]) -> Row:
        assert game.record
        final = game.at("end")
        seats = len(game.scores)
        rating = getattr(game.record.players[seat - 1], "rating", None)
        opener = _opener(game)
        ahead = sum(final.rank(other) > final.rank(seat) for other in range(1, seats + 1))
        win_share = None
        if game.winners:
            win_share = 1 / len(game.winners) if seat in game.winners else 0.0
        return {
            "player": seat,
            "name": game.players[seat - 1],
            "rating": None if rating is None or abs(rating) > _LARGEST_RATING else float(rating),
            "turn_order": None if opener is None else (seat - opener) % seats + 1,
            "score": game.scores[seat - 1],
            "margin": _lead(game.scores, seat),
            "place": ahead + 1 if game.status == "valid" else None,
            "win_share": win_share,
            "start_score": game.at("start").scores[seat - 1],
            **self._by_account(events, self.accounts),
            **self.player_row(game, seat, events),
        }

    def _by_account(self, events: Sequence[Event], names: Iterable[str]) -> Row:
        points: Counter[str] = Counter()
        for event in events:
            points[event.account] += event.points
        return {name: self.accounts[name].counted(points[name]) for name in names}


def _of_seat(events: Sequence[Event], seat: int) -> list[Event]:
    return [event for event in events if event.seat == seat]


def _opener(game: AnyGame) -> int | None:
    return game.steps[0].position.opener if game.steps else None


def _lead(scores: Sequence[int], seat: int) -> int:
    return scores[seat - 1] - max(score for other, score in enumerate(scores, 1) if other != seat)


def _hashed(value: Any) -> str:
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()[:16]


def _game_key(game: AnyGame) -> str:
    """A hash of the start, the deals and the moves, however they are spelled. Users store it, so it must not change."""
    deals = [step.position.code for step in game.steps if step.kind == "deal"]
    moves = [before.position.choice(step.text) for before, step in pairwise(game.steps) if step.text]
    return _hashed([game.at("start").code, deals, moves, game.at("end").code])
