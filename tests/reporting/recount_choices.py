"""The base game's choices."""

from functools import cache

from tests.reporting.recount import SEAT, by_series


@cache
def marked_moves(games):
    """With the line (0 for the floor), column and source of the move played, and of the best."""
    moves = games.moves.copy()
    for prefix, codes in (("", moves.notation), ("best_", moves.best_move)):
        codes = codes.astype(object).fillna("1BF")
        line = codes.str[2].replace("F", "0").astype(int)
        moves[f"{prefix}target"] = line
        moves[f"{prefix}edge"] = ((codes.str[1].map("BYRKW".index) + line - 1) % 5).isin([0, 4])
        moves[f"{prefix}center"] = codes.str[0] == "C"
    moves["spilled"] = moves.to_floor - moves.least_to_floor
    marker_gone = moves.groupby(["game", "round_number"]).took_marker.cumsum() - moves.took_marker
    moves["may_pass"] = (marker_gone == 0) & moves.move_number.between(2, 2 * games.size + 1)
    moves["first_turns"] = (moves.target > 0) & (moves.move_number <= 2 * games.size)
    moves["early"] = (moves.target > 0) & (moves.round_number <= 2) & (games.games.wall.iloc[0] == "standard")
    return moves


def _rates(moves):
    to_line = moves.target > 0
    return {
        "spills": moves.groupby(SEAT).spilled.sum(min_count=1).mean(),
        "single-tiles": (moves.taken == 1).mean(),
        "open-lines": (moves.wall_points[to_line] == 0).mean(),
        "short-lines": (moves.target[moves.first_turns] <= 2).mean(),
        "line-5": (moves.target[to_line] == 5).mean(),
        "lone-tiles": (moves.wall_points[moves.wall_points > 0] == 1).mean(),
        "edges": moves.edge[moves.early].mean(),
        "marker": moves.took_marker[moves.may_pass].mean(),
    }


def choices(games):
    return games.by_side(marked_moves(games), _rates)


def choices_by_player(games):
    return by_series({name: _rates(moves) for name, moves in marked_moves(games).groupby("name")})
