"""Kinds of choice that the moves show, and the mistakes that show a habit."""

from __future__ import annotations

from typing import NamedTuple

import pandas as pd

from azul_records.core.drafting import CENTER
from azul_records.core.review import FAULTY_GRADES
from azul_records.games.classic.rules.moves import MOVES
from azul_records.games.classic.rules.tiles import printed_column
from azul_records.reporting import numbers
from azul_records.reporting.figure import figure
from azul_records.reporting.reporter import STANDARD_WALL
from azul_records.reporting.sample import Sample
from azul_records.stats import estimates
from azul_records.stats.tally import Tally, ratio

TILES_IN_LINE = "to_line + [line1_tiles, line2_tiles, line3_tiles, line4_tiles, line5_tiles][line]"  # after a move
_FLOOR = 6  # as a line
_LINE = {str(move): move.line or _FLOOR for move in MOVES.values()}
_TO_AN_EDGE = [str(move) for move in MOVES.values() if move.line and printed_column(move.line, move.color) in (1, 5)]
_FROM_THE_CENTER = [str(move) for move in MOVES.values() if move.source == CENTER]


class Choice(NamedTuple):
    """`where` is a condition by which `find` gives the moves that make it."""

    measure: str
    where: str = ""
    style: numbers.Style = numbers.share


CHOICES = {
    "spills": Choice("Tiles dropped by choice, a game", "to_floor > 0", numbers.points),
    "single-tiles": Choice("Moves that take a single tile", "taken = 1"),
    "open-lines": Choice("Moves that leave their line unfinished", f"{TILES_IN_LINE} < line"),
    "short-lines": Choice(
        "Moves to line 1 or 2, on a round's first two turns", "line <= 2 and move_number <= 2 * player_count"
    ),
    "line-5": Choice("Moves to line 5", "line = 5"),
    "lone-tiles": Choice("Wall tiles that land with no neighbor"),
    "edges": Choice(
        "Moves that aim at an edge column, in rounds 1 and 2",
        "round_number <= 2 and mod(instr('BYRKW', color) + line, 5) in (1, 2)",
    ),
    "marker": Choice("How often the marker is taken when it is on offer", "took_marker"),
}


class _Moves:
    """Flags and counts for each row of `moves`."""

    def __init__(self, sample: Sample):
        moves = sample.moves
        self.line = moves["line"].fillna(_FLOOR)
        self.is_to_line = self.line != _FLOOR
        codes = moves["notation"].cat  # asking the few kinds of move is much quicker than asking each move
        self.is_to_edge = pd.Series(codes.categories.isin(_TO_AN_EDGE)[codes.codes], moves.index)
        self.spilled = (moves["to_floor"] - moves["least_to_floor"]).fillna(0)  # beyond the fewest of any move
        self.leaves_line_open = self.is_to_line & ~(moves["wall_points"] > 0)
        self.picks_line_early = self.is_to_line & (moves["move_number"] <= 2 * sample.seats)
        has_printed_wall = sample.games["wall"].iloc[0] == STANDARD_WALL
        self.picks_early_column = self.is_to_line & (moves["round_number"] <= 2) & has_printed_wall
        # The marker is on offer after a round's first move, while it is free and a factory is left.
        round_of_piece = (moves["move_number"] == 1).cumsum()
        last_taken_in = round_of_piece.where(moves["took_marker"], 0).cummax().shift(fill_value=0)
        is_marker_free = last_taken_in < round_of_piece
        self.may_pass_marker = is_marker_free & moves["move_number"].between(2, 2 * sample.seats + 1)


def _made_and_possible(sample: Sample) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Returns, for each player and choice, how often it was made, and in how many moves or games it could be."""
    moves = sample.moves
    seen = sample.once(_Moves)
    made_among = {
        "single-tiles": (moves["taken"] == 1, moves["taken"] > 0),
        "open-lines": (seen.leaves_line_open, seen.is_to_line),
        "short-lines": (seen.line <= 2, seen.picks_line_early),
        "line-5": (seen.line == 5, seen.is_to_line),
        "lone-tiles": (moves["wall_points"] == 1, moves["wall_points"] > 0),
        "edges": (seen.is_to_edge, seen.picks_early_column),
        "marker": (moves["took_marker"], seen.may_pass_marker),
    }
    made = {name: sample.by_seat(made & among) for name, (made, among) in made_among.items()}
    possible = {name: sample.by_seat(among) for name, (_, among) in made_among.items()}
    return pd.DataFrame(made), pd.DataFrame(possible)


def _choices_of(sample: Sample, who: pd.Series) -> Tally:
    spills = sample.by_seat(sample.once(_Moves).spilled).rename("spills")
    a_game = ratio(spills, sample.of_game("has_deals"), series=who, kind=estimates.amount)
    return a_game + ratio(*sample.once(_made_and_possible), series=who, kind=estimates.rate)


@figure("How often each choice is made", "Choice", numbers.fine, mark=None, ids="choice", is_by_side=True)
def choices(sample: Sample) -> Tally:
    """`spills` is a count a game. The others are shares of the moves where they could be made."""
    return _choices_of(sample, sample.side)


@figure("How often each choice is made", "Choice", numbers.fine, mark=None, is_by_side=True, needs="player")
def choices_by_player(sample: Sample) -> Tally:
    """`spills` is a count a game. The others are shares of the moves where they could be made."""
    return _choices_of(sample, sample.players["name"])


def _instead(played: pd.Series, best: pd.Series, among: pd.Series | bool = True) -> pd.Series:
    """Returns 1 where only the move that was played does a thing, and -1 where only the best one does."""
    return (played & among).astype(int) - (best & among).astype(int)


def blames(sample: Sample) -> pd.DataFrame:
    """Returns, for each move and habit, 1 for a mistake that shows the habit, and -1 for one that shows its opposite.

    So mistakes that fall on both sides alike add up to no habit.
    """
    moves = sample.moves
    seen = sample.once(_Moves)
    kind = moves["mistake_kind"]
    best = moves["best_move"]
    best_line = best.map(_LINE).astype(float)
    is_best_to_line = best_line != _FLOOR
    spills = _instead((kind == "floor") & (seen.spilled > 0), seen.is_to_line & ~is_best_to_line)
    line_5 = _instead(seen.line == 5, best_line == 5)
    marker = _instead(moves["took_marker"], best.isin(_FROM_THE_CENTER), seen.may_pass_marker)
    shown = {
        "spills": spills,
        "never-spills": -spills,
        "unfinished-lines": (kind == "wall") & seen.leaves_line_open,
        "short-lines": _instead(seen.line <= 2, best_line <= 2, seen.picks_line_early & is_best_to_line),
        "always-line-5": line_5,
        "never-line-5": -line_5,
        "scatters": (kind == "wall") & (moves["wall_points"] == 1),
        "edges-first": _instead(seen.is_to_edge, best.isin(_TO_AN_EDGE), seen.picks_early_column & is_best_to_line),
        "always-marker": marker,
        "never-marker": -marker,
        "ignores-rivals": kind == "gift",
    }
    is_mistake = moves["grade"].isin(FAULTY_GRADES) & sample.is_reviewed
    return pd.DataFrame(shown).astype(int).mul(is_mistake, axis=0)


def example_costs(sample: Sample) -> pd.DataFrame:
    """Returns what a habit cost in each move where a better one is known: by a review, or for spills by the floor."""
    moves = sample.moves
    costs = moves[[]]
    if sample.reviews["counts"].any():
        is_shown = sample.once(blames) > 0
        costs = is_shown.where(is_shown).astype(float).mul(moves["points_lost"], axis=0)
    if sample.focus.player is not None:
        chosen_cost = moves["floor_penalty"] - moves["marker_penalty"] - moves["forced_penalty"]
        is_unreviewed = ~sample.is_reviewed
        costs = costs.assign(spills=chosen_cost.where(is_unreviewed & (chosen_cost > 0), costs.get("spills")))
    return costs
