"""Frames as the JSON that the pages draw. `assets/types.d.ts` describes it from their side."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from pathlib import PurePath
from typing import TYPE_CHECKING, TypeVar

from azul_records import games
from azul_records.core.game import AnyGame
from azul_records.core.position import Position
from azul_records.core.review import FAULTY_GRADES, MoveReview
from azul_records.core.words import printable
from azul_records.view.frame import Frame
from azul_records.view.marks import Marks
from azul_records.view.notes import mark_meaning
from azul_records.view.reviews import chances_after_best, review_remarks
from azul_records.view.scene import Arrangement, Group, Item, Outline, Panel, Scene

if TYPE_CHECKING:
    from azul_records.view.views import View

Json = dict[str, object]
T = TypeVar("T")
_REAL_POSITIONS = ("start", "deal", "move", "decision", "scoring", "end")
_WORST_SHOWN = 3


class _Pool(dict[T, int]):
    """Numbers each value as it is first looked up."""

    def __missing__(self, value: T) -> int:
        self[value] = len(self)
        return self[value]


@lru_cache(maxsize=1024)
def _playable(position: Position, marks: Marks) -> tuple[Scene, str, list[int] | None]:
    """Kept, since the app packs a whole game again after each change, and most of it is as before."""
    view = games.of(position).view
    return view.lay_out(position, marks), position.code, view.known_choices(position)


class Packer:
    """Turns frames into JSON. What frames share stands once, in the `pools`, and they refer to it by number."""

    def __init__(self, *, with_choices: bool = False):
        self._with_choices = with_choices
        self._panels = _Pool[Panel]()
        self._arrangements = _Pool[tuple[Arrangement, ...]]()

    def pools(self) -> Json:
        """Returns the pools. Call it after the last frame."""
        outlines = _Pool[Outline]()
        groups = _Pool[Group]()
        items = _Pool[Item]()
        panels = [[outlines[panel.outline], *map(groups.__getitem__, panel.groups)] for panel in self._panels]
        packed_groups = [[group.spoken, *map(items.__getitem__, group.items)] for group in groups]
        shared = {"outlines": list(outlines), "items": list(items), "arrangements": list(self._arrangements)}
        return {**shared, "groups": packed_groups, "panels": panels}

    def scene(self, scene: Scene) -> Json:
        return {
            "panels": list(map(self._panels.__getitem__, scene.panels)),
            "arrangements": self._arrangements[scene.arrangements],
            "tallies": scene.tallies,
        }

    def frames(self, frames: Sequence[Frame]) -> list[Json]:
        return list(map(self.frame, frames))

    def frame(self, frame: Frame) -> Json:
        position = frame.position
        packed: Json = {
            "id": frame.label,
            "kind": frame.kind,
            "round": position.round,
            "text": [printable(line).strip() for line in frame.text],
            "scores": position.scores,
        }
        if self._with_choices:
            scene, code, choices = _playable(position, frame.marks)
            if frame.kind in _REAL_POSITIONS:
                packed["code"] = code
            if position.is_playing and (frame.kind in _REAL_POSITIONS or frame.entry):
                packed["turn"] = position.player
                packed |= {"choicesOf": code} if choices is None else {"choices": choices}
        else:
            scene = games.of(position).view.lay_out(position, frame.marks)
        packed["scene"] = self.scene(scene)
        if frame.comment:
            packed["comment"] = frame.comment
        if frame.warnings:
            packed["warnings"] = list(map(printable, frame.warnings))
        if frame.chip:
            packed |= {"seat": frame.marks.seat, "chip": frame.chip._asdict()}
        if frame.entry and frame.entry.mark:
            packed["mark"] = {"sign": frame.entry.mark, "meaning": mark_meaning(frame.entry.mark)}
        if frame.review:
            packed["review"] = self._review(frame.review, frame.marks.seat)
        if frame.verdict:
            packed["verdict"] = list(map(printable, frame.verdict))
        if frame.arrows:
            packed["arrows"] = [{"parts": arrow.choice.parts, "style": arrow.style} for arrow in frame.arrows]
        if frame.branches:
            packed["branches"] = [{"kind": each.kind, "frames": self.frames(each.frames)} for each in frame.branches]
        return packed

    def _review(self, review: MoveReview, mover: int) -> Json:
        packed: Json = {"grade": review.grade, "chances": review.win_chances}
        if review.grade in FAULTY_GRADES:
            packed["losses"] = review.loss.in_brief()
            packed["betterChances"] = chances_after_best(review, mover)
        if review.deal_luck:
            packed["luck"] = review.deal_luck
        if self._with_choices and review.grade in FAULTY_GRADES:
            packed["lines"] = {"better": review.after_best, "played": review.after_played}
        return packed

    def game(self, game: AnyGame, frames: Sequence[Frame]) -> Json:
        """Returns a game that is not unreadable, with these frames."""
        assert game.record
        record = game.record
        start = game.at("start")
        view = games.of(start).view
        about = [*view.about(start), record.event, record.date and record.date[:10], record.source, record.id]
        summary = _summary(frames, len(start.names))
        return {
            "names": start.names,
            "place": game.path and printable(f"{PurePath(game.path).name}:{game.index}"),
            "about": printable(" · ".join(filter(None, [*about, *game.quirks]))),
            "name": record.game,
            "arts": arts_of(view),
            "key": view.key,
            "comment": record.comment,
            "status": game.status,
            "scores": game.scores,
            "summary": summary,
            "reviewRemarks": list(map(printable, review_remarks(game))) if summary else [],
            "frames": self.frames(frames),
        }


def arts_of(view: View) -> dict[str, str]:
    """Returns the name of each of a game's colors, by its face."""
    return {face.art: face.name for face in view.faces[: view.color_count]}


def tiles_of(position: Position) -> list[Json]:
    """Returns each color of a position's game, with its letter, its face and its name."""
    title = games.of(position)
    colors = zip(title.notation.spelling.colors.letters, title.view.faces, strict=False)
    return [{"letter": letter, "art": face.art, "name": face.name} for letter, face in colors]


def _summary(frames: Sequence[Frame], seats: int) -> list[Json]:
    """Returns, by seat, what the review found; empty for a game without one."""
    reviewed = [(frame.marks.seat, frame.label, frame.review) for frame in frames if frame.review]
    if not reviewed:
        return []
    summary = []
    for seat in range(1, seats + 1):
        own = [(label, review) for mover, label, review in reviewed if mover == seat and review.grade != "forced"]
        faulty = [(label, review) for label, review in own if review.grade in FAULTY_GRADES]
        faulty.sort(key=lambda entry: entry[1].loss.severity, reverse=True)
        summary.append(
            {
                "decisions": len(own),
                "lost": round(sum(review.points_lost for _, review in own), 1),
                "luck": round(sum(review.deal_luck[seat - 1] for _, _, review in reviewed if review.deal_luck), 1),
                "grades": {grade: sum(review.grade == grade for _, review in own) for grade in FAULTY_GRADES},
                "worst": [label for label, _ in faulty[:_WORST_SHOWN]],
            }
        )
    return summary
