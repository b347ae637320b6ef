"""Azul Duel's tiles, plates and chips."""

from __future__ import annotations

from azul_records.games.duel.rules.material import CELL_NAMES, COLORS, JOKER, SPECIAL, UNKNOWN_CHIP
from azul_records.view.palette import MOTIFS, TILE_COLORS, TILE_INKS, turned
from azul_records.view.pieces import slot, tile
from azul_records.view.scene import Box, Face, Item, Label

ART = "duel-"
CHIP_SIZE = 30
CELL = 26
_PRINT = 17
_LOOKS = {
    **{color: (TILE_COLORS[color], TILE_INKS[color], MOTIFS[color]) for color in COLORS.letters},
    JOKER: ("#4c9a62", "#ffffff", turned(((10, 10), (8.4, 8.4), (10, 2), (11.6, 8.4)))),
    SPECIAL: ("#8a5aa6", "#f6e7b0", turned(((10, 3), (15, 5), (17, 10), (13.5, 10), (12.5, 7.5), (10, 6.5)))),
}
FACES = tuple(Face(ART + art, name, *_LOOKS[art]) for art, name in CELL_NAMES.items())


def chip(x: float, y: float, colors: str, part: str = "") -> list[Item]:
    """Returns a chip with its one or two colors, or face down."""
    box = (x, y, CHIP_SIZE, CHIP_SIZE)
    if colors == UNKNOWN_CHIP:
        return [Box(*box, "disc", part), Label(*box, "number", "?", 14)]
    left = x + (CHIP_SIZE - 12 * len(colors)) / 2
    shown = [tile(left + 12 * place, y + 9, ART + color, "printed", size=12) for place, color in enumerate(colors)]
    return [Box(*box, "disc", part), *shown]


def empty_cell(x: float, y: float, shown: str, part: str = "") -> list[Item]:
    """Returns a plate's cell without a tile. Its print is larger than a swatch, since plates are chosen by it."""
    margin = (CELL - _PRINT) / 2
    return [slot(x, y, "", part, CELL), tile(x + margin, y + margin, ART + shown, "printed", size=_PRINT)]


def plate_words(plate: str) -> str:
    """Returns a plate's cells in words, clockwise."""
    return ", ".join(CELL_NAMES[cell] for cell in plate)
