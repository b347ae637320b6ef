"""The base game's tables, from the compiled replay and the referee."""

from __future__ import annotations

from collections.abc import Iterable

import pyarrow as pa

from azul_records.core.game import judge
from azul_records.core.position import Position
from azul_records.core.record import Document, Record
from azul_records.core.saved_reviews import saved_reviews
from azul_records.games.classic import bulk
from azul_records.games.classic.events import FIELDS, Events, merged
from azul_records.games.classic.notation.record import ClassicRecord, RecordWithStrays, without_strays
from azul_records.games.classic.notation.start import rules_of
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.rules.actions import ACTIONS, move_to_action
from azul_records.games.classic.rules.key import DIGITS_IN_SIGHT
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.tiles import TILES
from azul_records.games.classic.tabulation.build import build_tables
from azul_records.games.classic.tabulation.columns import CATEGORIES, POSITION_SCHEMAS, SCHEMAS
from azul_records.games.classic.tabulation.from_steps import events_of
from azul_records.games.classic.tabulation.rebuilding import rebuilt_record
from azul_records.tabulation.columns import Array, ArrowTables
from azul_records.tabulation.tabulation import Records, Tabled, Tabulation


class _ClassicTabulation(Tabulation):
    game = "classic"
    colors = TILES
    training_format = "azul-training/1"
    actions = ACTIONS
    schemas = SCHEMAS
    on_request = POSITION_SCHEMAS
    categories = CATEGORIES

    def tabulate(self, records: Records, with_positions: bool) -> Tabled:
        games = records.games
        # Tables show no warnings, so an unknown key need not send its game to the referee.
        plain = [without_strays(game) if type(game) is RecordWithStrays else game for game in games]
        variants = [index for index, game in enumerate(games) if with_positions and _is_variant(game)]
        for index in variants:
            plain[index] = None  # events do not hold all of their positions
        found = bulk.replay(plain, (), with_events=True, with_positions=with_positions)
        doubted = (~found.accepted).nonzero()[0].tolist() if found else range(len(games))
        judged: Iterable[tuple[int, Game]] = records.judged(doubted)
        if variants:
            judged = list(judged)
        events = events_of(judged, with_positions=with_positions)
        if found:
            events = merged(found.events, events)
        _drop_stale_reviews(records, events)
        tables = build_tables(events, games, records.places, records.first_game)
        if not with_positions:
            return Tabled("classic", tables, records.record_of)
        from azul_records.games.classic.tabulation.positions import ReplayedPositions

        rules = [rules_of(games[index]) for index in events.games[:, 0].tolist()]
        of_variants = {records.first_game + index: game for index, game in judged if _is_variant(game.record)}
        return Tabled("classic", tables, records.record_of, ReplayedPositions(events, tables, rules, of_variants))

    def action_of(self, move: str) -> int:
        return move_to_action(move)

    def observation(self, position: Position) -> Array:
        from azul_records.games.classic.tabulation.training import observation_of

        assert isinstance(position, ClassicPosition)
        return observation_of(position)

    def training_obstacles(self, games: pa.Table) -> list[str | None]:
        obstacles: list[str | None] = []
        for game in games.select(["has_deals", "wall", "rules"]).to_pylist():
            if _is_variants_row(game):
                obstacles.append("of a variant (no training data)")
            else:
                obstacles.append(None if game["has_deals"] else "without deals")
        return obstacles

    def key_pattern(self, position: Position) -> str:
        assert isinstance(position, ClassicPosition)
        in_sight = position.key[:DIGITS_IN_SIGHT]
        if position.supply.is_pooled:
            return f"^{in_sight}"
        return f"^{in_sight}({position.key[DIGITS_IN_SIGHT:]}|0000)"  # a game whose bag is unknown matches too

    def rebuilding_obstacles(self, table: pa.Table) -> list[str | None]:
        obstacle = "of a variant (its tables hold no whole record)"
        return [obstacle if _is_variants_row(game) else None for game in table.select(["wall", "rules"]).to_pylist()]

    def rebuilt_record(self, tables: ArrowTables, game: int) -> Record:
        return rebuilt_record(tables, game)

    def holds_whole_games(self, tables: ArrowTables) -> bool:
        games = tables["games"].to_pandas()
        most_rounds = games["round_count"] * games["player_count"]
        unscored = games["player_count"].where(games["status"] == "unfinished", 0)
        wall_points = [("players", "wall_points"), ("rounds", "wall_points"), ("placements", "points")]
        return (
            super().holds_whole_games(tables)
            and bool((most_rounds - unscored).sum() <= len(tables["rounds"]) <= most_rounds.sum())
            and len({tables[name][column].to_numpy().sum() for name, column in wall_points}) == 1
        )


def _drop_stale_reviews(records: Records, events: Events) -> None:
    is_reviewed = events.games[:, FIELDS["games"].index("reviewed")] != 0
    for index in events.games[is_reviewed, 0].tolist():
        saved = saved_reviews(judge(records.record_of(records.first_game + index)))
        records.games[index] = saved.record
        if saved.stale:
            records.note_stale_review()


def _is_variant(record: ClassicRecord | None) -> bool:
    return bool(record and (record.rules or record.start) and rules_of(record).variants)


def _is_variants_row(game: Document) -> bool:
    """Returns whether a row of `games` has a crystal board or special factories, of which tables hold only part."""
    has_other_rules = any(words.endswith((" factories", " floor")) for words in game["rules"].split(", "))
    return has_other_rules or game["wall"] not in ("standard", "gray")


TABULATION = _ClassicTabulation()
