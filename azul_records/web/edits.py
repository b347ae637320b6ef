"""The changes that the page can ask for, and what each does to a game."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from azul_records import games
from azul_records.core.game import AnyGame, judge
from azul_records.core.notation import from_document
from azul_records.core.position import Position
from azul_records.core.record import Document, Mark, Record
from azul_records.core.writing import to_document
from azul_records.web import branching, correcting, recording
from azul_records.web.lines import move_of
from azul_records.web.notes import LOOK, Level, notes_of, set_notes
from azul_records.web.refusals import Refusal
from azul_records.web.side_rounds import LineEnd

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


class Answer(_Edit, frozen=True):
    """To what is asked at the end of the game, or of the side line `at`."""

    answer: Name
    at: Label = LAST


class Deal(_Edit, frozen=True):
    """All that chance decides there, at random; or in a side line, the tiles that the game itself was dealt."""

    at: Label = LAST
    as_in_game: bool = False


class Look(_Edit, frozen=True):
    """The player to move turns up something that the record does not know yet."""


class Reply(_Edit, frozen=True):
    """The engine's move."""


class Undo(_Edit, frozen=True):
    at: Label = LAST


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


Edit = Play | Annotate | Delete | Promote | Answer | Deal | Look | Reply | Undo | Mend | Correct | Rename | Restore
ChooseMove = Callable[[Position, Level], str]


class Edited(NamedTuple):
    game: AnyGame
    cursor: str


def apply(record: Record, edit: Edit, choose_move: ChooseMove) -> Edited:
    """Returns the changed game and the frame to show. Raises an AzulError where the change cannot be made."""
    referee = games.of(record).referee
    record = referee.with_current_reviews(record)  # so that the grades before a change outlive it
    document = to_document(record)
    steps_before = _own_steps(document)
    game = judge(record)
    if game.start is None:
        raise Refusal(game.problems[0].message)
    cursor = LAST
    match edit:
        case Play(at, [move]) if recording.awaits_luck(game, notes_of(document), at, move):
            set_notes(document, move=move, answers=())
        case Play(at, moves):
            cursor = branching.play(document, game, at, moves, may_extend=recording.is_open(game))
            if _own_steps(document) != steps_before:
                set_notes(document, move=None, answers=())
        case Annotate(at, comment, mark):
            branching.annotate(document, at, comment, mark)
            cursor = at
        case Delete(at):
            cursor = branching.delete(document, at)
        case Promote(at):
            if not game.errors:
                recording.unfile_chance(document, game, branching.round_of(at))
            cursor = branching.promote(document, game, at)
        case Answer(answer, at) if at != LAST:
            cursor = LineEnd(document, game, at).answer(answer)
        case Deal(at, as_in_game) if at != LAST:
            end = LineEnd(document, game, at)
            cursor = end.deal_as_in_game() if as_in_game else end.deal_at_random(recording.CHANCE)
        case Undo(at) if at != LAST:
            cursor = LineEnd(document, game, at).take_back()
        case Answer(answer):
            recording.answer(document, game, answer)
        case Deal():
            recording.deal_at_random(document, game)
        case Look():
            if not recording.offer_to_look(game, notes_of(document)):
                raise Refusal("Nothing can be turned up now.")
            set_notes(document, move=LOOK)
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
    if isinstance(edit, Promote):
        goes_on = "~" not in cursor
    else:
        has_changed = isinstance(edit, Answer | Deal | Look) or _own_steps(document) != steps_before
        goes_on = recording.is_open(game) and "~" not in cursor and has_changed and not isinstance(edit, Undo)
    changed = recording.advance(document) if goes_on else recording.judged(document)
    if isinstance(edit, Promote) and changed.errors and not game.errors:
        raise Refusal(f"{branching.HAS_FAULT} {changed.errors[0].message}")
    if isinstance(edit, Play | Reply) and goes_on and recording.prompt(changed, notes_of(document)):
        cursor = LAST
    return Edited(recording.with_chance_filed(changed), cursor)


def as_copy_of(record: Record, digest: str) -> Record:
    """Returns the record, noted as standing for the game with this digest."""
    document = to_document(record)
    set_notes(document, copy_of=digest)
    copy: Record = from_document(document)
    return copy


def _own_steps(document: Document) -> object:
    """Returns what changes when the game itself goes on, and not when it gains a side line or a comment."""
    return [list(map(move_of, round_["moves"])) for round_ in document["rounds"]]


def _reply(document: Document, game: AnyGame, choose_move: ChooseMove) -> str:
    notes = notes_of(document)
    if not recording.is_engines_turn(game, notes):
        raise Refusal("It is not the engine's turn.")
    move = choose_move(game.at("end"), notes.level)
    return branching.play(document, game, game.steps[-1].label, [move], may_extend=True)
