"""Games as one web page that works offline. The page holds no rules: it draws the frames made here."""

from __future__ import annotations

import json
import re
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from itertools import chain, repeat

import msgspec
from msgspec.structs import replace

from azul_records import games as family
from azul_records.core.game import AnyGame
from azul_records.core.words import printable
from azul_records.view.artwork import artwork_css
from azul_records.view.frame import Frame
from azul_records.view.packing import Packer
from azul_records.view.tree import tree_of

_MOST_SLIP_SEARCHES = 10  # each can take a second or two
_ASSETS = files("azul_records.view") / "assets"


def _with_suggestion(game: AnyGame, frames: list[Frame]) -> list[Frame]:
    slip = family.of(game.at("start")).referee.find_slip(game)
    if slip is None:
        return frames
    return [replace(frame, text=[*frame.text, slip.message]) if frame.label == "fault" else frame for frame in frames]


def _import_map() -> str:
    """Returns the page's modules, each as an address that holds it.

    Such an address has no neighbors, so imports go by name.
    """
    addresses = {}
    for module in sorted(_ASSETS.iterdir(), key=lambda asset: asset.name):
        if module.name.endswith(".js"):
            source = module.read_text("utf-8").replace(' from "./', ' from "azul/')
            addresses[f"azul/{module.name}"] = f"data:text/javascript;base64,{b64encode(source.encode()).decode()}"
    return json.dumps({"imports": addresses})


def viewer_html(games: Sequence[AnyGame], opens_on: Sequence[str] = (), notices: Sequence[str] = ()) -> str:
    """Returns the page, for games that have a start.

    `opens_on` has the label of the frame to show, for the first games. `notices` say what the page leaves out.
    """
    packer = Packer()
    shown = []
    searches = 0
    for game, label in zip(games, chain(opens_on, repeat("")), strict=False):
        frames = tree_of(game, with_review_lines=True)
        if game.errors and searches < _MOST_SLIP_SEARCHES:
            searches += 1
            frames = _with_suggestion(game, frames)
        shown.append({**packer.game(game, frames), "opensOn": label})
    data = {"games": shown, "pools": packer.pools(), "notices": list(map(printable, notices))}
    faces = [face for game in games for face in family.of(game.at("start")).view.faces]
    parts = {
        "title": escape(" – ".join(games[0].at("start").names) if len(games) == 1 else f"{len(games)} games"),
        "data": msgspec.json.encode(data).decode().replace("<", "\\u003c"),  # so that no name can end the element
        "styles": artwork_css(faces)
        + "".join((_ASSETS / name).read_text("utf-8") for name in ("base.css", "viewer.css")),
        "modules": _import_map(),
    }
    return re.sub(r"\{\{ (\w+) \}\}", lambda slot: parts[slot[1]], (_ASSETS / "offline.html").read_text("utf-8"))


def notebook_html(game: AnyGame) -> str:
    """Returns the page for a notebook's cell."""
    style = "width:100%;height:720px;border:0"
    return (
        f'<iframe title="Azul replay" sandbox="allow-scripts" style="{style}" '
        f'srcdoc="{escape(viewer_html([game]))}"></iframe>'
    )
