"""What a new game of each kind may choose, and its record."""

from __future__ import annotations

from datetime import date
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from azul_records import games
from azul_records.core.position import Position
from azul_records.core.record import Record
from azul_records.core.starting import Options, new_record
from azul_records.core.writing import to_document
from azul_records.view.packing import Json
from azul_records.view.prompts import Answers
from azul_records.web import recording
from azul_records.web.edits import Name
from azul_records.web.notes import Level, set_notes
from azul_records.web.refusals import Refusal


class NewGame(Struct, frozen=True):
    """`seat` and `level` are for a game against the engine. `setup` has the answers about a set-up that is not random.

    With a `start`, that decides the game, its settings and its set-up.
    """

    players: Annotated[list[Name], Meta(min_length=2, max_length=4)]
    game: Name | None = None
    mode: Literal["record", "play"] | None = None
    settings: dict[Literal["wall", "factories"], Name] = {}
    setup: Annotated[list[Name], Meta(max_length=200)] | None = None
    start: Annotated[str, Meta(max_length=2000)] | None = None
    seat: Annotated[int, Meta(ge=1, le=4)] = 1
    level: Level = "casual"
    request: Name = ""  # one that comes again makes no second game


def offer_of(title: games.Title) -> Json:
    """Returns what the page needs to know of a kind of game before it has one."""
    return {
        "title": title.title,
        "seats": title.position.player_counts,
        "settings": title.entering.settings,
        "hasSetup": title.entering.has_setup,
        "levels": [level for level in get_args(Level) if level != "casual" or len(title.play.merits) > 1],
        "choices": title.view.every_choice(),
    }


def new_game(wanted: NewGame) -> Record:
    """Returns the game, ready for its first step.

    Raises Waiting while its set-up needs more answers, and an AzulError where it cannot be played.
    """
    names = [name.strip() or f"Player {seat}" for seat, name in enumerate(wanted.players, 1)]
    if wanted.start is None:
        title = games.named(wanted.game)
        is_special = wanted.settings.get("factories") == "special"
        options = Options(wanted.settings.get("wall", "standard"), special_factories=is_special)
        document = to_document(new_record(title, names, options, recording.CHANCE))
        if wanted.setup is not None and title.entering.has_setup:
            document["setup"] = title.entering.setup(names, options, Answers(wanted.setup))
    else:
        position = Position.parse(wanted.start, names)
        if not position.shows_table:
            raise Refusal("This position is from a game without deals, so it cannot be played on.")
        document = to_document(new_record(games.of(position), names, Options(), recording.CHANCE, position.code))
    document["date"] = date.today().isoformat()
    if wanted.mode == "play":
        if wanted.seat > len(names):
            raise Refusal(f"There is no seat {wanted.seat}.")
        set_notes(document, seat=wanted.seat, level=wanted.level)
    set_notes(document, mode=wanted.mode)
    game = recording.advance(document)
    if game.errors:
        raise Refusal(game.errors[0].message)
    record: Record | None = game.record
    assert record
    return record
