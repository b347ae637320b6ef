"""Counting on factories and a center, and on a grid of tiles."""


def heap(position, source):
    return position.center if source == "C" else position.factories[int(source) - 1]


def on_table(position, color):
    return sum(tiles.count(color) for tiles in (position.center, *position.factories))


def part(source, color):
    return f"center/{color}" if source == "C" else f"factory{source}/{color}"


def parts_with(position, color):
    sources = ["C", *map(str, range(1, len(position.factories) + 1))]
    return {part(source, color) for source in sources if color in heap(position, source)}


def taken(case):
    """Returns the count and the color of the move played."""
    source, color = case.played.move[:2]
    return heap(case.position, source).count(color), color


def taken_part(case):
    return {part(*case.played.move[:2])}


def parts_left(case, color):
    """Returns the tiles of a color that the move does not take."""
    return {
        each for each in parts_with(case.position, color) if each != part(case.played.move[0], case.played.move[1:2])
    }


def check_passed_up(case, count, color, source):
    """The better move takes these, and the move played does not. Returns their part."""
    assert heap(case.position, source).count(color) == count
    assert case.better.move[:2] == source + color != case.played.move[:2]
    return {part(source, color)}


def takes_marker(case):
    return case.position.marker_holder is None and case.played.after.marker_holder == case.mover


def tile_points(filled, row, column):
    """Returns what a tile scores among these filled cells, by its runs across and down."""
    runs = []
    for down, across in ((0, 1), (1, 0)):
        length = 1
        for sign in (1, -1):
            distance = 1
            while (row + sign * distance * down, column + sign * distance * across) in filled:
                length += 1
                distance += 1
        runs.append(length)
    return sum(length for length in runs if length > 1) or 1


def cells_of(rows, empty):
    """Returns a grid's letters by row and column."""
    cells = {(row, column): letter for row, letters in enumerate(rows, 1) for column, letter in enumerate(letters, 1)}
    return {cell: letter for cell, letter in cells.items() if letter != empty}
