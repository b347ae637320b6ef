"""Why a move or deal is refused: the rule in plain words, and what was legal instead."""

from __future__ import annotations

from typing import TYPE_CHECKING

from azul_records.core import drafting
from azul_records.core.errors import IllegalMove
from azul_records.core.words import counted, listed, sentence_case, spelled
from azul_records.games.classic.rules.board import full_rows, open_targets
from azul_records.games.classic.rules.moves import Move, source_name, target_name
from azul_records.games.classic.rules.tiles import COLOR_NAMES, TILES, describe_tiles

if TYPE_CHECKING:
    from azul_records.games.classic.rules.position import ClassicPosition


def wrong_phase(position: ClassicPosition) -> IllegalMove:
    """Returns a deal or a scoring at the wrong time."""
    if position.phase == "over":
        return IllegalMove("round-after-end", f"The game ended with round {position.round}: {_why_over(position)}.")
    if position.phase == "draft":
        instead = f"A round goes on until the table is empty, and {position.names[position.player - 1]} is to move."
        return IllegalMove(
            "round-incomplete", drafting.left_on_table(TILES, position.factories or (), position.center), instead
        )
    waiting = "scored" if position.phase == "tiling" else "dealt"
    return IllegalMove("round-incomplete", f"The round has not been {waiting} yet.")


def _why_over(position: ClassicPosition) -> str:
    if position.rules.last_round == position.round:
        return f"these rules stop after {counted(position.round, 'round')}"
    enders = [name for name, board in zip(position.names, position.boards, strict=True) if full_rows(board)]
    return f"{listed(enders)} filled a wall row" if enders else "nothing was left to deal"


def why_opens(position: ClassicPosition) -> str:
    """Returns a clause on why the player to move opens the next round."""
    if position.rules.opener == "same":
        return "these rules keep the opener"
    if position.rules.opener == "last-mover" or position.player != position.marker_holder:
        return f"they moved last in round {position.round}, which counts under these rules"
    return f"they took the marker in round {position.round}"


def whose_turn(position: ClassicPosition, is_opening: bool) -> str:
    """Returns a sentence on why it is the turn of the player to move."""
    if not is_opening:
        return f"Play goes in seat order, and {position.names[position.player - 2]} has just moved."
    if position.round == 1:
        return 'Seat 1 opens the game, unless the round has a "first".'
    if not position.rules.marker_holder_opens:
        return "The quirks that this game is judged by say who opens."
    return "Whoever first took from the center last round opens this one."


def no_more_moves(position: ClassicPosition) -> IllegalMove:
    """Returns the error for a move after its round."""
    if position.phase == "over":
        return IllegalMove("move-after-round", f"The game is over: {_why_over(position)}.")
    return IllegalMove("move-after-round", "The table is empty, so no move can be made until the next deal.")


def unnamed_source(position: ClassicPosition, move: Move) -> IllegalMove:
    """Returns the error for "?" in a game with deals."""
    instead = drafting.where_to_find(TILES, position.factories or (), position.center, move.color)
    return IllegalMove("no-such-factory", "The deal is known, so the move must name its source.", instead)


def nothing_to_spread(move: Move) -> IllegalMove:
    """Returns the error for tiles that are sent on from a factory of another kind."""
    rule = f"{sentence_case(source_name(move.source))} does not spread its other tiles."
    return IllegalMove("spread-illegal", rule, f"The move is just {move[:3]}.")


def wrong_count(move: Move, claimed: int, taken: int) -> IllegalMove:
    """Returns the error for a wrong claim of the tiles taken."""
    rule = (
        f"The record says that {counted(claimed, 'tile')} {'was' if claimed == 1 else 'were'} taken, but "
        f"{source_name(move.source)} has {describe_tiles(move.color * taken)}."
    )
    return IllegalMove("count-mismatch", rule, "A take is all the tiles of one color; the marker is not counted.")


def unlikely_count(move: Move, count: int | None) -> IllegalMove:
    """Returns the error for a missing or impossible count in a game without deals."""
    if count is None:
        return IllegalMove("count-mismatch", "This game has no deals, so the size of a take is unknown.")
    return IllegalMove("count-mismatch", f"{sentence_case(source_name(move.source))} cannot give {count} tiles.")


def barred_line(position: ClassicPosition, move: Move, taken: int) -> IllegalMove:
    """Returns the error for a line that cannot take the color, with the lines that can."""
    board = position.boards[position.player - 1]
    name = position.names[position.player - 1]
    line = int(move[2])
    color = COLOR_NAMES[move.color]
    these = f"This {color} tile" if taken == 1 else f"These {spelled(taken)} {color} tiles"
    targets = open_targets(board, move.color)
    can = "can only" if len(targets) == 1 else "can"
    instead = f"{these} {can} go to {listed(map(target_name, targets), 'or')}."
    if move.color in board.wall[line - 1]:
        rule = f"{color.capitalize()} is already on {name}'s wall in row {line}."
        return IllegalMove("color-on-wall", rule, instead, position.player, line)
    rule = f"{name}'s line {line} already holds {describe_tiles(board.lines[line - 1])}, and a line takes one color."
    return IllegalMove("line-other-color", rule, instead, position.player, line)
