"""The figures that only the sequels have."""

from tests.reporting.recount import ACCOUNTS, SEAT, banded

GOALS = ("rows", "columns", "diagonals", "colors", "jokers", "edge", "corners", "specials")
STARS = ("middle", "orange", "red", "blue", "yellow", "green", "purple")
WINDOWS = range(1, 9)


def margin_over_all(games):
    won = games.seats.win_share > 0
    return (games.sources[won].groupby("g").mean() - games.sources[~won].groupby("g").mean()).mean()


def losses(games):
    accounts = ACCOUNTS[games.tables.game].items()
    return {label: games.seats[name].mean() for name, label in accounts if name.endswith("_cost")}


def _stars_begun(games):
    return games.by_seat(games.tiles[games.tiles.round_number <= 3].drop_duplicates([*SEAT, "star"]))


def _first_window(games):
    return games.tiles.groupby(SEAT).column.first().reindex(games.seats.index)


def effects(games):
    seats = games.seats
    match games.tables.game:
        case "pavilion":
            traits = {"each star begun by round 3": _stars_begun(games), "each bonus tile": seats.bonus_tiles}
        case "duel":
            traits = {
                "each plate drawn": seats.plates_drawn,
                "each chip spent": seats.chips_spent,
                "each special tile": seats.special_tiles,
            }
        case "sintra":
            traits = {"each return of the glazier": seats.returns, "each broken piece": seats.pieces_broken}
        case "garden":
            traits = {
                "each joker spent": games.by_seat(games.moves.loc[games.moves.index.repeat(_jokers_in(games.moves))]),
                "each hexagon left in the store": seats.left_in_store,
                "each pavilion": games.by_seat(games.tiles[games.tiles.is_expansion]),
                "each group that scores": seats.color_groups + seats.pattern_groups,
            }
    return {label: games.within_pairings(trait) for label, trait in traits.items()}


def first_window_effect(games):
    return {"each column that the first full strip lies further right": games.within_pairings(_first_window(games))}


def _margin_by(games, values, bands):
    return games.seats.margin.groupby(banded(values, bands)).mean()


def _by_result(games, column):
    seats = games.seats
    return seats[column].groupby((seats.win_share > 0).map({True: "the winners", False: "the others"})).mean()


def stars_begun(games):
    return _margin_by(games, _stars_begun(games), {"up to 4 stars": 0, "5 stars": 5, "6 or 7 stars": 6})


def _share_who_fill(games, column, value, spaces):
    return (games.by_seat(games.tiles[games.tiles[column] == value]) == spaces).mean()


def star_rate(games):
    return {f"the {star} star": _share_who_fill(games, "star", star[0].upper(), 6) for star in STARS}


def set_rate(games):
    return {f"cost {cost}": _share_who_fill(games, "cost", cost, 7) for cost in range(1, 5)}


def bonus_tiles(games):
    return _by_result(games, "bonus_tiles")


def goal_points(games):
    goals = games.seats.game.map(games.games.goals.str.split())
    return {goal: games.seats[f"goal_{goal}"][[goal in each for each in goals]].mean() for goal in GOALS}


def plates_drawn(games):
    return _margin_by(games, games.seats.plates_drawn, {"up to 2": 0, "3 to 5": 3, "6 or more": 6})


def chips_spent(games):
    return _by_result(games, "chips_spent")


def special_tiles(games):
    return _by_result(games, "special_tiles")


def first_window(games):
    return _margin_by(games, _first_window(games), {"columns 1 to 3": 1, "columns 4 and 5": 4, "columns 6 to 8": 6})


def strip_points(games):
    return {f"window {window}": games.tiles.points[games.tiles.column == window].mean() for window in WINDOWS}


def finished_rate(games):
    return {f"window {window}": _share_who_fill(games, "column", window, 2) for window in WINDOWS}


def returns(games):
    return _by_result(games, "returns")


def pieces_broken(games):
    return _by_result(games, "pieces_broken")


def _jokers_in(moves):
    return moves.notation.str.count("J").astype(int)


def jokers_spent(games):
    return _by_result(games, "jokers_spent")


def jokers_by_pattern(games):
    placed = games.moves[games.moves.action == "place"]
    return _jokers_in(placed).groupby("pattern " + placed.notation.str.extract(r"(\d):")[0]).mean()


def left_in_store(games):
    return _by_result(games, "left_in_store")


def pavilions(games):
    return _by_result(games, "pavilions")


def groups(games):
    kinds = {"of a color": "color_groups", "of a pattern": "pattern_groups", "of six hexagons": "full_groups"}
    return {label: games.seats[column].mean() for label, column in kinds.items()}
