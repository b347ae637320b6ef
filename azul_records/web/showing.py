"""A game of the library as the page gets it: its tree of frames, and at its end what it waits for."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from azul_records.analysis.engine import game_obstacle, why_not
from azul_records.core.drafting import FACTORY_SIZE
from azul_records.core.errors import IllegalMove
from azul_records.core.position import Position
from azul_records.core.words import counted, listed
from azul_records.core.writing import compact_json
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.referee.half_tiled import Pause
from azul_records.games.classic.rules.tiles import COLOR_NAMES
from azul_records.view.frame import Frame
from azul_records.view.marks import Marks, in_style
from azul_records.view.packing import Json, Packer
from azul_records.view.scene import Choice
from azul_records.view.tree import Brancher, tree_of
from azul_records.web import recording
from azul_records.web.game_files import ListedGame
from azul_records.web.notes import Notes, notes_of

_PROMPT = "now"


def _deal_frame(game: Game, due: recording.Dealing) -> Frame:
    position = game.at("end")
    dealt = sum(map(len, due.factories))
    factory = dealt // FACTORY_SIZE + 1
    text = [
        f"Round {position.round + 1}: tap the tiles of factory {factory}.",
        f"{counted(due.size - dealt, 'tile')} to go.",
    ]
    if position.round:
        scores = listed(f"{name} {score}" for name, score in zip(position.names, position.scores, strict=True))
        text[1] += f" After round {position.round}: {scores}."
    shown = replace(position, factories=tuple(due.factories), marker_holder=None)
    return Frame(_PROMPT, "prompt", shown, text, Marks(styles=((f"factory{factory}/plate", "source"),)))


def _column_frame(pause: Pause) -> Frame:
    position = pause.position
    color = COLOR_NAMES[position.boards[pause.seat - 1].lines[pause.row - 1][0]]
    text = [f"{position.names[pause.seat - 1]}: in which column does the {color} tile of line {pause.row} go?"]
    cells = in_style("option", (f"cell{pause.row}{column}" for column in pause.legal))
    return Frame(_PROMPT, "prompt", position, text, Marks(pause.seat, ((f"line{pause.row}", "source"), *cells)))


def _frames(game: Game, notes: Notes) -> list[Frame]:
    frames = tree_of(game, with_review_lines=False)
    if recording.is_open(game) and (game.at("end").phase != "deal" or recording.dealing(game, notes)):
        frames[-1] = replace(frames[-1], text=frames[-1].text[:-1])  # it goes on here, so it is not said to stop
    if due := recording.dealing(game, notes):
        frames.append(_deal_frame(game, due))
    elif pause := recording.column_due(game, notes):
        frames.append(_column_frame(pause))
    return frames


def _task(game: Game, notes: Notes) -> Json | None:
    if due := recording.dealing(game, notes):
        return {"kind": "deal", "colors": due.colors}
    if pause := recording.column_due(game, notes):
        choices = [Choice(str(column), (f"board{pause.seat}/cell{pause.row}{column}",)) for column in pause.legal]
        return {"kind": "column", "choices": choices}
    if recording.is_engines_turn(game, notes):
        return {"kind": "reply"}
    return None


def state_of(game: Game, listed_game: ListedGame, cursor: str | None = None, notice: str | None = None) -> Json:
    """Returns all that the page needs. It hands `record` and `version` back with each change."""
    assert game.record
    notes = notes_of(game.record)
    packer = Packer(with_choices=True)
    shown = packer.game(game, _frames(game, notes))
    task = _task(game, notes)
    return {
        "id": listed_game.listing.id,
        "version": listed_game.version,
        "record": compact_json(game.record).decode(),
        "place": listed_game.listing.place,
        "date": game.record.date or "",
        "isSample": listed_game.path is None,
        "game": shown,
        "pools": packer.pools(),
        "cursor": cursor,
        "notice": notice,
        "mode": notes.mode,
        "isOpen": recording.is_open(game),
        "task": task,
        "canUndo": recording.can_take_back(game, notes),
        "isReviewed": listed_game.listing.is_reviewed,
        "noReview": why_not(game),
        "noEngine": game_obstacle(game),
    }


def line_of(position: Position, moves: Sequence[str], prefix: str, number: int) -> dict[str, Any]:
    """Returns the frames of a line that is not in the game, through to its scoring."""
    packer = Packer(with_choices=True)
    frames = packer.frames(Brancher(by_tile=True).line(position, _as_written(position, moves), prefix, number))
    return {"frames": frames, "pools": packer.pools()}


def _as_written(position: Position, moves: Sequence[str]) -> list[str]:
    """The moves with what chance adds to them, as far as they are legal. Raises UsageError for what is no move."""
    written = [position.spelled(move) for move in moves]
    with suppress(IllegalMove):
        for place, move in enumerate(written):
            written[place] = position.written(move)
            position = position.play(written[place])
    return written
