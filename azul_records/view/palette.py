"""The tiles' own colors, for every picture."""

TILE_COLORS = {"B": "#2a6bb5", "Y": "#eab126", "R": "#c8402f", "K": "#2d2f36", "W": "#a9dde0"}
TILE_INKS = {"B": "#ffffff", "Y": "#5c4200", "R": "#ffffff", "K": "#e9e4d8", "W": "#14565c"}
TEAL = "#3c9ca3"  # the white tile, dark enough for a line on paper
SEAT_COLORS = (TILE_COLORS["B"], TILE_COLORS["R"], "#d39a10", TEAL, TILE_COLORS["K"])
INK, MUTED, RULE = "#22242a", "#666a73", "#e3e0d8"
MARKER_COLOR, PAPER, CARD, PLATE = "#f4efe0", "#f6f4ee", "#ffffff", "#e9e2d0"

Polygon = tuple[tuple[float, float], ...]


def _turned(polygon: Polygon) -> tuple[Polygon, ...]:
    """The polygon and its three quarter turns about the tile's middle."""
    turns = [polygon]
    for _ in range(3):
        turns.append(tuple((20 - y, x) for x, y in turns[-1]))
    return tuple(turns)


# Each color has its own motif on a 20 by 20 tile, so that tiles can be told apart without color.
MOTIFS: dict[str, tuple[Polygon, ...]] = {
    "B": _turned(((10, 9.2), (7.6, 6), (10, 2.5), (12.4, 6))),
    "Y": _turned(((10, 3), (17, 10), (14.4, 10), (10, 5.6))),
    "R": _turned(((10, 10), (7.2, 10), (3.8, 6), (6, 3.8), (10, 7.2))),
    "K": _turned(((4.5, 4.5), (8.5, 4.5), (8.5, 8.5), (4.5, 8.5))),
    "W": tuple(
        tuple(
            (x, top + y)
            for x, y in ((3, 2), (6.5, 0), (10, 2), (13.5, 0), (17, 2), (17, 4), (13.5, 2), (10, 4), (6.5, 2), (3, 4))
        )
        for top in (5, 11)
    ),
}
