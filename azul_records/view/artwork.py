"""The tiles' faces, as a style sheet."""

from __future__ import annotations

from collections.abc import Iterable
from urllib.parse import quote

from azul_records.core.tiles import MARKER
from azul_records.view.palette import INK, MARKER_COLOR
from azul_records.view.scene import Face, Polygon

_NUMERAL = "M9.2 4.5h2.2v9.2h1.8v1.6H7v-1.6h2V7L7.2 7.9V6.1z"


def _path(polygons: Iterable[Polygon]) -> str:
    return "".join("M" + "L".join(f"{x:g} {y:g}" for x, y in polygon) + "Z" for polygon in polygons)


def _rule(art: str, ground: str, ink: str, path: str, shape: Polygon = ()) -> str:
    outline = f'path d="{_path([shape])}"' if shape else 'rect width="20" height="20"'
    picture = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20">'
        f'<{outline} fill="{ground}"/><path d="{path}" fill="{ink}"/></svg>'
    )
    return f'.art-{art} {{ background-image: url("data:image/svg+xml,{quote(picture)}"); }}\n'


def artwork_css(faces: Iterable[Face]) -> str:
    """Returns a class `art-X` for the marker and for each of these faces."""
    rules = [_rule(MARKER, MARKER_COLOR, INK, _NUMERAL)]
    for face in dict.fromkeys(faces):
        rules.append(_rule(face.art, face.color, face.ink, _path(face.motif), face.shape))
    return "".join(rules)
