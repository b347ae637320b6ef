"""What a frame draws attention to, and how that is drawn into any game's scene."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from azul_records.core.position import Position
from azul_records.view.scene import Box, Group, Item, Label, Panel, Tile

Styles = tuple[tuple[str, str], ...]


class Taken(Struct, frozen=True):
    """`tiles` have just left a `source`, which held `was`, and its `leftovers` have gone to the center."""

    source: str = ""
    was: str = ""
    tiles: str = ""
    leftovers: str = ""


class Marks(Struct, frozen=True):
    """`styles` are by part: one of the seat's board, or of the table where it names its panel: "factory3/plate".

    The tiles that the seat's board has gained since the position `was` are shown as fresh.
    """

    seat: int = 0
    styles: Styles = ()
    points: int | None = None
    taken: Taken = Taken()
    was: Position | None = None
    is_fault: bool = False
    winners: tuple[int, ...] | None = None  # of a game that stopped early, where nobody is to move any more


NO_MARKS = Marks()


def in_style(style: str, parts: Iterable[str]) -> Styles:
    """Returns each of the parts with this style."""
    return tuple((part, style) for part in parts)


def standing(position: Position, marks: Marks, seat: int) -> tuple[str, str]:
    """Returns what a board's corner says, and the style of its panel."""
    winners = position.winners if marks.winners is None else marks.winners
    due = position.player if position.is_playing and marks.winners is None else 0
    note = ""
    if seat in winners:
        note = "wins"
    elif seat == due:
        note = "to move"
    style = ""
    if seat == marks.seat and marks.is_fault:
        style = "faulty"
    elif seat in winners or (not winners and seat == (marks.seat or due)):
        style = "active"
    return note, style


@lru_cache(maxsize=4096)
def with_note(panel: Panel, note: Group, style: str) -> Panel:
    """Returns a board with the note of its corner, in this style."""
    outline = replace(panel.outline, style=f"{panel.outline.style} {style}".strip())
    return Panel(outline, (*panel.groups, note))


def with_fresh_tiles(board: Panel, earlier: Panel) -> Panel:
    """Returns a board on which the tiles stand out that it did not have earlier. One that is a part is left alone."""
    return Panel(board.outline, tuple(map(_with_fresh_tiles, board.groups, earlier.groups)))


@lru_cache(maxsize=4096)
def _with_fresh_tiles(group: Group, earlier: Group) -> Group:
    def marked(item: Item) -> Item:
        is_plain_tile = isinstance(item, Tile) and not item.style and not item.part
        return replace(item, style="fresh") if is_plain_tile and item not in earlier.items else item

    return Group(tuple(map(marked, group.items)), group.spoken)


def with_styles(panel: Panel, styles: Mapping[str, str]) -> Panel:
    """Returns a panel with its parts in these styles, which are by "panel/part"."""
    prefix = f"{panel.outline.name}/"
    own = tuple((part.removeprefix(prefix), style) for part, style in styles.items() if part.startswith(prefix))
    if not own:
        return panel
    return Panel(panel.outline, tuple(_with_styles(group, own) for group in panel.groups))


@lru_cache(maxsize=8192)
def _with_styles(group: Group, styles: Styles) -> Group:
    by_part = dict(styles)
    return Group(tuple(styled for item in group.items for styled in _styled(item, by_part)), group.spoken)


def _styled(item: Item, styles: Mapping[str, str]) -> Iterator[Item]:
    if isinstance(item, Label) or item.part not in styles:
        yield item
        return
    style = styles[item.part]
    if isinstance(item, Box) and style == "lit":
        style = "source"
    if item.style == "faint":  # its ring would be faint too
        yield replace(item, part="")
        yield Box(item.x, item.y, item.width, item.height, f"line {style}", item.part)
    else:
        yield replace(item, style=f"{item.style} {style}".strip())
