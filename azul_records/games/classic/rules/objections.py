"""Why a move or deal is refused: the rule in plain words, and what was legal instead."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from azul_records.core.errors import IllegalMove
from azul_records.core.words import counted, listed, sentence_case, spelled
from azul_records.games.classic.rules.board import full_rows, open_targets
from azul_records.games.classic.rules.moves import CENTER, UNKNOWN, Move, source_name, target_name
from azul_records.games.classic.rules.tiles import COLOR_NAMES, describe_tiles, factory_count

if TYPE_CHECKING:
    from azul_records.games.classic.rules.position import Position


def _sources(position: Position) -> dict[str, str]:
    return {**{str(n): tiles for n, tiles in enumerate(position.factories or (), 1)}, CENTER: position.center}


def _where_to_find(position: Position, color: str) -> str:
    if position.factories is None:
        return ""
    places = [source_name(source) for source, tiles in _sources(position).items() if color in tiles]
    name = COLOR_NAMES[color]
    return f"{name.capitalize()} can be taken from {listed(places, 'or')}." if places else f"No {name} is on the table."


def wrong_phase(position: Position) -> IllegalMove:
    """A deal or a scoring at the wrong time."""
    if position.phase == "over":
        return IllegalMove("round-after-end", f"The game ended with round {position.round}: {_why_over(position)}.")
    if position.phase == "draft":
        left = [f"{describe_tiles(tiles)} in {source_name(s)}" for s, tiles in _sources(position).items() if tiles]
        instead = f"A round goes on until the table is empty, and {position.names[position.player - 1]} is to move."
        return IllegalMove("round-incomplete", f"Tiles are still on the table: {'; '.join(left)}.", instead)
    waiting = "scored" if position.phase == "tiling" else "dealt"
    return IllegalMove("round-incomplete", f"The round has not been {waiting} yet.")


def _why_over(position: Position) -> str:
    if position.rules.last_round == position.round:
        return f"these rules stop after {counted(position.round, 'round')}"
    enders = [name for name, board in zip(position.names, position.boards, strict=True) if full_rows(board)]
    return f"{listed(enders)} filled a wall row" if enders else "nothing was left to deal"


def wrong_factory_count(position: Position, factories: Sequence[str]) -> IllegalMove:
    seats = len(position.boards)
    wanted = factory_count(seats)
    rule = f"The deal lists {counted(len(factories), 'factory', 'factories')}, but {seats} players use {wanted}."
    return IllegalMove("factory-count", rule, 'An empty factory is written "".' if len(factories) < wanted else "")


def _seat_name(position: Position, seat: int) -> str:
    return position.names[seat - 1] if 1 <= seat <= len(position.names) else f"seat {seat}, which is empty"


def _why_opens(position: Position, previous_round: int) -> str:
    if position.rules.opener == "same":
        return "these rules keep the opener"
    if position.rules.opener == "last-mover" or position.player != position.marker_holder:
        return f"they moved last in round {previous_round}, which counts under these rules"
    return f"they took the marker in round {previous_round}"


def wrong_opener(position: Position, first: int) -> IllegalMove:
    rule = f"The record gives the opening move to {_seat_name(position, first)}."
    if not 1 <= first <= len(position.names):
        return IllegalMove("wrong-player", rule, f"The seats are 1 to {len(position.names)}.")
    instead = f"{position.names[position.player - 1]} opens this round: {_why_opens(position, position.round)}."
    return IllegalMove("wrong-player", rule, instead)


def wrong_player(position: Position, claimed: int, is_opening: bool) -> IllegalMove:
    due = position.names[position.player - 1]
    rule = f"It is {due}'s turn, but the record gives this move to {_seat_name(position, claimed)}."
    if not is_opening:
        return IllegalMove(
            "wrong-player", rule, f"Play goes in seat order, and {position.names[position.player - 2]} has just moved."
        )
    if position.round == 1:
        return IllegalMove("wrong-player", rule, 'Seat 1 opens the game, unless the round has a "first".')
    if not position.rules.marker_holder_opens:
        return IllegalMove("wrong-player", rule, "The quirks that this game is judged by say who opens.")
    return IllegalMove("wrong-player", rule, "Whoever first took from the center last round opens this one.")


def no_more_moves(position: Position) -> IllegalMove:
    if position.phase == "over":
        return IllegalMove("move-after-round", f"The game is over: {_why_over(position)}.")
    return IllegalMove("move-after-round", "The table is empty, so no move can be made until the next deal.")


def no_such_factory(position: Position, move: Move) -> IllegalMove:
    seats = len(position.boards)
    rule = f"There is no factory {move.source}: {seats} players use {factory_count(seats)} factories."
    if move.source == UNKNOWN:
        rule = "The deal is known, so the move must name its source."
    return IllegalMove("no-such-factory", rule, _where_to_find(position, move.color))


def color_absent(position: Position, move: Move) -> IllegalMove:
    tiles, source = _sources(position)[move.source], sentence_case(source_name(move.source))
    rule = f"{source} has no {COLOR_NAMES[move.color]}: it holds {describe_tiles(tiles)}."
    return IllegalMove("color-absent", rule if tiles else f"{source} is empty.", _where_to_find(position, move.color))


def wrong_count(move: Move, claimed: int, taken: int) -> IllegalMove:
    rule = (
        f"The record says that {counted(claimed, 'tile')} {'was' if claimed == 1 else 'were'} taken, but "
        f"{source_name(move.source)} has {describe_tiles(move.color * taken)}."
    )
    return IllegalMove("count-mismatch", rule, "A take is all the tiles of one color; the marker is not counted.")


def unlikely_count(move: Move, count: int | None) -> IllegalMove:
    if count is None:
        return IllegalMove("count-mismatch", "This game has no deals, so the size of a take is unknown.")
    return IllegalMove("count-mismatch", f"{sentence_case(source_name(move.source))} cannot give {count} tiles.")


def barred_line(position: Position, move: Move, taken: int) -> IllegalMove:
    board, name = position.boards[position.player - 1], position.names[position.player - 1]
    line, color = int(move[2]), COLOR_NAMES[move.color]
    these = f"This {color} tile" if taken == 1 else f"These {spelled(taken)} {color} tiles"
    targets = open_targets(board, move.color)
    instead = f"{these} can {'only ' * (len(targets) == 1)}go to {listed(map(target_name, targets), 'or')}."
    if move.color in board.wall[line - 1]:
        rule = f"{color.capitalize()} is already on {name}'s wall in row {line}."
        return IllegalMove("color-on-wall", rule, instead, position.player, line)
    rule = f"{name}'s line {line} already holds {describe_tiles(board.lines[line - 1])}, and a line takes one color."
    return IllegalMove("line-other-color", rule, instead, position.player, line)
