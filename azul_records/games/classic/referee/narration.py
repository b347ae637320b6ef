"""What a step did, in words, with the arithmetic of every score."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from azul_records.core.tiles import MARKER
from azul_records.core.words import counted, listed, spelled
from azul_records.games.classic.rules.board import Bonus, end_bonuses, full_rows
from azul_records.games.classic.rules.moves import Move, source_name, target_name
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.ruleset import RuleSet
from azul_records.games.classic.rules.scoring import is_last_round
from azul_records.games.classic.rules.specials import effect_of
from azul_records.games.classic.rules.taking import Take, make_move
from azul_records.games.classic.rules.tiles import COLOR_NAMES, describe_tiles
from azul_records.games.classic.rules.tiling import Placement, Tiling

if TYPE_CHECKING:
    from azul_records.games.classic.referee.steps import Step


def describe_take(take: Take, name: str) -> str:
    """Returns a sentence on a move."""
    move = take.move
    taken = f"{name} takes {describe_tiles(move.color * take.count)} from {source_name(move.source)}"
    if take.took_marker:
        taken += ", and the marker"
    taken += _sending(move)
    if take.to_line and take.to_floor:
        return f"{taken}: {spelled(take.to_line)} to line {move.line}, {spelled(take.to_floor)} to the floor."
    return f"{taken}: {'' if take.count == 1 else 'all '}to {f'line {move.line}' if take.to_line else 'the floor'}."


def describe_move(position: ClassicPosition, move: str) -> str:
    """Returns a legal move in words, such as "two red from factory 2 to line 4"."""
    take = make_move(position, Move(move))[1]
    words = f"{describe_tiles(take.move.color * take.count)} from {source_name(take.move.source)}"
    words += f" to line {take.move.line}" if take.to_line else " to the floor"
    if take.to_line and take.to_floor:
        words += f", dropping {spelled(take.to_floor)}"
    return words + _sending(take.move)


def _sending(move: Move) -> str:
    sent = listed(f"{COLOR_NAMES[color]} to factory {number}" for color, number in move.spread)
    return f", sending {sent}" if move.spread else ""


def describe_instead(moves: Sequence[str]) -> str:
    """Returns some legal moves in words: by their targets where they are of one take, and else by their takes."""
    takes = dict.fromkeys(f"{COLOR_NAMES[move[1]]} from {source_name(move[0])}" for move in moves)
    if len(takes) > 1:
        return listed(takes, "or")
    return f"{next(iter(takes))} to {listed(dict.fromkeys(target_name(move[2]) for move in moves), 'or')}"


def describe_placement(placed: Placement) -> str:
    """Returns where a wall tile went, with the arithmetic of its points."""
    runs = [(len(run), way) for run, way in ((placed.across, "across"), (placed.down, "down")) if len(run) > 1]
    arithmetic = " + ".join(f"{length} {way}" for length, way in runs) or "alone"
    if runs and (shared := sum(length for length, _ in runs) - placed.points // placed.factor):
        arithmetic += f" - {shared}"
    if placed.factor > 1:
        arithmetic += ", doubled"
    return f"{COLOR_NAMES[placed.color]} in row {placed.row}, column {placed.column}: {arithmetic} = {placed.points}"


def describe_floor(tiling: Tiling, rules: RuleSet) -> str:
    """Returns what lay on a floor, with the arithmetic of its cost."""
    tiles = len(tiling.floor.replace(MARKER, ""))
    items = [counted(tiles, "tile")] if tiles else []
    if MARKER in tiling.floor:
        items.append("the marker")
    costs = rules.floor_costs[: len(tiling.floor)]
    arithmetic = " + ".join(map(str, costs)) + " = " if len(costs) > 1 else ""
    return f"floor, {listed(items)}: {arithmetic}{tiling.floor_penalty} lost"


def describe_fallen_lines(tiling: Tiling, rules: RuleSet) -> list[str]:
    """Returns the words for each full line that got no cell."""
    why = "is given no cell" if rules.may_decline_cell else "has no legal cell"
    return [f"line {line} {why}, and falls to the floor" for line in tiling.fallen_lines]


def describe_sum(tiling: Tiling) -> str:
    """Returns how a round's points and costs lead to the score."""
    total = tiling.after.score - tiling.forgiven
    arithmetic = f"{tiling.before.score} before + {tiling.wall_points} wall - {tiling.floor_penalty} floor = {total}"
    return arithmetic + (f", but a score stops at zero: {tiling.after.score}" if tiling.forgiven else "")


def describe_tiling(tiling: Tiling, rules: RuleSet) -> list[str]:
    """Returns a line for each step of one board's scoring."""
    lines = [*map(describe_placement, tiling.placements), *describe_fallen_lines(tiling, rules)]
    return [*lines, *([describe_floor(tiling, rules)] if tiling.floor else []), describe_sum(tiling)]


def describe_bonus(bonus: Bonus) -> str:
    """Returns words such as "full row 2"."""
    return f"all five {COLOR_NAMES[str(bonus.which)]}" if bonus.kind == "color" else f"full {bonus.kind} {bonus.which}"


def describe_final_score(final: ClassicPosition, seat: int) -> str:
    """Returns how a seat's bonuses lead to its final score."""
    board = final.boards[seat - 1]
    bonuses = end_bonuses(board, final.rules)
    before = f"{board.score - sum(bonus.points for bonus in bonuses)} after round {final.round}"
    parts = "".join(f" + {bonus.points} ({describe_bonus(bonus)})" for bonus in bonuses)
    return f"{before}{parts} = {board.score}" if bonuses else f"{before}, and no bonus"


def describe_outcome(final: ClassicPosition) -> str:
    """Returns a sentence on who has won, and why."""
    winners = final.winners
    best = max(final.scores)
    names = listed(final.names[seat - 1] for seat in winners)
    if any(final.scores[seat - 1] < best for seat in winners):
        verb = "wins" if len(winners) == 1 else "share the win"
        return f"{names} {verb}: the best score is tied, and under these rules anyone with most full rows then wins."
    if len(winners) > 1:
        return f"{names} share the win with {counted(best, 'point')} each."
    if final.scores.count(best) > 1:
        rows = counted(full_rows(final.boards[winners[0] - 1]), "full row")
        return f"{names} wins with {counted(best, 'point')}: a tie goes to most full rows, and {names} has {rows}."
    return f"{names} wins with {counted(best, 'point')}."


def describe_turn(position: ClassicPosition) -> str:
    """Returns a sentence on what happens next."""
    name = position.names[position.player - 1]
    if position.phase == "draft":
        return f"{name} is to move in round {position.round}."
    if position.phase == "tiling":
        return f"The table is empty, and round {position.round} is about to be scored."
    if position.phase == "over":
        return f"The game is over. {describe_outcome(position)}"
    if position.round and is_last_round(position):
        return f"Round {position.round} was the last, and only the bonuses are still to be paid."
    return f"Round {position.round + 1} is about to be dealt, and {name} will open it."


def describe_step(step: Step) -> list[str]:
    """Returns a step in words, as lines."""
    position = step.position
    names = position.names
    if step.take and step.player:
        return [
            f"Round {step.round}, move {step.move} ({step.played}): {describe_take(step.take, names[step.player - 1])}"
        ]
    if step.kind == "start":
        return [f"The record starts from a set position. {describe_turn(position)}"]
    if step.kind == "deal":
        dealt = "begins" if position.factories is None else "is dealt"
        kinds = [f"  Factory {number} {effect_of(kind)}." for number, kind in enumerate(position.special, 1) if kind]
        return [f"Round {step.round} {dealt}. {names[position.opener - 1]} opens.", *kinds]
    if step.kind == "end":
        scores = [f"  {name}: {describe_final_score(position, seat)}" for seat, name in enumerate(names, 1)]
        return [f"The game is over. {describe_outcome(position)}", *scores]
    lines = [f"Round {step.round} is scored."]
    for name, tiling in zip(names, step.tilings, strict=True):
        *details, total = describe_tiling(tiling, position.rules)
        lines += [f"  {name}: {total}", *(f"    {detail}" for detail in details)]
    return lines
