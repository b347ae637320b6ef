"""A game's own line as a side line writes it, and back. These functions change a record's JSON in place."""

from __future__ import annotations

from azul_records.core.notation import Notation
from azul_records.core.record import BETWEEN_MOVES, Document
from azul_records.games import BY_FORMAT
from azul_records.web.notes import KEY, notes_of, set_notes
from azul_records.web.refusals import Refusal

Line = list[str | Document]


def _notation(document: Document) -> Notation:
    return BY_FORMAT[document["format"]].notation


def first_round_of(document: Document) -> int:
    """Returns the number of the first entry of a record's rounds."""
    return _notation(document).first_round(document.get("start"))


def move_of(step: object) -> str:
    """Returns the move that a line's step is; empty for one between moves."""
    return str(step.get("move") or "") if isinstance(step, dict) else str(step)


def pop_scoring(document: Document, round_: Document) -> Document:
    """Returns the fields of a round that are about its scoring, which it then lacks."""
    return {key: round_.pop(key) for key in _notation(document).scoring_keys if key in round_}


def cut_off(document: Document, round_index: int, kept: int) -> Line:
    """Remove all that follows so many moves of a round, and return it as a line."""
    rounds = document["rounds"]
    line: Line = rounds[round_index]["moves"][kept:]
    del rounds[round_index]["moves"][kept:]
    step = _step(scoring=pop_scoring(document, rounds[round_index]) or None)
    for round_ in rounds[round_index + 1 :]:
        scoring = pop_scoring(document, round_)
        moves = round_.pop("moves")
        line += [{**step, "deal": round_}, *moves]
        step = _step(scoring=scoring or None)
    del rounds[round_index + 1 :]
    step |= _step(result=document.pop("result", None))
    notes = notes_of(document)
    set_notes(document, answers=(), move=None)
    unfinished: Document = {}
    set_notes(unfinished, answers=notes.answers, move=notes.move)
    return [*line, *filter(None, [step, unfinished])]


def _step(**parts: Document | None) -> Document:
    return {key: part for key, part in parts.items() if part is not None}


def extend(document: Document, line: Line) -> None:
    """Go on with the game by a line without faults. Raises Refusal where that would lose something of the line's."""
    for step in line:
        if isinstance(step, str) or move_of(step):
            document["rounds"][-1]["moves"].append(step)
            continue
        meta = step.get("meta", {})
        if step.keys() - {*BETWEEN_MOVES, "meta"} or not isinstance(meta, dict) or meta.keys() - {KEY}:
            raise Refusal("Between its rounds this line has notes that a game has no place for. Move them in its file.")
        if "scoring" in step:
            document["rounds"][-1] |= step["scoring"]
        if "deal" in step:
            document["rounds"].append({**step["deal"], "moves": []})
        if "result" in step:
            document["result"] = step["result"]
        notes = notes_of(step)
        set_notes(document, answers=notes.answers, move=notes.move)
