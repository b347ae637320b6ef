"""The tiles' faces, as a style sheet."""

from __future__ import annotations

from collections.abc import Iterable
from urllib.parse import quote

from azul_records.core.tiles import MARKER
from azul_records.view.palette import INK, MARKER_COLOR
from azul_records.view.scene import Face

_NUMERAL = "M9.2 4.5h2.2v9.2h1.8v1.6H7v-1.6h2V7L7.2 7.9V6.1z"


def _rule(art: str, ground: str, ink: str, path: str) -> str:
    picture = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20">'
        f'<rect width="20" height="20" fill="{ground}"/><path d="{path}" fill="{ink}"/></svg>'
    )
    return f'.art-{art} {{ background-image: url("data:image/svg+xml,{quote(picture)}"); }}\n'


def artwork_css(faces: Iterable[Face]) -> str:
    """Returns a class `art-X` for the marker and for each of these faces."""
    rules = [_rule(MARKER, MARKER_COLOR, INK, _NUMERAL)]
    for face in dict.fromkeys(faces):
        path = "".join("M" + "L".join(f"{x:g} {y:g}" for x, y in polygon) + "Z" for polygon in face.motif)
        rules.append(_rule(face.art, face.color, face.ink, path))
    return "".join(rules)
