"""The id that docs/figures.md gives each row of a figure among the JSON's findings."""

import re

from azul_records.core.causes import CAUSES
from tests.reporting.recount_sequels import STARS

# For each figure a pattern, where * is the row's label, or the ids of those rows that have one.
COMMON = {
    "scores": {"a player": "score", "the winner": "winning-score"},
    "accuracy": {"all rounds": "loss"},
    "mistake_causes": {cause.habit.lower(): f"cause-{name}" for name, cause in CAUSES.items()},
    "luck": {"the deals": "luck", "the margin without them": "margin-less-luck"},
    "game_length": "rounds",
    "round_points": "round-points-*",
    "leader_wins": "leader-win-rate-*",
    "turn_order": "turn-win-rate-*",
    "opener_margin": "opener-margin",
    "against_the_best": "against-the-best-*",
}
CLASSIC = {
    "winning_margin": "margin-*",
    "bonus_flips": {"all games": "bonus-flip-rate"},
    "marker_value": {
        "that round": "marker-this-round",
        "the next round": "marker-next-round",
        "both together": "marker-net",
    },
    "habits": "habit-*",
    "habit_costs": "cost-*",
    "floor_causes": {"in all": "floor-cost", "of that, never charged": "floor-forgiven"},
    "floor_shares": {
        "no way out": "floor-share-forced",
        "by choice": "floor-share-chosen",
        "the marker": "floor-share-marker",
    },
    "floor_margin": "floor-point-margin",
    "last_turn": "floor-last-turn-share",
    "points_per_move": {"all rounds": "move-points"},
    "tile_points": "points-per-tile-*",
    "stranded_tiles": "stranded-rate-*",
    "middle_columns": "middle-tile-margin",
    "first_round": {
        "each line filled": "round-1-tile-margin",
        "a tile in the middle, not at an edge": "round-1-middle-margin",
        "each tile put on line 4 or 5": "round-1-long-line-margin",
        "taking the marker": "round-1-marker-margin",
        "each point lost on the floor": "round-1-floor-margin",
    },
    "ending_early": {"when behind": "early-row-behind", "when ahead": "early-row-ahead"},
    "bonuses_earned": "bonus-rate-*",
    "follow_rates": "*-follow-rate",
    "chases": {"a column": "column-chase-points", "a color": "color-chase-points"},
    "choices": "choice-*",
}
SEQUELS = {
    "winning_margin": "winning-margin-*",
    "bonus_flips": {"all games": "end-flip-rate-all-games"},
    "marker_value": "marker-*",
    "habits": "player-parts-*",
    "margin_over_all": "margin-*",
    "losses": "losses-*",
    "effects": "effect-*",
}
NAMED_AFTER_THE_FIGURE = {
    "classic": [],
    "pavilion": ["stars_begun", "star_rate", "set_rate", "bonus_tiles"],
    "duel": ["goal_points", "plates_drawn", "chips_spent", "special_tiles"],
    "sintra": ["first_window", "strip_points", "finished_rate", "returns", "pieces_broken"],
    "garden": ["jokers_spent", "jokers_by_pattern", "left_in_store", "pavilions", "groups"],
}
RENAMED = {
    "margin-in-all": "winning-margin",
    "winning-margin-in-all": "winning-margin",
    "habit-in-all": "player-score-difference",
    "player-parts-in-all": "player-score-difference",
    "habit-points-from-adjacent-tiles": "habit-points-from-neighbors",
    "habit-tiles-dropped-by-choice": "habit-chosen-floor-losses",
    "habit-tiles-dropped-with-no-way-out": "habit-forced-floor-losses",
    "habit-dropped-tiles": "habit-floor-losses",
    "habit-the-markers-cost": "habit-marker-costs",
    **{f"star-rate-the-{star}-star": f"star-rate-star-{star[0]}" for star in STARS if star != "middle"},
}


def _slug(text):
    return "-".join(re.findall(r"[a-z0-9+]+", text.lower().replace("'", "")))


def figures_with_ids(case):
    own = {figure: f"{_slug(figure)}-*" for figure in NAMED_AFTER_THE_FIGURE[case.game]}
    if case.game == "sintra":
        own["first_window_effect"] = "effect-first-window"
    figures = COMMON | (CLASSIC if case.game == "classic" else SEQUELS) | own
    return {figure: ids for figure, ids in figures.items() if case.player or figure != "habits"}


def id_of(case, figure, row):
    """None for a row that has no id."""
    label, side = row if isinstance(row, tuple) else (row, None)
    ids = figures_with_ids(case)[figure]
    name = ids.replace("*", _slug(label)) if isinstance(ids, str) else ids.get(label)
    if name == "turn-win-rate-opens" and case.game == "classic":
        return "opener-win-rate"
    if name and side and case.player:
        return f"player-{name}" if side == case.player else f"rival-{name}"
    return RENAMED.get(name, name)
