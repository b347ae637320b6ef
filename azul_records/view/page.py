"""Games as one web page. The page holds no rules: it draws the frames made here."""

from __future__ import annotations

import re
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from itertools import chain, repeat
from pathlib import PurePath
from typing import Any

import msgspec

from azul_records.palette import MOTIFS, TILE_COLORS, TILE_INKS
from azul_records.referee.game import Game
from azul_records.rules.board import Board
from azul_records.rules.tiles import LINES, printed_color
from azul_records.view.frames import Frame, frames_of
from azul_records.words import printable


def _frame_data(frame: Frame, boards: dict[Board, int]) -> dict[str, Any]:
    position, review = frame.position, frame.review
    data = {
        "id": frame.label,
        "kind": frame.kind,
        "round": position.round,
        "text": list(map(printable, frame.text)),
        "comment": frame.comment,
        "boards": [boards.setdefault(board, len(boards)) for board in position.boards],
        "turn": position.player if position.phase == "draft" else None,
        "winners": position.winners or None,
        "marks": frame.marks,
        "review": review
        and {
            "grade": review.grade,
            "lost": review.points_lost,
            "best": review.best,
            "chances": review.win_chances,
            "luck": review.deal_luck,
        },
    }
    if position.factories is not None:
        data |= {"factories": position.factories, "center": position.center, "marker": position.marker_holder is None}
        if not position.supply.lost and not position.supply.is_pooled:
            data |= {"bag": position.supply.bag, "lid": position.supply.lid}
    return {key: value for key, value in data.items() if value is not None}


def _game_data(game: Game, opens_on: str) -> dict[str, Any]:
    assert game.record and game._start
    record, rules = game.record, game._start.rules
    boards: dict[Board, int] = {}
    frames = [_frame_data(frame, boards) for frame in frames_of(game)]
    about = [
        record.event,
        record.date and record.date[:10],
        record.source,
        record.id,
        *["gray wall"] * (rules.wall == "gray"),
        *rules.quirks,
    ]
    return {
        "names": game._start.names,
        "place": game.path and printable(f"{PurePath(game.path).name}:{game.index}"),
        "about": printable(" · ".join(filter(None, about))),
        "comment": record.comment,
        "opensOn": opens_on,
        "status": game.status,
        "scores": game.scores,
        "pattern": [[printed_color(row, column) for column in LINES] for row in LINES]
        if rules.wall == "standard"
        else None,
        "floorCosts": rules.floor_costs,
        "boards": list(boards),
        "frames": frames,
    }


def _artwork() -> str:
    def motif(color: str) -> str:
        path = "".join("M" + "L".join(f"{x:g} {y:g}" for x, y in polygon) + "Z" for polygon in MOTIFS[color])
        return (
            f'<rect width="20" height="20" rx="3" fill="{TILE_COLORS[color]}"/><path '
            f'd="{path}" fill="{TILE_INKS[color]}"/>'
        )

    return "".join(f'<symbol id="tile-{color}" viewBox="0 0 20 20">{motif(color)}</symbol>' for color in MOTIFS)


def viewer_html(games: Sequence[Game], opens_on: Sequence[str] = ()) -> str:
    """For games that are not unreadable. `opens_on` has the label of the frame to show, for the first games."""
    assets = files("azul_records.view") / "assets"
    shown = list(map(_game_data, games, chain(opens_on, repeat(""))))
    data = msgspec.json.encode({"games": shown}).decode()
    first = games[0]._start
    parts = {
        "title": escape(" – ".join(first.names) if first and len(games) == 1 else f"{len(games)} games"),
        "artwork": _artwork(),
        "data": data.replace("<", "\\u003c"),  # so that no name can end the script element
        "styles": (assets / "viewer.css").read_text("utf-8"),
        "script": "\n".join((assets / name).read_text("utf-8") for name in ("table.js", "panels.js", "viewer.js")),
    }
    return re.sub(r"\{\{ (\w+) \}\}", lambda slot: parts[slot[1]], (assets / "viewer.html").read_text("utf-8"))


def notebook_html(game: Game) -> str:
    if game.status == "unreadable":
        return f"<pre>{escape(str(game.problems[0]))}</pre>"
    style = "width:100%;height:720px;border:0"
    return (
        f'<iframe title="Azul replay" sandbox="allow-scripts" style="{style}" '
        f'srcdoc="{escape(viewer_html([game]))}"></iframe>'
    )
