"""Playing the base game."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from azul_records.core.errors import UsageError
from azul_records.core.record import Document
from azul_records.core.words import quoted
from azul_records.games.classic.engine.cache import prepare_search
from azul_records.games.classic.play import bots
from azul_records.games.classic.rules.board import Board
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.scoring import finish, is_last_round, score_round, written_scores
from azul_records.games.classic.rules.tiles import COLORS, LINES
from azul_records.games.classic.rules.tiling import legal_columns, tile
from azul_records.play.bots import Bot, Choosy, Forfeit
from azul_records.play.engine_bot import EngineBot, engine_bot
from azul_records.play.match_loop import BotGame, Play
from azul_records.play.outside import Outside

if TYPE_CHECKING:
    from azul_records.play.match import Match


class _ClassicPlay(Play[ClassicPosition]):
    def __init__(self) -> None:
        self.merits = {"greedy": bots.greedy_merit, "lookahead": bots.lookahead_merit}

    def bot(self, spec: str) -> Bot:
        return Choosy(self.merits[spec]) if spec in self.merits else engine_bot(spec, ClassicPosition.game)

    def check(self, match: Match) -> None:
        if any(entrant.is_engine for entrant in match.entrants) and match.quirks:
            raise UsageError("The engine plays only by the official rules, without quirks.")

    def prepare(self, match: Match, remark: Callable[[str], None]) -> None:
        if any(entrant.is_engine for entrant in match.entrants):
            prepare_search(len(match.entrants), remark)

    def obstacle(self, opening: ClassicPosition, match: Match) -> str | None:
        rules = opening.rules
        if any(entrant.is_engine for entrant in match.entrants) and rules.quirks:
            return "The engine plays only by the official rules, and this position has quirks."
        if match.wall not in (None, rules.wall):
            return f"This position is on the {rules.wall} wall, but --wall asks for the {match.wall} one."
        if rules.lost_tiles:
            return "Some tiles of unknown colors are out of play in this position, so no deal can be drawn."
        return None

    def end_round(self, game: BotGame, position: ClassicPosition) -> tuple[Document, ClassicPosition]:
        columns = None
        if position.rules.chooses_columns:
            columns = [_columns(game, position, seat) for seat in range(1, len(position.boards) + 1)]
        scored = score_round(position, columns)[0]
        fields = {"columns": columns, "scores": written_scores(scored)}
        return fields, finish(scored) if is_last_round(scored) else scored

    def position_json(self, position: ClassicPosition) -> Document:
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


def _board_json(board: Board) -> Document:
    fields = {"lines": board.lines, "wall": board.wall, "floor": board.floor, "score": board.score}
    return {**fields, "spare": board.spare} if board.spare else fields


def _columns(game: BotGame, position: ClassicPosition, seat: int) -> list[int | None]:
    game.asked = seat
    if isinstance(game.bots[seat - 1], EngineBot):
        from azul_records.games.classic.engine.columns import best_columns

        return list(best_columns(position)[seat - 1])
    tiling = tile(position.boards[seat - 1], position.rules, partial(_column, game, position))
    chosen = {placed.row: placed.column for placed in tiling.placements}
    return [chosen.get(row) for row in LINES]


def _column(game: BotGame, position: ClassicPosition, wall: Sequence[str], line: int, color: str) -> int | None:
    """Returns where a full line's tile goes. A function of the user's gets a greedy player's columns."""
    legal = legal_columns(wall, line, color, position.rules)
    if len(legal) < 2:
        return legal[0] if legal else None
    bot = game.bots[game.asked - 1]
    if type(bot) is Bot:
        return game.random.choice(legal)
    if not isinstance(bot, Outside):
        return bots.greedy_column(wall, line, legal, game.random)
    state = PLAY.position_json(position)
    state["player"] = game.asked
    state["boards"][game.asked - 1]["wall"] = wall
    answer = bot.ask({"type": "column", "position": state, "line": line, "legal": legal})
    if answer not in map(str, legal):
        raise Forfeit(f"chose the column {quoted(answer)}, which is not legal for line {line}")
    return int(answer)


PLAY = _ClassicPlay()
