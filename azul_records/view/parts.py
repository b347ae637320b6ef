"""Parts of a scene by their whole names, for whoever points at them."""

from __future__ import annotations

from azul_records.core.drafting import sources
from azul_records.view.pieces import board_panel_name, source_panel_name


def on_board(seat: int, part: str) -> str:
    """Returns a part of a seat's board: "board2/line3"."""
    return f"{board_panel_name(seat)}/{part}"


def on_source(source: str, color: str) -> str:
    """Returns the tiles of a color on a factory or in the center: "center/R"."""
    return f"{source_panel_name(source)}/{color}"


def on_table(factories: tuple[str, ...], center: str, color: str) -> list[str]:
    """Returns all the tiles of a color that are on offer."""
    return [on_source(source, color) for source, tiles in sources(factories, center).items() if color in tiles]
