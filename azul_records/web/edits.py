"""The changes that the page can ask for, and what each does to a game."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from azul_records import games
from azul_records.core.game import judge
from azul_records.core.notation import from_document
from azul_records.core.record import AnyRecord, Mark
from azul_records.core.writing import to_document
from azul_records.games import BY_NAME
from azul_records.games.classic.notation.record import FORMAT, Record
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.rules.code_reading import parse_code
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.web import branching, correcting, recording
from azul_records.web.notes import Document, Level, notes_of, set_notes
from azul_records.web.refusals import Refusal

Name = Annotated[str, Meta(max_length=200)]
Label = Annotated[str, Meta(max_length=400)]
Line = Annotated[list[Name], Meta(min_length=1, max_length=40)]
LAST = "end"


class _Edit(Struct, frozen=True, tag=str.lower, tag_field="do"):
    pass


class Play(_Edit, frozen=True):
    at: Label
    moves: Line


class Annotate(_Edit, frozen=True):
    at: Label
    comment: Annotated[str, Meta(max_length=10_000)]
    mark: Mark | None


class Delete(_Edit, frozen=True):
    at: Label


class Promote(_Edit, frozen=True):
    at: Label


class Deal(_Edit, frozen=True):
    """One tile; without a color, the whole deal at random."""

    color: Name | None = None


class Column(_Edit, frozen=True):
    column: int


class Reply(_Edit, frozen=True):
    """The engine's move."""


class Undo(_Edit, frozen=True):
    pass


class Mend(_Edit, frozen=True):
    pass


class Correct(_Edit, frozen=True):
    """The move that was really made after `at`."""

    at: Label
    move: Name


class Rename(_Edit, frozen=True):
    at: Label
    names: Annotated[list[Name], Meta(max_length=4)]
    date: Name


class Restore(_Edit, frozen=True):
    """Save the record as it was sent, which is an earlier state of the game."""

    at: Label


Edit = Play | Annotate | Delete | Promote | Deal | Column | Reply | Undo | Mend | Correct | Rename | Restore
ChooseMove = Callable[[ClassicPosition, Level], str]


class Edited(NamedTuple):
    """`is_new_game` says that the old one must be kept beside it, since it has lost its later rounds."""

    game: Game
    cursor: str
    is_new_game: bool = False


def apply(record: AnyRecord, edit: Edit, choose_move: ChooseMove) -> Edited:
    """Returns the changed game and the frame to show. Raises an AzulError where the change cannot be made."""
    referee = games.of(record).referee
    record = referee.with_current_reviews(record)  # so that the grades before a change outlive it
    document = to_document(record)
    steps_before = _own_steps(document)
    game = judge(record)
    if game.start is None:
        raise Refusal(game.problems[0].message)
    is_sequel = not isinstance(record, Record)
    if is_sequel and not isinstance(edit, Play | Annotate | Delete | Promote | Correct | Rename | Restore):
        raise Refusal(f"In {BY_NAME[record.game].title} the board can try, correct and comment on moves, and no more.")
    cursor = LAST
    is_new_game = False
    match edit:
        case Play(at, moves):
            cursor = branching.play(document, game, at, moves, may_extend=recording.is_open(game))
        case Annotate(at, comment, mark):
            branching.annotate(document, at, comment, mark)
            cursor = at
        case Delete(at):
            cursor = branching.delete(document, at)
        case Promote(at):
            is_new_game = branching.promotion_cuts_game(document, game, at)
            cursor = branching.promote(document, at)
            if "~" not in cursor:
                set_notes(document, dealing="", columns=())
            if is_new_game:
                set_notes(document, copy_of=None)
        case Deal(color):
            if color is None:
                recording.deal_at_random(document, game)
            else:
                recording.deal_tile(document, game, color)
        case Column(column):
            recording.choose_column(document, game, column)
        case Reply():
            cursor = _reply(document, game, choose_move)
        case Undo():
            recording.take_back(document, game)
        case Mend():
            cursor = correcting.mend(document, game)
        case Correct(at, move):
            cursor = correcting.correct(document, game, at, move)
        case Rename(at, names, day):
            correcting.rename(document, names, day)
            document = to_document(referee.with_current_reviews(from_document(document)))
            cursor = at
        case Restore(at):
            return Edited(game, at)
    for round_ in document["rounds"]:
        branching.tidy(round_["moves"])
    goes_on = recording.is_open(game) and "~" not in cursor and _own_steps(document) != steps_before
    can_deal = not is_sequel and not game.at("start").rules.has_special_factories
    changed = recording.advance(document) if goes_on or (is_new_game and can_deal) else recording.judged(document)
    if isinstance(edit, Promote) and changed.errors and not game.errors:
        raise Refusal(f"This line has a fault, so it cannot become the game's own. {changed.errors[0].message}")
    if isinstance(edit, Play | Reply) and goes_on and changed.at("end").phase in ("deal", "tiling"):
        cursor = LAST
    return Edited(changed, cursor, is_new_game)


def as_copy_of(record: AnyRecord, digest: str) -> AnyRecord:
    """Returns the record, noted as standing for the game with this digest."""
    document = to_document(record)
    set_notes(document, copy_of=digest)
    copy: AnyRecord = from_document(document)
    return copy


def _own_steps(document: Document) -> object:
    """What changes when the game itself goes on, and not when it gains a side line or a comment."""
    moves = [[move if isinstance(move, str) else move["move"] for move in each["moves"]] for each in document["rounds"]]
    return moves, notes_of(document).columns


def _reply(document: Document, game: Game, choose_move: ChooseMove) -> str:
    notes = notes_of(document)
    if not recording.is_engines_turn(game, notes):
        raise Refusal("It is not the engine's turn.")
    move = choose_move(game.at("end"), notes.level)
    return branching.play(document, game, game.steps[-1].label, [move], may_extend=True)


class NewGame(Struct, frozen=True):
    """`seat` and `level` are for a game against the engine. With a `start`, that decides the wall and the opener."""

    players: Annotated[list[Name], Meta(min_length=2, max_length=4)]
    mode: Literal["record", "play"] | None = None
    wall: Literal["standard", "gray"] = "standard"
    start: Annotated[str, Meta(max_length=2000)] | None = None
    seat: Annotated[int, Meta(ge=1, le=4)] = 1
    level: Level = "casual"


def new_game(wanted: NewGame) -> Game:
    """Returns the game, ready for its first step. Raises an AzulError where it cannot be played."""
    names = [name.strip() or f"Player {seat}" for seat, name in enumerate(wanted.players, 1)]
    document: Document = {"format": FORMAT, "date": date.today().isoformat(), "players": names, "rounds": []}
    if wanted.start is not None:
        position = parse_code(wanted.start)
        if position.factories is None:
            raise Refusal("This position is from a game without deals, so it cannot be played on.")
        if position.rules.has_special_factories:
            raise Refusal("The board cannot deal special factories, so this position cannot be played on.")
        document["start"] = position.code
    elif wanted.wall == "gray":
        document["rules"] = {"wall": "gray"}
    if wanted.mode == "play":
        if wanted.seat > len(names):
            raise Refusal(f"There is no seat {wanted.seat}.")
        set_notes(document, seat=wanted.seat, level=wanted.level)
    set_notes(document, mode=wanted.mode)
    return recording.advance(document)
