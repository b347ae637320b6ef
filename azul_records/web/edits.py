"""The changes that the page can ask for, and what each does to a game."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from azul_records.core import limits
from azul_records.core.game import AnyGame, judge
from azul_records.core.position import Position
from azul_records.core.record import Document, Mark, Record
from azul_records.core.saved_reviews import with_current_reviews
from azul_records.core.writing import to_document
from azul_records.web import amending, branching, correcting, recording
from azul_records.web.lines import move_of
from azul_records.web.notes import LOOK, Level, notes_of, set_notes
from azul_records.web.refusals import Refusal
from azul_records.web.side_rounds import LineEnd

Name = Annotated[str, Meta(max_length=200)]
Label = Annotated[str, Meta(max_length=400)]
Line = Annotated[list[Name], Meta(min_length=1, max_length=limits.MOVES_A_ROUND)]
LAST = "end"


class _Edit(Struct, frozen=True, tag=str.lower, tag_field="do"):
    pass


class Play(_Edit, frozen=True):
    """With `takes_over`, moves that leave the game's own line become it, and the rest of that a side line."""

    at: Label
    moves: Line
    takes_over: bool = False


class Annotate(_Edit, frozen=True):
    at: Label
    comment: Annotated[str, Meta(max_length=10_000)]
    mark: Mark | None


class Delete(_Edit, frozen=True):
    at: Label


class Promote(_Edit, frozen=True):
    at: Label


class Answer(_Edit, frozen=True):
    """To what is asked at the end of the game, or of the side line `at`. `is_tile` where a color was tapped."""

    answer: Name
    at: Label = LAST
    is_tile: bool = False


class Deal(_Edit, frozen=True):
    """All that chance decides there, at random; or in a side line, the tiles that the game itself was dealt."""

    at: Label = LAST
    as_in_game: bool = False


class Look(_Edit, frozen=True):
    """The player to move turns up something that the record does not know yet."""


class Reply(_Edit, frozen=True):
    """The engine's move."""


class Mend(_Edit, frozen=True):
    pass


class Correct(_Edit, frozen=True):
    """The move that was really made after `at`; with `is_added`, one that was left out."""

    at: Label
    move: Name
    is_added: bool = False


class Shift(_Edit, frozen=True):
    """The move was made one earlier or later."""

    at: Label
    by: Literal[-1, 1]


class Remove(_Edit, frozen=True):
    at: Label


class Drop(_Edit, frozen=True):
    """All the steps that are waiting."""


class Reopen(_Edit, frozen=True):
    """One question of a set-up, a deal or a scoring. Without a topic, the question that is open is left as it was."""

    at: Label = LAST
    topic: Name = ""


class Claim(_Edit, frozen=True):
    """The scores of a round, or without one the result."""

    round: Annotated[int, Meta(ge=1)] | None
    scores: Annotated[list[Annotated[int, Meta(ge=-9999, le=9999)]], Meta(max_length=4)]
    winners: Annotated[list[Annotated[int, Meta(ge=1, le=4)]], Meta(max_length=4)] = []


class Rescore(_Edit, frozen=True):
    """The true scores and winners, in place of wrong ones."""


class Rename(_Edit, frozen=True):
    at: Label
    names: Annotated[list[Name], Meta(max_length=4)]
    date: Name


Correction = Correct | Shift | Remove | Drop | Reopen | Claim
Edit = Play | Annotate | Delete | Promote | Answer | Deal | Look | Reply | Mend | Rescore | Rename | Correction
ChooseMove = Callable[[Position, Level], str]


class Edited(NamedTuple):
    game: AnyGame
    cursor: str


def apply(record: Record, edit: Edit, choose_move: ChooseMove) -> Edited:
    """Returns the changed game and the frame to show. Raises an AzulError where the change cannot be made."""
    record = with_current_reviews(record)  # so that the grades before a change outlive it
    document = to_document(record)
    game = judge(record)
    if game.start is None:
        raise Refusal(game.problems[0].message)
    if isinstance(edit, Rescore):
        return Edited(judge(correcting.rescored(game)), LAST)
    if isinstance(edit, Answer) and edit.at == LAST and (amendment := amending.due(document, game)):
        amending.answer(document, game, amendment, edit.answer)
        return _corrected(document, amendment.at)
    if isinstance(edit, Correction):
        return _corrected(document, _correct(document, game, edit))
    if not isinstance(edit, Annotate | Rename):
        set_notes(document, amendment=None)
    return _played(document, game, edit, choose_move)


def _correct(document: Document, game: AnyGame, edit: Correction) -> str:
    """Returns the label of the step that was corrected."""
    if isinstance(edit, Reopen) and edit.topic:
        amending.reopen(document, game, edit.at, edit.topic)
        return LAST
    set_notes(document, amendment=None)
    if isinstance(edit, Correct | Shift | Remove):
        recording.set_aside_half_entered(document, game)
    match edit:
        case Correct(at, move, is_added):
            recording.unfile_chance(document, game, branching.round_of(at))
            spot = branching.own_spot(document, at)
            correcting.correct(document, recording.judged(document), at, move, is_added=is_added)
            return spot.at(spot.played + 1).label
        case Shift(at, by):
            correcting.shift(document, at, by)
            return at
        case Remove(at):
            recording.unfile_chance(document, game, branching.round_of(at))
            spot = branching.own_spot(document, at)
            correcting.remove(document, game, at)
            return spot.at(spot.played - 1).label
        case Drop():
            correcting.drop_waiting(document, game)
            recording.drop_set_aside(document)
            set_notes(document, answers=(), move=None)
        case Claim(number, scores, winners):
            correcting.claim(document, number, scores, winners)
            return f"{number}.end" if number else LAST
    return LAST


def _corrected(document: Document, label: str) -> Edited:
    """At a table, the board goes back to where play stands."""
    _tidy(document)
    game = correcting.settle(document)
    notes = notes_of(document)
    if amending.due(document, game):
        label = LAST
    elif game.errors:
        label = "fault"
    elif notes.mode == "record" and recording.is_open(game):
        label = LAST
    return Edited(recording.with_chance_filed(game), label)


def _tidy(document: Document) -> None:
    for round_ in document["rounds"]:
        branching.tidy(round_["moves"])


def _played(document: Document, game: AnyGame, edit: Edit, choose_move: ChooseMove) -> Edited:
    steps_before = _own_steps(document)
    cursor = _play(document, game, edit, choose_move)
    _tidy(document)
    if isinstance(edit, Promote):
        goes_on = "~" not in cursor
    else:
        has_changed = isinstance(edit, Answer | Deal | Look) or _own_steps(document) != steps_before
        goes_on = recording.is_open(game) and "~" not in cursor and has_changed
    changed = recording.advance(document) if goes_on else recording.judged(document)
    if isinstance(edit, Promote) and changed.errors and not game.errors:
        raise Refusal(f"{branching.HAS_FAULT} {changed.errors[0].message}")
    if isinstance(edit, Play | Reply) and goes_on and recording.prompt(changed, notes_of(document)):
        cursor = LAST
    if isinstance(edit, Rename):
        assert changed.record
        changed = judge(with_current_reviews(changed.record))
    return Edited(recording.with_chance_filed(changed), cursor)


def _play(document: Document, game: AnyGame, edit: Edit, choose_move: ChooseMove) -> str:
    """Make an edit that is no correction, and return the frame to show."""
    match edit:
        case Play(at, [move]) if recording.awaits_luck(game, notes_of(document), at, move):
            set_notes(document, move=move, answers=())
        case Play(at, moves, True):
            recording.unfile_chance(document, game, branching.round_of(at))
            cursor = branching.play(document, game, at, moves, may_extend=False)
            return branching.promote(document, game, cursor) if "~" in cursor else cursor
        case Play(at, moves):
            steps_before = _own_steps(document)
            cursor = branching.play(document, game, at, moves, may_extend=recording.is_open(game))
            if _own_steps(document) != steps_before:
                set_notes(document, move=None, answers=())
            return cursor
        case Annotate(at, comment, mark):
            branching.annotate(document, at, comment, mark)
            return at
        case Delete(at):
            return branching.delete(document, at)
        case Promote(at):
            if not game.errors:
                recording.unfile_chance(document, game, branching.round_of(at))
            return branching.promote(document, game, at)
        case Answer(answer, at) if at != LAST:
            return LineEnd(document, game, at).answer(answer)
        case Deal(at, as_in_game) if at != LAST:
            end = LineEnd(document, game, at)
            return end.deal_as_in_game() if as_in_game else end.deal_at_random(recording.CHANCE)
        case Answer(answer, _, is_tile):
            recording.answer(document, game, answer, is_tile=is_tile)
        case Deal():
            recording.deal_at_random(document, game)
        case Look():
            if not recording.offer_to_look(game, notes_of(document)):
                raise Refusal("Nothing can be turned up now.")
            set_notes(document, move=LOOK)
        case Reply():
            return _reply(document, game, choose_move)
        case Mend():
            return correcting.mend(document, game)
        case Rename(at, names, day):
            correcting.rename(document, names, day)
            return at
    return LAST


def words_for(edit: Edit, before: Position) -> str:
    """Returns what an edit is called when it is undone. `before` is any position of its game."""
    match edit:
        case Play(_, moves):
            return f"the move {moves[-1]}" if len(moves) == 1 else "a side line"
        case Answer(answer, _, True):
            colors = before.supply.colors
            return f"a {colors.names.get(answer, answer)} {colors.noun}"
        case Answer(answer):
            return f"the choice of {answer}"
        case Correct(_, move, is_added):
            return f"adding the move {move}" if is_added else f"the correction to {move}"
    return _WORDS[type(edit)]


_WORDS: dict[type[Edit], str] = {
    Annotate: "a comment",
    Delete: "deleting a side line",
    Promote: "promoting a line",
    Deal: "filling in the deal",
    Look: "turning something up",
    Reply: "the engine's move",
    Mend: "the mend",
    Rescore: "the true scores",
    Rename: "the names and the date",
    Shift: "swapping two moves",
    Remove: "removing a move",
    Drop: "removing the steps that were waiting",
    Reopen: "a correction",
    Claim: "the corrected scores",
}


def _own_steps(document: Document) -> object:
    """Returns what changes when the game itself goes on, and not when it gains a side line or a comment."""
    return [list(map(move_of, round_["moves"])) for round_ in document["rounds"]]


def _reply(document: Document, game: AnyGame, choose_move: ChooseMove) -> str:
    notes = notes_of(document)
    if not recording.is_engines_turn(game, notes):
        raise Refusal("It is not the engine's turn.")
    move = choose_move(game.at("end"), notes.level)
    return branching.play(document, game, game.steps[-1].label, [move], may_extend=True)
