"""The plots of one group that `azul.charts` draws and `--figures` saves, with their titles."""

from __future__ import annotations

from collections.abc import Callable

from azul_records.games.classic.plots import of_games, of_players
from azul_records.games.classic.stats.group import Group
from azul_records.reporting import standings
from azul_records.reporting.plot import Plot

CHARTS: dict[Callable[[Group], Plot], str] = {
    standings.ratings: "Ratings",
    of_players.trend: "Win rate over time",
    of_players.habits: "One player's points against others'",
    of_players.accuracy: "Points lost a decision",
    of_players.mistake_kinds: "Points lost by kind of mistake",
    of_games.point_sources: "Where points come from",
    of_games.winning_margin: "The winning margin",
    of_games.lead_safety: "How safe a lead is",
    of_games.bonus_flips: "Bonuses that change the winner",
    of_games.floor_losses: "Floor losses by round and cause",
    of_games.floor_timing: "Floor losses within a round",
    of_games.marker_value: "Taking the marker",
    of_games.turn_order: "Wins by turn order",
    of_games.points_per_move: "Points a move, by round",
    of_games.line_points: "Points by pattern line",
    of_games.stranded_tiles: "Stranded tiles by pattern line",
    of_games.wall_heat_map: "The wall at the end",
    of_games.first_round: "Round 1 and the final margin",
    of_games.early_finish: "Finishing a row in round 5",
    of_games.bonus_rates: "Who earns each bonus",
}
