"""Frames as the JSON that the pages draw. `assets/types.d.ts` describes it from their side."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from pathlib import PurePath
from typing import Any

from azul_records.notation.review import FAULTY_GRADES
from azul_records.referee.game import Game
from azul_records.rules.moves import target_name
from azul_records.rules.position import Position, Take
from azul_records.view.layout import lay_out, move_choice
from azul_records.view.notes import mark_meaning
from azul_records.view.scene import Arrow, Choice, Panel, Scene
from azul_records.view.step_frames import Frame
from azul_records.words import printable

Json = dict[str, Any]
_REAL_POSITIONS = ("start", "deal", "move", "decision", "scoring", "end")
_WORST_SHOWN = 3


def _present(fields: Json) -> Json:
    return {key: value for key, value in fields.items() if value is not None and value != [] and value != ()}


def chip(take: Take) -> Json:
    """Returns a move as a list shows it: so many of this tile, to there."""
    target = target_name(take.move[2] if take.to_line else "F").removeprefix("the ")
    return {"name": str(take.move), "art": take.move.color, "count": take.count, "target": target}


class Packer:
    """Turns frames into JSON. What frames share stands once, in the `pools`, and they refer to it by number."""

    def __init__(self, *, with_choices: bool = False):
        self._with_choices = with_choices
        self._pools: dict[str, dict[Any, int]] = {
            name: {} for name in ("items", "parts", "panels", "arrangements", "choices")
        }

    def _number(self, pool: str, value: Hashable) -> int:
        numbers = self._pools[pool]
        return numbers.setdefault(value, len(numbers))

    def pools(self) -> Json:
        """Returns the pools. Call it after the last frame."""
        panels = list(map(self._panel, self._pools["panels"]))
        return {**{name: list(values) for name, values in self._pools.items()}, "panels": panels}

    def _panel(self, panel: Panel) -> Json:
        items = self._pools["items"]
        return {
            **{name: getattr(panel, name) for name in ("name", "width", "height", "style", "spoken")},
            "items": [items.setdefault(item, len(items)) for item in panel.items],
            "parts": self._number("parts", panel.parts),
        }

    def scene(self, scene: Scene) -> Json:
        return {
            "panels": [self._number("panels", panel) for panel in scene.panels],
            "arrangements": self._number("arrangements", scene.arrangements),
            "tallies": scene.tallies,
        }

    def choices(self, choices: Iterable[Choice]) -> list[int]:
        return [self._number("choices", choice) for choice in choices]

    def legal_moves(self, position: Position) -> list[int]:
        return self.choices([move_choice(move, position.player) for move in position.legal_moves()])

    def frames(self, frames: Sequence[Frame]) -> list[Json]:
        return list(map(self.frame, frames))

    def frame(self, frame: Frame) -> Json:
        position = frame.position
        is_real = frame.kind in _REAL_POSITIONS
        takes_moves = self._with_choices and (is_real or frame.entry is not None)
        mark = frame.entry and frame.entry.mark
        return _present(
            {
                "id": frame.label,
                "kind": frame.kind,
                "round": position.round,
                "text": [printable(line).strip() for line in frame.text],
                "comment": frame.comment,
                "warnings": list(map(printable, frame.warnings)),
                "scene": self.scene(lay_out(position, frame.marks)),
                "scores": position.scores,
                "code": position.code if is_real else None,
                "turn": position.player if position.phase == "draft" and takes_moves else None,
                "choices": self.legal_moves(position) if takes_moves else None,
                "seat": frame.marks.seat or None,
                "chip": frame.take and chip(frame.take),
                "mark": mark and {"sign": mark, "meaning": mark_meaning(mark)},
                "review": self._review(frame),
                "arrows": list(map(arrow_json, frame.arrows)),
                "branches": [{"kind": branch.kind, "frames": self.frames(branch.frames)} for branch in frame.branches],
            }
        )

    def _review(self, frame: Frame) -> Json | None:
        if not (review := frame.review):
            return None
        line = review.line if self._with_choices and review.grade in FAULTY_GRADES else None
        facts = {"grade": review.grade, "lost": review.points_lost, "chances": review.win_chances}
        return _present({**facts, "luck": review.deal_luck, "line": line})

    def game(self, game: Game, frames: Sequence[Frame]) -> Json:
        """Returns a game that is not unreadable, with these frames."""
        assert game.record
        record = game.record
        start = game.at("start")
        about = [record.event, record.date and record.date[:10], record.source, record.id]
        if start.rules.wall == "gray":
            about.append("gray wall")
        return {
            "names": start.names,
            "place": game.path and printable(f"{PurePath(game.path).name}:{game.index}"),
            "about": printable(" · ".join(filter(None, [*about, *start.rules.quirks]))),
            "comment": record.comment,
            "status": game.status,
            "scores": game.scores,
            "summary": _summary(frames, len(start.names)),
            "frames": self.frames(frames),
        }


def arrow_json(arrow: Arrow) -> Json:
    return {"parts": arrow.choice.parts, "style": arrow.style}


def _summary(frames: Sequence[Frame], seats: int) -> list[Json]:
    """By seat, what the review found; empty for a game without one."""
    reviewed = [(frame.marks.seat, frame.label, frame.review) for frame in frames if frame.review]
    summary = []
    for seat in range(1, seats + 1) if reviewed else ():
        own = [(label, review) for mover, label, review in reviewed if mover == seat and review.grade != "forced"]
        faulty = [(label, review) for label, review in own if review.grade in FAULTY_GRADES]
        faulty.sort(key=lambda entry: -entry[1].points_lost)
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
