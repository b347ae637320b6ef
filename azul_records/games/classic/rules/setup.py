"""Whether a position that someone set up could stand on a real table.

It need not be reachable by play: scores are free, so that a game can start with a handicap.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from azul_records.core.drafting import FACTORY_SIZE, factory_count
from azul_records.core.errors import BadPosition, IllegalMove
from azul_records.core.tiles import MARKER
from azul_records.core.words import counted, listed
from azul_records.games.classic.rules import specials
from azul_records.games.classic.rules.board import Board, end_bonuses, full_rows
from azul_records.games.classic.rules.code import round_of
from azul_records.games.classic.rules.ruleset import FLOOR_SLOTS
from azul_records.games.classic.rules.scoring import is_last_round
from azul_records.games.classic.rules.supply import NONE, Supply
from azul_records.games.classic.rules.taking import unseen_tiles
from azul_records.games.classic.rules.tiles import COLOR_NAMES, COLORS, EMPTY, describe_tiles

if TYPE_CHECKING:
    from azul_records.games.classic.rules.position import ClassicPosition

Counts = tuple[int, ...]


def check(position: ClassicPosition) -> None:
    """Raises BadPosition at the first impossible thing. The supply is left to `supply_for`."""
    _check_table(position)
    _check_specials(position)
    for name, board in zip(position.names, position.boards, strict=True):
        _check_lines(position, name, board)
        _check_wall(position, name, board)
        _check_floor_and_score(position, name, board)
    _check_marker(position)
    _check_ending(position)
    _check_tiles_in_sight(position)


def _is_between_rounds(position: ClassicPosition) -> bool:
    return position.phase in ("deal", "over")


def _is_unsettled(position: ClassicPosition) -> bool:
    """Without deals, the tiles taken in a round stay counted in the bag until it is over."""
    return position.factories is None and position.phase == "draft"


def _most_dealt(position: ClassicPosition) -> int:
    one_deal = FACTORY_SIZE * factory_count(len(position.boards))
    if position.rules.has_special_factories:
        one_deal += 1
    return position.round * one_deal


def _check_table(position: ClassicPosition) -> None:
    if position.factories is None:
        return
    seats = len(position.boards)
    if len(position.factories) != factory_count(seats):
        raise BadPosition(
            f"The table has {counted(len(position.factories), 'factory', 'factories')}, "
            f'but {seats} players use {factory_count(seats)}. An empty factory is written "-".'
        )
    if position.rules.has_special_factories:  # tiles move from one to another
        return
    for number, tiles in enumerate(position.factories, 1):
        if len(tiles) > position.rules.largest_factory:
            raise BadPosition(f"Factory {number} has {len(tiles)} tiles, but a factory holds {FACTORY_SIZE}.")
    emptied = position.factories.count("")
    most = (position.rules.largest_factory - 1) * emptied
    if len(position.center) > most:
        raise BadPosition(
            f"The center has {counted(len(position.center), 'tile')}, "
            f"but {counted(emptied, 'emptied factory', 'emptied factories')} can have left at most {most} there."
        )


def _check_specials(position: ClassicPosition) -> None:
    spares = [board.spare for board in position.boards if board.spare]
    may_have_spare = specials.GONE in position.special
    if position.phase == "tiling":
        may_have_spare = position.rules.has_special_factories
    if len("".join(spares)) > int(may_have_spare):
        raise BadPosition("Only the taker of the spare factory has a spare slot, for one item and for that round.")
    if not position.special:
        return
    written = {str(number): kind for number, kind in enumerate(position.special, 1) if kind}
    for number, kind in written.items():
        if kind == specials.GONE:
            written[number] = specials.SPARE
            if (position.factories or ())[int(number) - 1]:
                raise BadPosition(f"Factory {number} has tiles, but is said to have left the ring.")
    try:
        specials.kinds_of(written, len(position.special))
    except IllegalMove as error:
        raise BadPosition(error.reason) from None


def _check_lines(position: ClassicPosition, name: str, board: Board) -> None:
    for line, held in enumerate(board.lines, 1):
        if not held:
            continue
        holds = f"{name}'s line {line} holds {describe_tiles(held)}"
        if len(set(held)) > 1:
            raise BadPosition(f"{holds}, but a line takes one color.")
        if len(held) > line:
            raise BadPosition(f"{holds}, but has room for {line}.")
        if held[0] in board.wall[line - 1]:
            raise BadPosition(f"{holds}, but {COLOR_NAMES[held[0]]} is already on the wall in row {line}.")
        if len(held) == line and _is_between_rounds(position):
            raise BadPosition(f"{name}'s line {line} is full, but between rounds every full line has gone to the wall.")


def _check_wall(position: ClassicPosition, name: str, board: Board) -> None:
    for column, cells in enumerate(zip(*board.wall, strict=True), 1):
        for color in COLORS:
            if cells.count(color) > 1:
                raise BadPosition(
                    f"{name}'s wall column {column} has {COLOR_NAMES[color]} twice, but a column takes each color once."
                )
    scored_rounds = position.round if _is_between_rounds(position) else position.round - 1
    for row, text in enumerate(board.wall, 1):
        for column, color in enumerate(text, 1):
            if color != EMPTY and not position.rules.print.takes(row, column, color):
                raise BadPosition(f"{name}'s wall cannot have {COLOR_NAMES[color]} in row {row}, column {column}.")
        tiles = 5 - text.count(EMPTY)
        if tiles > scored_rounds:
            earliest = round_of(position) + tiles - scored_rounds
            raise BadPosition(
                f"{name}'s wall row {row} has {counted(tiles, 'tile')}, and a row gains at most one a round. "
                f"So this is round {earliest} or later, not round {round_of(position)}."
            )


def _check_floor_and_score(position: ClassicPosition, name: str, board: Board) -> None:
    if len(board.floor) > FLOOR_SLOTS:
        raise BadPosition(f"{name}'s floor has {len(board.floor)} items, but only {FLOOR_SLOTS} slots.")
    if board.floor and _is_between_rounds(position):
        raise BadPosition(f"{name}'s floor is not empty, but floors are cleared when a round is scored.")
    if not position.rules.stops_at_zero:
        return
    if board.score < 0:
        raise BadPosition(f"{name}'s score is {board.score}, but a score stops at zero.")
    bonus = sum(bonus.points for bonus in end_bonuses(board, position.rules))
    if position.phase == "over" and board.score < bonus:
        raise BadPosition(f"{name}'s final score is {board.score}, but the bonuses alone come to {bonus}.")


def _check_marker(position: ClassicPosition) -> None:
    holder = position.marker_holder
    floors = [board.floor + board.spare for board in position.boards]
    on_floors = [seat for seat, floor in enumerate(floors, 1) for item in floor if item == MARKER]
    if len(on_floors) > 1:
        raise BadPosition(f"The floors have {len(on_floors)} first-player markers, but there is only one.")
    fills_slot = position.rules.marker_fills_slot(position.round)
    if on_floors and not fills_slot:
        raise BadPosition("The marker is on a floor, but under these rules it takes no slot.")
    if on_floors and on_floors[0] != holder:
        raise BadPosition(f"The marker is on Player {on_floors[0]}'s floor, but seat {holder} is said to hold it.")
    if holder is None:
        return
    if position.round == 0:
        raise BadPosition(f"Seat {holder} is said to hold the marker, but nobody does before the first deal.")
    if position.phase == "deal" and position.rules.marker_holder_opens and holder != position.player:
        raise BadPosition(f"Seat {holder} took the marker and so opens, but seat {position.player} is said to.")
    has_room = len(position.boards[holder - 1].floor) < FLOOR_SLOTS
    if not on_floors and has_room and fills_slot and not _is_between_rounds(position):
        raise BadPosition(f'Seat {holder} is said to hold the marker, but its floor does not show it, as "1".')


def _check_ending(position: ClassicPosition) -> None:
    last_round = position.rules.last_round
    if last_round and position.round > last_round:
        raise BadPosition(f"This is round {position.round}, but these rules stop after round {last_round}.")
    enders = [name for name, board in zip(position.names, position.boards, strict=True) if full_rows(board)]
    if enders and not _is_between_rounds(position):
        raise BadPosition(f"{listed(enders)} filled a wall row, so the game ended before this round.")


def _check_tiles_in_sight(position: ClassicPosition) -> None:
    if position.rules.copies_last_tiles:  # then any number of tiles can be in play
        return
    unseen = unseen_tiles(position)
    for color, total, left in zip(COLORS, position.rules.tiles, unseen, strict=True):
        if left < 0:
            raise BadPosition(
                f"The table and the boards have {total - left} {COLOR_NAMES[color]} tiles, but there are only {total}."
            )
    in_sight = sum(position.rules.tiles) - sum(unseen)
    if in_sight > _most_dealt(position):
        raise BadPosition(
            f"The table and the boards have {counted(in_sight, 'tile')}, "
            f"but by this point of round {round_of(position)} only {_most_dealt(position)} have been dealt."
        )
    if position.factories is None or _is_between_rounds(position) or position.rules.has_special_factories:
        return
    # Within a round a tile leaves sight only by falling off a full floor.
    one_deal = FACTORY_SIZE * len(position.factories)
    may_have_spilled = any(len(board.floor) == FLOOR_SLOTS for board in position.boards)
    was_short_deal = sum(unseen) - position.rules.lost_tiles <= (one_deal if may_have_spilled else 0)
    was_short_deal = was_short_deal or not position.rules.keeps_floor_tiles
    for number, tiles in enumerate(position.factories, 1):
        if 0 < len(tiles) < FACTORY_SIZE and position.rules.leftovers_to_center and not was_short_deal:
            raise BadPosition(
                f"Factory {number} has {counted(len(tiles), 'tile')}. "
                f"While bag and lid last, a factory has {FACTORY_SIZE} tiles or none."
            )
    if position.round == 1 and in_sight < one_deal and not may_have_spilled and not was_short_deal:
        raise BadPosition(f"Round 1 is dealt {one_deal} tiles, but the table and the boards have only {in_sight}.")


def supply_for(position: ClassicPosition, bag: Counts | None, lid: Counts | None) -> Supply:
    """Returns the supply, with what was left out worked out. Raises BadPosition where the tiles do not add up."""
    unseen = unseen_tiles(position)
    if position.rules.copies_last_tiles and (bag is None or lid is None):
        raise BadPosition("Under these rules the tiles do not add up, so the code must give the bag and the lid.")
    lost = position.rules.lost_tiles
    if bag is not None and lid is not None:
        _check_totals(position, unseen, bag, lid)
        supply = Supply(bag, lid, lost)
    elif bag is not None:
        supply = Supply(bag, _remainder(unseen, bag, "bag"), lost)
    elif lid is not None:
        supply = Supply(_remainder(unseen, lid, "lid"), lid, lost)
    else:
        # While every tile ever dealt is still in sight, the lid must be empty.
        has_discards = sum(position.rules.tiles) - sum(unseen) < _most_dealt(position)
        supply = Supply(unseen, NONE, lost, is_pooled=has_discards or _is_unsettled(position))
    least = sum(position.rules.tiles) - _most_dealt(position)
    if sum(supply.bag) < least:
        raise BadPosition(
            f"The bag has {counted(sum(supply.bag), 'tile')}, but so early in the game it still has at least {least}."
        )
    if position.phase == "over" and not is_last_round(replace(position, supply=supply)):
        raise BadPosition("The game is said to be over, but no wall has a full row.")
    return supply


def _remainder(unseen: Counts, given: Counts, name: str) -> Counts:
    for color, left, count in zip(COLORS, unseen, given, strict=True):
        if count > left:
            raise BadPosition(
                f"The {name} has {count} {COLOR_NAMES[color]}, but the table and the boards leave only {left}."
            )
    return tuple(left - count for left, count in zip(unseen, given, strict=True))


def _check_totals(position: ClassicPosition, unseen: Counts, bag: Counts, lid: Counts) -> None:
    excess = sum(bag) + sum(lid) - sum(unseen)
    allows_excess = _is_unsettled(position) and excess <= FACTORY_SIZE * factory_count(len(position.boards))
    allows_excess = allows_excess or position.rules.copies_last_tiles
    for index, color in enumerate(COLORS):
        total = position.rules.tiles[index]
        in_sight = total - unseen[index]
        found = in_sight + bag[index] + lid[index]
        if (found < total and position.rules.keeps_floor_tiles) or (found > total and not allows_excess):
            raise BadPosition(
                f"The {COLOR_NAMES[color]} tiles add up to {found}, not {total}: "
                f"{in_sight} on the table and the boards, {bag[index]} in the bag and {lid[index]} in the lid."
            )
