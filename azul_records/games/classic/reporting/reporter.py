"""What the base game gives for its report."""

from __future__ import annotations

import pandas as pd

from azul_records.games.classic.reporting import advice, choices, figures, stories
from azul_records.games.classic.reporting.figures import CHOSEN, FORCED, MARKER, floor_by_cause
from azul_records.games.classic.reporting.habits import HABITS, matches_apply, tested
from azul_records.games.classic.reporting.questions import QUESTIONS
from azul_records.games.classic.rules.ruleset import PLAYABLE_QUIRKS, QUIRKS
from azul_records.games.classic.rules.walls import WALLS
from azul_records.reporting.figure import figures_in
from azul_records.reporting.group import Group
from azul_records.reporting.reporter import STANDARD_WALL, GroupKey, Reporter
from azul_records.reporting.sample import Sample
from azul_records.view.palette import TILE_COLORS

_CHOSEN = "tiles dropped by choice"
_FORCED = "tiles dropped with no way out"
_DROPPED = "dropped tiles"
_IDS = {
    **{f"winning-margin-{source}": f"margin-{source}" for source in ("wall", "floor")},
    **{f"winning-margin-{kind}-bonus": f"margin-{kind}-bonus" for kind in ("row", "column", "color")},
    **{f"player-parts-{kind}-bonuses": f"habit-{kind}-bonuses" for kind in ("row", "column", "color")},
    "player-parts-tiles-on-the-wall": "habit-tiles-on-the-wall",
    "player-parts-points-from-adjacent-tiles": "habit-points-from-neighbors",
    "player-parts-tiles-dropped-by-choice": "habit-chosen-floor-losses",
    "player-parts-tiles-dropped-with-no-way-out": "habit-forced-floor-losses",
    "player-parts-dropped-tiles": "habit-floor-losses",
    "player-parts-the-markers-cost": "habit-marker-costs",
    "end-flip-rate-all-games": "bonus-flip-rate",
    "turn-win-rate-opens": "opener-win-rate",
    "marker-that-round": "marker-this-round",
    "marker-the-next-round": "marker-next-round",
    "marker-both-together": "marker-net",
}


class _Reporter(Reporter):
    game = "classic"
    is_named = False
    sure_rounds = 5
    tie_break = "Full rows break the tie."
    figures = (*figures_in(vars(figures)), *figures_in(vars(choices)))
    questions = QUESTIONS
    habits = HABITS
    ids = _IDS
    blames = staticmethod(choices.blames)
    example_costs = staticmethod(choices.example_costs)
    example_told = staticmethod(stories.move_told)
    story = staticmethod(stories.story)
    sheet = staticmethod(stories.sheet)
    tips = staticmethod(advice.tips_of)
    tested = staticmethod(tested)

    def wall_title(self, wall: str) -> str:
        return WALLS[wall].title

    def wall_condition(self, key: GroupKey) -> str:
        return {STANDARD_WALL: "not gray_wall", "gray": "gray_wall"}.get(str(key.wall), "variant")

    def cell_colors(self, key: GroupKey) -> list[list[str | None]]:
        return [list(map(TILE_COLORS.get, row)) for row in WALLS[str(key.wall)].cells]

    def sources(self, players: pd.DataFrame) -> pd.DataFrame:
        bonuses = {f"{kind} bonus": players[f"{kind}_bonus"] for kind in ("row", "column", "color")}
        floor = players["floor_forgiven"] - players["floor_penalty"]
        return pd.DataFrame({"wall": players["wall_points"], **bonuses, "floor": floor})

    def parts(self, sample: Sample) -> pd.DataFrame:
        players = sample.players
        tiles = sample.by_seat(sample.placements["points"] > 0)
        floor = -sample.once(floor_by_cause)
        parts = {
            "tiles on the wall": tiles,
            "points from adjacent tiles": players["wall_points"] - tiles,
            _CHOSEN: floor[CHOSEN],
            _FORCED: floor[FORCED],
            _DROPPED: floor.drop(columns=MARKER).sum(axis=1),
            "the marker's cost": floor[MARKER],
            **{f"{kind} bonuses": players[f"{kind}_bonus"] for kind in ("row", "column", "color")},
        }
        return pd.DataFrame(parts)

    def hidden_parts(self, *, has_all_deals: bool) -> list[str]:
        return [_DROPPED] if has_all_deals else [_CHOSEN, _FORCED]

    def why_no_tips(self, group: Group) -> str:
        return "" if matches_apply(group.key) else "ours are proven on the standard wall, by the official rules"

    def has_tips_from_reviews(self, group: Group) -> bool:
        return matches_apply(group.key)

    def can_be_reviewed(self, group: Group) -> bool:
        return all(rule in PLAYABLE_QUIRKS for rule in group.key.rules.split(", ") if rule in QUIRKS)


REPORTER = _Reporter()
