"""Playing the base game."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from azul_records.core.drafting import factory_count
from azul_records.core.errors import UsageError
from azul_records.core.record import Result
from azul_records.core.words import quoted
from azul_records.games.classic.engine.cache import prepare_search
from azul_records.games.classic.notation.record import FORMAT, Record, Round, Rules
from azul_records.games.classic.notation.start import is_mid_round, starting_position
from azul_records.games.classic.play import bots
from azul_records.games.classic.rules.dealing import start_round, with_specials
from azul_records.games.classic.rules.position import Position
from azul_records.games.classic.rules.ruleset import rule_set
from azul_records.games.classic.rules.scoring import finish, is_last_round, score_round, written_scores
from azul_records.games.classic.rules.specials import random_specials
from azul_records.games.classic.rules.tiles import COLORS, LINES
from azul_records.games.classic.rules.tiling import legal_columns, tile
from azul_records.play.bots import Bot, Choosy, Forfeit
from azul_records.play.outside import Outside
from azul_records.play.table import Play, Table

if TYPE_CHECKING:
    from azul_records.play.match import Match

MOST_ROUNDS = 100  # a game need not ever end


class _ClassicPlay(Play):
    def bot(self, spec: str) -> Bot:
        merits = {"greedy": bots.greedy_merit, "lookahead": bots.lookahead_merit}
        return Choosy(merits[spec]) if spec in merits else bots.engine_of(spec)

    def check(self, match: Match) -> None:
        rule_set(match.wall, None, match.quirks)
        is_official = not match.quirks and match.wall == "standard" and not match.special_factories
        if any(entrant.is_engine for entrant in match.entrants) and not is_official:
            raise UsageError("The engine plays only by the official rules, on the standard wall.")

    def prepare(self, match: Match, remark: Callable[[str], None]) -> None:
        if any(entrant.is_engine for entrant in match.entrants):
            prepare_search(len(match.entrants), remark)

    def new_record(self, match: Match, names: Sequence[str], opening: str | None, random: Random) -> Record:
        wall: Any = None if match.wall == "standard" else match.wall
        declared = Rules(
            wall=wall, special_factories=match.special_factories or None, quirks=list(match.quirks) or None
        )
        own = None if declared == Rules() else declared
        return Record(format=FORMAT, players=list(names), rules=own, start=opening, rounds=[])

    def play_out(self, record: Record, table: Table, deal_seed: str) -> Result | tuple[Result, str]:
        position = starting_position(record)
        if is_mid_round(position):
            position = _play_round(table, position, Round(moves=[]))
        while position.phase != "over":
            if not position.supply.total:
                return Result("stalled", position.scores)
            if len(table.rounds) == MOST_ROUNDS:
                return Result("abandoned"), f"Stopped after {MOST_ROUNDS} rounds."
            position = _play_round(table, *_dealt(position, Random(f"{deal_seed} {position.round}")))
        return Result(scores=position.scores, winners=position.winners)

    def position_json(self, position: Position) -> dict[str, Any]:
        fields = {
            "code": position.code,
            "wall": position.rules.wall,
            "round": position.round,
            "player": position.player,
            "opener": position.opener,
            "marker_holder": position.marker_holder,
            "factories": position.factories,
            "center": position.center,
            "bag": dict(zip(COLORS, position.supply.bag, strict=True)),
            "lid": dict(zip(COLORS, position.supply.lid, strict=True)),
            "boards": [_board_json(board) for board in position.boards],
        }
        return {**fields, "special": position.special} if position.special else fields


def _board_json(board: Any) -> dict[str, Any]:
    fields = {"lines": board.lines, "wall": board.wall, "floor": board.floor, "score": board.score}
    return {**fields, "spare": board.spare} if board.spare else fields


def _dealt(position: Position, dealer: Random) -> tuple[Position, Round]:
    factories = factory_count(len(position.boards))
    dealt = start_round(position, position.supply.draw(factories, dealer, position.rules))
    special = random_specials(factories, dealt.supply, dealer) if position.rules.has_special_factories else None
    # Under these rules a reader cannot tell the opener without replaying the floors.
    first = dealt.opener if position.rules.opener == "marker-if-first" else None
    round_ = Round(first=first, factories=list(dealt.factories or ()), special=special, moves=[])
    return with_specials(dealt, special), round_


def _play_round(table: Table, position: Position, round_: Round) -> Position:
    """Play out and score a round that is dealt."""
    table.rounds.append(round_)
    while position.phase == "draft":
        move, position = table.move(position)
        round_.moves.append(move)
    columns = None
    if position.rules.chooses_columns:
        columns = [_columns(table, position, seat) for seat in range(1, len(position.boards) + 1)]
    scored = score_round(position, columns)[0]
    table.rounds[-1] = replace(round_, columns=columns, scores=written_scores(scored))
    return finish(scored) if is_last_round(scored) else scored


def _columns(table: Table, position: Position, seat: int) -> list[int | None]:
    table.asked = seat
    tiling = tile(position.boards[seat - 1], position.rules, partial(_column, table, position))
    chosen = {placed.row: placed.column for placed in tiling.placements}
    return [chosen.get(row) for row in LINES]


def _column(table: Table, position: Position, wall: Sequence[str], line: int, color: str) -> int | None:
    """Where a full line's tile goes. A function of the user's gets a greedy player's columns."""
    legal = legal_columns(wall, line, color, position.rules)
    if len(legal) < 2:
        return legal[0] if legal else None
    bot = table.bots[table.asked - 1]
    if type(bot) is Bot:
        return table.random.choice(legal)
    if not isinstance(bot, Outside):
        return bots.greedy_column(wall, line, legal, table.random)
    state = PLAY.position_json(position)
    state["player"] = table.asked
    state["boards"][table.asked - 1]["wall"] = wall
    answer = bot.ask({"type": "column", "position": state, "line": line, "legal": legal})
    if answer not in map(str, legal):
        raise Forfeit(f"chose the column {quoted(answer)}, which is not legal for line {line}")
    return int(answer)


PLAY = _ClassicPlay()
