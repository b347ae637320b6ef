"""The tiles' own colors, for every picture."""

from azul_records.view.scene import Face, Polygon

TILE_COLORS = {"B": "#2a6bb5", "Y": "#eab126", "R": "#c8402f", "K": "#2d2f36", "W": "#a9dde0"}
TILE_INKS = {"B": "#ffffff", "Y": "#5c4200", "R": "#ffffff", "K": "#e9e4d8", "W": "#14565c"}
TEAL = "#3c9ca3"  # the white tile, dark enough for a line on paper
INK = "#22242a"
MUTED = "#666a73"
RULE = "#e3e0d8"
MARKER_COLOR = "#f4efe0"
PAPER = "#f6f4ee"
CARD = "#ffffff"
PLATE = "#e9e2d0"


def turned(polygon: Polygon) -> tuple[Polygon, ...]:
    """Returns the polygon and its three quarter turns about the tile's middle."""
    turns = [polygon]
    for _ in range(3):
        turns.append(tuple((20 - y, x) for x, y in turns[-1]))
    return tuple(turns)


MOTIFS: dict[str, tuple[Polygon, ...]] = {
    "B": turned(((10, 9.2), (7.6, 6), (10, 2.5), (12.4, 6))),
    "Y": turned(((10, 3), (17, 10), (14.4, 10), (10, 5.6))),
    "R": turned(((10, 10), (7.2, 10), (3.8, 6), (6, 3.8), (10, 7.2))),
    "K": turned(((4.5, 4.5), (8.5, 4.5), (8.5, 8.5), (4.5, 8.5))),
    "W": tuple(
        tuple(
            (x, top + y)
            for x, y in ((3, 2), (6.5, 0), (10, 2), (13.5, 0), (17, 2), (17, 4), (13.5, 2), (10, 4), (6.5, 2), (3, 4))
        )
        for top in (5, 11)
    ),
}
_NAMES = {"B": "blue", "Y": "yellow", "R": "red", "K": "black", "W": "white"}
FACES = tuple(Face(art, name, TILE_COLORS[art], TILE_INKS[art], MOTIFS[art]) for art, name in _NAMES.items())
