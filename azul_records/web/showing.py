"""A game of the library as the page gets it: its tree of frames, and at its end what it waits for."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from azul_records import games
from azul_records.analysis.engine import game_obstacle, why_not
from azul_records.core.errors import IllegalMove
from azul_records.core.game import AnyGame
from azul_records.core.position import Position
from azul_records.core.record import SideEntry, side_entry_of
from azul_records.core.writing import compact_json
from azul_records.view.frame import Frame
from azul_records.view.packing import Json, Packer, tiles_of
from azul_records.view.prompts import Answers, Prompt
from azul_records.view.tree import Brancher, tree_of
from azul_records.web import recording
from azul_records.web.between_rounds import prompt_of, step_after
from azul_records.web.edits import LAST
from azul_records.web.game_files import ListedGame
from azul_records.web.notes import LOOK, Notes, notes_of
from azul_records.web.side_rounds import PROMPT, has_same_deal


class _Asker:
    """Makes the frames that ask. `tasks` gathers, by their labels, what the page needs in order to answer."""

    def __init__(self, game: AnyGame):
        self._game = game
        self.tasks: dict[str, Json] = {}

    def frames(self, notes: Notes) -> list[Frame]:
        game = self._game
        frames = tree_of(game, with_review_lines=False, ending=self._side_line_end)
        position = game.at("end")
        if recording.is_open(game) and not position.is_stalled:
            frames[-1] = replace(frames[-1], text=frames[-1].text[:-1])  # it goes on here, so it is not said to stop
        if prompt := recording.prompt(game, notes):
            is_turning_up = notes.move == LOOK or games.of(position).entering.shows_unknown(position)
            offers = {"at": LAST, "isChance": recording.is_up_to_chance(game, notes), "isTurningUp": is_turning_up}
            frames.append(self._frame(PROMPT, position, prompt, offers))
        return frames

    def _side_line_end(self, position: Position, steps: Sequence[str | SideEntry], prefix: str) -> Frame:
        last = side_entry_of(steps[-1])
        answers = () if last.move else notes_of(last).answers
        offers = {
            "at": f"{prefix}{len(steps)}",
            "isChance": not position.is_mid_round,
            "isInGame": has_same_deal(self._game, position),
            "canUndo": bool(answers),
        }
        return self._frame(
            prefix + PROMPT, position, prompt_of(partial(step_after, position), Answers(answers)), offers
        )

    def _frame(self, label: str, position: Position, prompt: Prompt, offers: Json) -> Frame:
        tiles = tiles_of(position) if prompt.colors else []
        self.tasks[label] = {**offers, "tiles": tiles, "colors": prompt.colors, "choices": prompt.choices}
        return Frame(label, "prompt", prompt.position or position, prompt.text, prompt.marks)


def state_of(game: AnyGame, listed_game: ListedGame, cursor: str | None = None, notice: str | None = None) -> Json:
    """Returns all that the page needs. It hands `record` and `version` back with each change."""
    assert game.record
    notes = notes_of(game.record)
    packer = Packer(with_choices=True)
    asker = _Asker(game)
    shown = packer.game(game, asker.frames(notes))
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
        "tasks": asker.tasks,
        "isEnginesTurn": recording.is_engines_turn(game, notes),
        "look": recording.offer_to_look(game, notes),
        "canUndo": recording.can_take_back(game, notes),
        "isReviewed": listed_game.listing.is_reviewed,
        "noReview": why_not(game),
        "noEngine": game_obstacle(game),
    }


def line_of(position: Position, moves: Sequence[str], prefix: str, number: int) -> Json:
    """Returns the frames of a line that is not in the game, through to its scoring."""
    packer = Packer(with_choices=True)
    frames = packer.frames(Brancher(by_tile=True).line(position, _as_written(position, moves), prefix, number))
    return {"frames": frames, "pools": packer.pools()}


def _as_written(position: Position, moves: Sequence[str]) -> list[str]:
    """Returns the moves with what chance adds to them, as far as they are legal.

    Raises UsageError for what is no move.
    """
    written = [position.spelled(move) for move in moves]
    with suppress(IllegalMove):
        for place, move in enumerate(written):
            written[place] = position.written(move)
            position = position.play(written[place])
    return written
