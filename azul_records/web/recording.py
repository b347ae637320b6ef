"""A game under way: what it waits for, the steps that carry it on, and taking them back.

These functions change a record's JSON in place.
"""

from __future__ import annotations

import json
from random import Random
from typing import NamedTuple

from azul_records.core.drafting import FACTORY_SIZE, factory_count, in_factories
from azul_records.core.errors import IllegalMove
from azul_records.core.game import judge
from azul_records.games.classic.notation.record import Record
from azul_records.games.classic.notation.start import has_deals, rules_of
from azul_records.games.classic.play.bots import greedy_column
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.referee.half_tiled import Pause, first_pause
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.scoring import written_scores
from azul_records.games.classic.rules.tiles import COLORS
from azul_records.web.game_files import record_from
from azul_records.web.notes import Document, Notes, notes_of, set_notes
from azul_records.web.refusals import Refusal

Columns = list[list[int | None]]
_random = Random()


class Dealing(NamedTuple):
    """`colors` are those that the next tile can have."""

    factories: list[str]
    size: int
    colors: str


def judged(document: Document) -> Game:
    """Returns the game. Raises RecordError where the document is no record."""
    return judge(record_from(json.dumps(document).encode()))


def is_open(game: Game) -> bool:
    """Returns whether the game itself can go on."""
    record = game.record
    if game.status != "unfinished" or not isinstance(record, Record) or record.result is not None:
        return False
    return has_deals(record) and not rules_of(record).has_special_factories


def _as_factories(tiles: str, position: ClassicPosition) -> list[str]:
    return in_factories(tiles, factory_count(len(position.boards)))


def _can_deal(position: ClassicPosition, tiles: str) -> bool:
    try:
        position.supply.after_deal(tiles, factory_count(len(position.boards)), position.rules, whole=False)
    except IllegalMove:
        return False
    return True


def dealing(game: Game, notes: Notes) -> Dealing | None:
    """Returns the deal so far, where the game waits for one."""
    position = game.at("end")
    if not is_open(game) or position.phase != "deal" or not position.supply.total:
        return None
    size = min(FACTORY_SIZE * factory_count(len(position.boards)), position.supply.total)
    colors = "".join(color for color in COLORS if _can_deal(position, notes.dealing + color))
    return Dealing(_as_factories(notes.dealing, position), size, colors)


def tiling(position: ClassicPosition, notes: Notes) -> tuple[Columns, Pause | None]:
    """Returns a gray wall's columns so far, and the choice that is due. A tile with one cell needs no choice."""
    columns: Columns = [[None] * 5 for _ in position.boards]
    chosen = list(notes.columns)
    while pause := first_pause(position, columns):
        if len(pause.legal) == 1:
            column = pause.legal[0]
        elif notes.mode == "play" and pause.seat != notes.seat:
            column = _best_column(pause)
        elif chosen and chosen[0] in pause.legal:
            column = chosen.pop(0)
        else:
            break
        columns[pause.seat - 1][pause.row - 1] = column
    return columns, pause


def _best_column(pause: Pause) -> int:
    wall = pause.position.boards[pause.seat - 1].wall
    # The same seed each time, since the tiling is gone through again for each of the person's choices.
    return greedy_column(wall, pause.row, pause.legal, Random(0))


def column_due(game: Game, notes: Notes) -> Pause | None:
    """Returns the column that the game waits for, if it does."""
    position = game.at("end")
    if not is_open(game) or position.phase != "tiling" or not position.rules.chooses_columns:
        return None
    return tiling(position, notes)[1]


def advance(document: Document) -> Game:
    """Do all that needs nobody's choice: score, end the game, and against the engine deal. Returns the game."""
    game = judged(document)
    notes = notes_of(document)
    if game.errors or "result" in document or not game.record or not has_deals(game.record):
        return game
    position = game.at("end")
    if position.phase == "tiling" and not document["rounds"]:
        document["rounds"].append({"moves": []})
        return advance(document)
    if position.phase == "tiling":
        columns, pause = tiling(position, notes)
        if pause:
            return game
        document["rounds"][-1]["columns"] = columns
        set_notes(document, columns=())
        return advance(document)
    if position.phase == "draft":
        return game
    if scorings := [step for step in game.steps if step.kind == "scoring"]:
        document["rounds"][-1].setdefault("scores", written_scores(scorings[-1].position))
    if position.phase == "over":
        document["result"] = {"scores": position.scores, "winners": position.winners}
    elif notes.mode == "play" and position.supply.total:
        deal_at_random(document, game)
    return judged(document)


def _start_round(document: Document, factories: list[str]) -> None:
    document["rounds"].append({"factories": factories, "moves": []})
    set_notes(document, dealing="")


def deal_tile(document: Document, game: Game, color: str) -> None:
    """Add a tile to the deal. Raises Refusal where none is due, or bag and lid cannot give this color."""
    notes = notes_of(document)
    due = dealing(game, notes)
    if due is None or len(color) != 1 or color not in due.colors:
        raise Refusal("That tile cannot be dealt now.")
    tiles = notes.dealing + color
    if len(tiles) == due.size:
        _start_round(document, _as_factories(tiles, game.at("end")))
    else:
        set_notes(document, dealing=tiles)


def deal_at_random(document: Document, game: Game) -> None:
    """Draw the whole deal, in place of any tiles tapped in. Raises Refusal where none is due."""
    if dealing(game, Notes()) is None:
        raise Refusal("No deal is due.")
    position = game.at("end")
    random = _random
    if notes_of(document).mode == "play" and document["rounds"] and "factories" in document["rounds"][-1]:
        # Taking a move back must not bring another deal.
        random = Random(str([round_.get("factories") for round_ in document["rounds"]]))
    _start_round(document, position.supply.draw(factory_count(len(position.boards)), random, position.rules))


def choose_column(document: Document, game: Game, column: int) -> None:
    """Raises Refusal unless this column is open to the tile that is due."""
    notes = notes_of(document)
    pause = column_due(game, notes)
    if pause is None or column not in pause.legal:
        raise Refusal("That tile cannot go there.")
    set_notes(document, columns=(*notes.columns, column))


def is_engines_turn(game: Game, notes: Notes) -> bool:
    """Returns whether a game against the engine waits for its move."""
    position = game.at("end")
    return notes.mode == "play" and is_open(game) and position.phase == "draft" and position.player != notes.seat


def can_take_back(game: Game, notes: Notes) -> bool:
    """Returns whether the game has a step that was made here, or could have been."""
    if notes.mode == "play":
        return any(step.player == notes.seat for step in game.steps)
    rounds = game.record.rounds if game.record else []
    has_steps = bool(notes.dealing) or any(round_.moves or round_.factories for round_ in rounds)
    return has_steps and (is_open(game) or (notes.mode == "record" and not game.errors))


def take_back(document: Document, game: Game) -> None:
    """Undo the last step; against the engine, all back to the person's last move. Raises Refusal without one."""
    notes = notes_of(document)
    if not can_take_back(game, notes):
        raise Refusal("There is nothing to take back.")
    if notes.columns:
        set_notes(document, columns=notes.columns[:-1])
    elif notes.dealing:
        set_notes(document, dealing=notes.dealing[:-1])
    elif notes.mode == "play":
        movers = [step.player for step in game.steps if step.played]
        for _ in range(movers[::-1].index(notes.seat) + 1):
            if not document["rounds"][-1]["moves"]:
                document["rounds"].pop()
            _take_back_move(document)
    elif "result" in document and game.status == "unfinished":
        del document["result"]
    elif document["rounds"][-1]["moves"]:
        _take_back_move(document)
    else:
        set_notes(document, dealing="".join(document["rounds"].pop()["factories"])[:-1])


def _take_back_move(document: Document) -> None:
    round_ = document["rounds"][-1]
    round_["moves"].pop()
    round_.pop("scores", None)
    round_.pop("columns", None)
    document.pop("result", None)
