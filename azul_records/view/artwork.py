"""The tiles' faces, as a style sheet."""

from __future__ import annotations

from urllib.parse import quote

from azul_records.games.classic.rules.tiles import COLOR_NAMES, MARKER
from azul_records.view.palette import INK, MARKER_COLOR, MOTIFS, TILE_COLORS, TILE_INKS

ART_NAMES = COLOR_NAMES  # the kinds of tile that a scene's tallies count, in their order
_NUMERAL = "M9.2 4.5h2.2v9.2h1.8v1.6H7v-1.6h2V7L7.2 7.9V6.1z"


def _rule(art: str, ground: str, ink: str, path: str) -> str:
    picture = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20">'
        f'<rect width="20" height="20" fill="{ground}"/><path d="{path}" fill="{ink}"/></svg>'
    )
    return f'.art-{art} {{ background-image: url("data:image/svg+xml,{quote(picture)}"); }}\n'


def artwork_css() -> str:
    """Returns a class `art-X` for each tile X."""
    rules = [_rule(MARKER, MARKER_COLOR, INK, _NUMERAL)]
    for color, polygons in MOTIFS.items():
        path = "".join("M" + "L".join(f"{x:g} {y:g}" for x, y in polygon) + "Z" for polygon in polygons)
        rules.append(_rule(color, TILE_COLORS[color], TILE_INKS[color], path))
    return "".join(rules)
