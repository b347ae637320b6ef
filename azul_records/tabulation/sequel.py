"""The tables of a sequel, from the events of its steps."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

import msgspec
import numpy as np
import pyarrow as pa
from msgspec.structs import replace

from azul_records import games
from azul_records.core.dates import moment_of
from azul_records.core.errors import UsageError
from azul_records.core.events import Account, Event, Step
from azul_records.core.game import AnyGame, round_entry
from azul_records.core.position import Position
from azul_records.core.review_entries import reviews_in
from azul_records.core.saved_reviews import saved_reviews
from azul_records.core.words import quoted
from azul_records.tabulation.columns import OFFICIAL_RULES, Array, schema_of
from azul_records.tabulation.features import Features, color_columns
from azul_records.tabulation.observing import Observer
from azul_records.tabulation.reviews import luck_of, review_engine, review_row
from azul_records.tabulation.sequel_positions import SequelPositions, lead_of
from azul_records.tabulation.tabulation import Records, Tabled, Tabulation

Row = dict[str, Any]
_LARGEST_RATING = 1e300
_COLUMNS = {
    "games": """game:long game_key:text path:text? game_index:long id:text? source:text? date:time? event:text?
        status:text rules:text player_count round_count move_count opener? deal_key:text? start:text?
        has_deals:bool""",
    "players": "game:long player name:text rating:float? turn_order? score margin place? win_share:float? start_score",
    "rounds": "game:long round_number player opened:bool took_marker:bool running_score lead",
    "moves": "game:long round_number move_number player notation:text action:text gained lost running_score",
    "placements": "game:long round_number move_number? player points",
}
_OF_A_REVIEW = """points_lost:float? best_move:text? grade:text? mistake_kind:text? mistake_cause:text? exact:bool?
    win_chance:float? chance_lost:float?"""
_AFTER_OWN = {
    "games": "review_engine:text?",
    "players": "luck:float?",
    "moves": f"taken_from:text? took_marker:bool? moves_left? {_OF_A_REVIEW}",
}
_POSITION_COLUMNS = """game:long round_number move_number player player_count path:text? game_index:long code:text
    key:text rules:text phase:text lead {features} legal_moves notation:text action:text gained lost {own}
    taken_from:text? took_marker:bool? final_score? final_margin? win_share:float? {review}"""


class SequelTabulation(Tabulation):
    """A game names its accounts and, by table, its own columns; the methods give those their values.

    Its own columns of `deals` are fields of its round.
    """

    of_table: Features[Any]
    of_board: Features[Any]

    def __init__(self, game: str, accounts: Mapping[str, Account], columns: Mapping[str, str]):
        self.game = game
        self.training_format = f"azul-{game}-training/1"
        self.accounts = accounts
        most_players = max(games.BY_NAME[game].position.player_counts)
        self._observer = Observer(self.colors, most_players, self.of_table, self.of_board)
        self.observed = self._observer.labels
        self._action_numbers = {action: number for number, action in enumerate(self.actions)}
        self._action_of = lru_cache(maxsize=2**16)(self._find_action)
        self._of_rounds = [name for name, account in accounts.items() if not account.is_at_end]
        by_account = {"players": " ".join(accounts), "rounds": " ".join(self._of_rounds)}
        self.schemas = {
            name: schema_of(f"{shared} {by_account.get(name, '')} {columns.get(name, '')} {_AFTER_OWN.get(name, '')}")
            for name, shared in _COLUMNS.items()
        }
        heaps_key = games.BY_NAME[game].notation.round.heaps_key
        self._dealt_fields = [heaps_key, *schema_of(columns.get("deals", "")).names]
        dealt_colors = " ".join(color_columns(self.colors))
        self.on_request = {
            "positions": schema_of(
                _POSITION_COLUMNS.format(
                    features=self._observer.column_specs, own=columns["moves"], review=_OF_A_REVIEW
                )
            ),
            "deals": schema_of(
                f"game:long round_number opener {heaps_key}:text {columns.get('deals', '')} {dealt_colors}"
            ),
        }

    def action_name(self, move: str) -> str:
        """Returns which of the `actions` a well-formed move is."""
        raise NotImplementedError

    def rules_words(self, start: Position) -> list[str]:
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

    def action_of(self, move: str) -> int:
        return self._action_of(str(move))

    def _find_action(self, move: str) -> int:
        spelling = games.BY_NAME[self.game].notation.spelling
        name = spelling.move(move)
        if spelling.is_move(name):
            name = self.action_name(name)
        if name not in self._action_numbers:
            raise UsageError(f"{quoted(move)} has no action. {spelling.move_form}")
        return self._action_numbers[name]

    def observation(self, position: Position) -> Array:
        return np.array(self._observer.observation(position), np.int16)

    def tabulate(self, records: Records, with_positions: bool) -> Tabled:
        rows: dict[str, list[Row]] = {name: [] for name in (*self.schemas, "deals")}
        before: list[Position] = []
        for index, game in records.judged(range(len(records.games))):
            path, game_index = records.places[index]
            saved = saved_reviews(game)
            if saved.stale:
                records.note_stale_review()
            found = self._rows_of(replace(game, record=saved.record))
            found["games"][0] |= {"path": path, "game_index": game_index}
            if with_positions:
                found["deals"] = [self.deal_row(game, earlier, step) for earlier, step in _steps(game, "deal")]
                before += [earlier for earlier, _ in _steps(game, "move")]
            for name, own in found.items():
                rows[name] += [{"game": records.first_game + index, **row} for row in own]
        tables = {name: pa.Table.from_pylist(rows[name], schema) for name, schema in self.schemas.items()}
        if not with_positions:
            return Tabled(self.game, tables, records.record_of)
        deals = pa.Table.from_pylist(rows["deals"], self.schema("deals"))
        return Tabled(
            self.game, tables, records.record_of, SequelPositions(self, self._observer, tables, before, deals)
        )

    def _rows_of(self, game: AnyGame) -> dict[str, list[Row]]:
        rows: dict[str, list[Row]] = {"games": [self._game(game)], "rounds": [], "placements": []}
        all_events: list[Event] = []
        round_start = 0
        for step in game.steps:
            all_events += step.events
            if step.kind == "deal":
                round_start = len(all_events)
            elif step.kind == "scoring":
                rows["rounds"] += self._round(step.position, all_events[round_start:])
            for event in step.events:
                if (own := self.placement_row(event)) is not None:
                    place = {"round_number": step.round, "move_number": step.move, "player": event.seat}
                    rows["placements"].append({**place, "points": event.points, **own})
        lengths = {step.round: step.move for _, step in _steps(game, "move")}
        if game.at("end").is_mid_round:
            lengths.pop(game.at("end").round, None)
        rows["moves"] = [self._move(earlier, step, lengths.get(step.round)) for earlier, step in _steps(game, "move")]
        assert game.record
        for row, review in zip(rows["moves"], reviews_in(game.record), strict=False):
            if review:
                row |= review_row(review, row["player"])
        seats = range(1, len(game.scores) + 1)
        rows["players"] = [self._player(game, seat, _of_seat(all_events, seat)) for seat in seats]
        return rows

    def deal_row(self, game: AnyGame, before: Position, step: Step) -> Row:
        """Returns a row of `deals`, where the round's fields are heaps that are all dealt at once."""
        row: Row = {"round_number": step.round, "opener": step.position.opener}
        for name in self._dealt_fields:
            dealt = getattr(round_entry(game, step.round), name) or ""
            heaps = [dealt] if isinstance(dealt, str) else dealt
            row[name] = " ".join(self.colors.sort(heap) or "-" for heap in heaps)
        earlier = before.supply
        later = step.position.supply
        for place, color in enumerate(color_columns(self.colors)):
            row[color] = earlier.bag[place] + earlier.lid[place] - later.bag[place] - later.lid[place]
        return row

    def _game(self, game: AnyGame) -> Row:
        record = game.record
        assert record
        return {
            "game_key": _game_key(game),
            **{name: getattr(record, name) for name in ("id", "source", "event")},
            "date": moment_of(record.date) if record.date else None,
            "status": game.status,
            "rules": ", ".join([*self.rules_words(game.at("start")), *game.quirks]) or OFFICIAL_RULES,
            "player_count": len(game.scores),
            "round_count": game.at("end").round - game.first_round + 1,
            "has_deals": True,
            "start": record.start and game.at("start").code,
            "move_count": sum(step.kind == "move" for step in game.steps),
            "opener": _opener(game),
            "deal_key": _hashed(game.steps[0].position.without_lookahead().code) if game.steps else None,
            "review_engine": review_engine(record),
            **self.game_row(game),
        }

    def _move(self, before: Position, step: Step, round_length: int | None) -> Row:
        assert step.player and step.move
        own = self.move_row(step)
        return {
            "round_number": step.round,
            "move_number": step.move,
            "player": step.player,
            "notation": step.text,
            "gained": sum(event.points for event in step.events if event.points > 0),
            "lost": -sum(event.points for event in step.events if event.points < 0),
            "running_score": step.position.boards[step.player - 1].score,
            "taken_from": own.get("source"),
            "took_marker": before.marker_holder != step.position.marker_holder,
            "moves_left": None if round_length is None else round_length - step.move,
            **own,
        }

    def _round(self, scored: Position, events: Sequence[Event]) -> list[Row]:
        return [
            {
                "round_number": scored.round,
                "player": seat,
                "opened": scored.opener == seat,
                "took_marker": scored.marker_holder == seat,
                "running_score": score,
                "lead": lead_of(scored.scores, seat),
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
            "margin": lead_of(game.scores, seat),
            "place": ahead + 1 if game.status == "valid" else None,
            "win_share": win_share,
            "start_score": game.at("start").scores[seat - 1],
            "luck": luck_of(game.record, seat),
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


def _steps(game: AnyGame, kind: str) -> Iterator[tuple[Position, Step]]:
    """Yields each step of this kind, after the position before it."""
    before = game.at("start")
    for step in game.steps:
        if step.kind == kind:
            yield before, step
        before = step.position


def _hashed(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()[:16]


def _game_key(game: AnyGame) -> str:
    """Returns a hash of the start, the deals and the moves, however they are spelled.

    Users store it, so it must not change.
    """
    deals = [step.position.without_lookahead().code for step in game.steps if step.kind == "deal"]
    moves = [before.position.choice(step.text) for before, step in pairwise(game.steps) if step.text]
    start, end = (game.at(label).without_lookahead().code for label in ("start", "end"))
    return _hashed([start, deals, moves, end])
