"""A game of the library as the page gets it: its tree of frames, and at its end what it waits for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from math import inf

from msgspec.structs import replace

from azul_records import games
from azul_records.analysis.engine import game_obstacle
from azul_records.core.errors import IllegalMove
from azul_records.core.game import AnyGame
from azul_records.core.position import Position
from azul_records.core.record import SideEntry, entry_of, side_entry_of
from azul_records.core.review import BestPlay
from azul_records.core.true_scores import first_error_beyond_scores
from azul_records.core.words import sentence_case
from azul_records.core.writing import compact_json, to_document
from azul_records.view.entering import EXTRA
from azul_records.view.frame import Frame
from azul_records.view.packing import Json, Packer, tiles_of
from azul_records.view.pieces import pictured
from azul_records.view.prompts import Answers, Prompt
from azul_records.view.tree import Brancher, tree_of
from azul_records.web import amending, recording
from azul_records.web.between_rounds import next_label, prompt_of, step_after
from azul_records.web.edits import LAST
from azul_records.web.listed_games import ListedGame
from azul_records.web.notes import Notes, notes_of
from azul_records.web.refusals import Refusal
from azul_records.web.side_rounds import PROMPT, has_same_deal


class _Asker:
    """Makes the frames that ask. `tasks` gathers, by their labels, what the page needs in order to answer."""

    def __init__(self, game: AnyGame):
        assert game.record
        self._game = game
        self._document = to_document(game.record)
        self.tasks: dict[str, Json] = {}

    def frames(self, notes: Notes) -> list[Frame]:
        game = self._game
        frames = tree_of(game, with_review_lines=False, ending=self._side_line_end)
        frames = [_without_code(frame) if frame.kind == "fault" else frame for frame in frames]
        position = game.at("end")
        if recording.is_open(game) and not position.is_stalled:
            frames[-1] = replace(frames[-1], text=frames[-1].text[:-1])  # it goes on here, so it is not said to stop
        if amendment := amending.due(self._document, game):
            prompt = amending.prompt(self._document, game, amendment)
            offers = {"at": LAST, "isChance": False, "canCancel": notes.amendment is not None}
            frames.append(self._frame(PROMPT, position, replace(prompt, text=_as_correction(prompt)), offers))
        elif asked := recording.prompt(game, notes):
            offers = {"at": LAST, "isChance": recording.is_up_to_chance(game, notes)}
            frames.append(self._frame(PROMPT, position, asked, offers))
        return frames

    def _side_line_end(self, position: Position, steps: Sequence[str | SideEntry], prefix: str) -> Frame:
        last = side_entry_of(steps[-1])
        answers = () if last.move else notes_of(last).answers
        offers = {
            "at": f"{prefix}{len(steps)}",
            "isChance": not position.is_mid_round,
            "isInGame": has_same_deal(self._game, position),
        }
        return self._frame(
            prefix + PROMPT, position, prompt_of(partial(step_after, position), Answers(answers)), offers
        )

    def _frame(self, label: str, position: Position, prompt: Prompt, offers: Json) -> Frame:
        tiles = tiles_of(position) if prompt.colors else []
        self.tasks[label] = {**offers, "tiles": tiles, "colors": prompt.colors, "choices": prompt.choices}
        return Frame(label, "prompt", prompt.position or position, prompt.text, prompt.marks)


def _without_code(fault: Frame) -> Frame:
    """A fault's first line ends with its code, which is for programs."""
    heading = fault.text[0].rpartition(": ")[0]
    return replace(fault, text=[sentence_case(heading) or "A fault", *fault.text[1:]])


def _as_correction(prompt: Prompt) -> list[str]:
    """A deal's usual words count the tiles to go, but here just one is asked for."""
    heap, _, place = prompt.topic.partition("#")
    if not prompt.colors or place.startswith(EXTRA):
        return prompt.text
    tile = f"tile {int(place) + 1}" if place.isdigit() else "its tile"
    return [f"{heap}, {tile}: tap its real color.", "The rest is kept."]


def _waiting(game: AnyGame) -> Json | None:
    """Returns the steps of a record that come after its fault, round by round, and the label of a move at fault."""
    fault = game.stopped_by
    if fault is None or game.record is None:
        return None
    played = Counter(step.round for step in game.steps if step.played)
    reached = game.at("end").round
    rounds = [
        {"round": number, "moves": [entry_of(move).move for move in round_.moves[played[number] :]]}
        for number, round_ in enumerate(game.record.rounds, game.first_round)
        if number > reached or len(round_.moves) > played[number]
    ]
    return {"rounds": rounds, "misfit": f"{fault.round}.{fault.move}" if fault.move else None}


def _correctable(game: AnyGame, notes: Notes) -> dict[str, str]:
    """Returns, by the label of each frame at which something other than a move can be corrected, that step's label."""
    assert game.record
    if notes.mode == "play":
        return {}
    has_deals = recording.has_deals(game)
    has_claims = notes.mode != "record"
    labels = {step.label: step.label for step in game.steps if step.kind == "deal" and has_deals}
    for step in game.steps:
        if step.kind == "scoring" and (has_claims or (has_deals and _has_choices(game, step.round))):
            labels[step.label] = step.label
        elif step.kind == "end" and has_claims:
            labels[step.label] = LAST
    wrong_claims = [error for error in game.errors if error is not game.stopped_by]
    in_order = sorted(wrong_claims, key=lambda error: error.round or inf)
    for number, error in enumerate(in_order, 1):
        labels[f"fault{number if number > 1 else ''}"] = f"{error.round}.end" if error.round else LAST
    if recording.prompt(game, notes) and not game.at("end").is_playing:
        labels[PROMPT] = next_label(game)
    return labels


def _has_choices(game: AnyGame, round_number: int) -> bool:
    assert game.record
    round_ = game.record.rounds[round_number - game.first_round]
    return any(getattr(round_, key) for key in games.of(game.record).notation.scoring_keys if key != "scores")


def entries_of(game: AnyGame, at: str) -> Json:
    """Returns what can be corrected of a deal, a scoring or the result. A deal comes with the game's set-up."""
    assert game.record
    document = to_document(game.record)
    steps = [] if at == LAST else [at]
    if "setup" in document and at.endswith(".0"):
        steps.append(amending.SETUP)
    entries = [_entry(game, step, *each) for step in steps for each in amending.entries(document, game, step)]
    claims = None
    if notes_of(document).mode != "record" and at == LAST:
        claims = {"round": None, "scores": None, "winners": [], **(document.get("result") or {})}
    elif notes_of(document).mode != "record" and at.endswith(".end"):
        numbers = {f"{each}.end": each for each, _ in enumerate(document["rounds"], game.first_round)}
        if at not in numbers:
            raise Refusal("This game has no such round.")
        number = numbers[at]
        claims = {"round": number, "scores": document["rounds"][number - game.first_round].get("scores")}
    return {"entries": entries, "claims": claims}


def _entry(game: AnyGame, step: str, asked: Prompt, answer: str) -> Json:
    """`shown` describes a button: its words, or words with a picture."""
    tile = next((each for each in tiles_of(game.at("start")) if each["letter"] == answer), None)
    if tile and answer in asked.colors:
        shown = pictured(str(tile["name"]), "", [str(tile["art"])])
    else:
        last_part = next(choice.parts[-1] for choice in asked.choices if choice.name == answer)
        shown = answer if "/" in last_part else last_part
    heading, _, detail = asked.topic.partition("#")
    if asked.seat and detail:
        shown = f"Line {detail}: column {shown}"
    return {"at": step, "topic": asked.topic, "heading": heading, "shown": shown}


def state_of(game: AnyGame, listed_game: ListedGame, cursor: str | None = None, notice: str | None = None) -> Json:
    """Returns all that the page needs. It hands `record` and `version` back with each change."""
    assert game.record
    notes = notes_of(game.record)
    packer = Packer(with_choices=True)
    asker = _Asker(game)
    shown = packer.game(game, asker.frames(notes))
    return {
        "id": listed_game.id,
        "version": listed_game.shown.digest,
        "record": compact_json(game.record).decode(),
        "place": str(listed_game.shown.place),
        "date": game.record.date or "",
        "isSample": listed_game.shown.place.path is None,
        "game": shown,
        "pools": packer.pools(),
        "cursor": cursor,
        "notice": notice,
        "mode": notes.mode,
        "isOpen": recording.is_open(game),
        "tasks": asker.tasks,
        "isEnginesTurn": recording.is_engines_turn(game, notes),
        "look": recording.offer_to_look(game, notes),
        "waiting": _waiting(game),
        "correctable": _correctable(game, notes),
        "canRescore": bool(game.corrections) and first_error_beyond_scores(game) is None,
        "isReviewed": listed_game.shown.verdict.is_reviewed,
        "noReview": listed_game.shown.verdict.no_review,
        "noEngine": game_obstacle(game),
    }


def line_of(position: Position, line: BestPlay, prefix: str, number: int) -> Json:
    """Returns the frames of a line that is not in the game, through to its scoring."""
    packer = Packer(with_choices=True)
    written = replace(line, moves=_as_written(position, line.moves))
    frames = packer.frames(Brancher(by_tile=True).line(position, written.steps, prefix, number))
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
