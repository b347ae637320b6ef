"""The tables' columns, with their types. docs/tables.md says what each means."""

from __future__ import annotations

from azul_records.games.classic.rules.moves import MOVES
from azul_records.games.classic.rules.tiles import COLOR_NAMES, COLORS, LINES
from azul_records.games.classic.rules.walls import WALLS
from azul_records.tabulation.columns import BOARD_PREFIXES, schema_of
from azul_records.tabulation.reviews import REVIEW_WORDS

CATEGORIES = {
    "status": ("valid", "unfinished"),
    "wall": tuple(WALLS),
    "notation": tuple(map(str, MOVES)),
    "best_move": tuple(map(str, MOVES)),
    "taken_from": tuple("123456789C"),
    "color": tuple(COLORS),
    "action": ("take",),
    **REVIEW_WORDS,
    **{f"{prefix}line{line}_color": tuple(COLORS) for prefix in BOARD_PREFIXES for line in LINES},
}
_COLUMNS = {
    "games": """game:long game_key:text path:text? game_index:long id:text? source:text? date:time? event:text?
        status:category wall:category rules:text has_deals:bool player_count round_count move_count opener?
        start:text? review_engine:text? deal_key:text?""",
    "players": """game:long player name:text rating:float? turn_order? score margin place? win_share:float?
        ended_game:bool wall_points floor_penalty floor_forgiven row_bonus column_bonus color_bonus stranded_tiles?
        luck:float? start_score""",
    "rounds": """game:long round_number player opened:bool took_marker:bool wall_points floor_items floor_penalty
        tiling_penalty floor_forgiven running_score lead""",
    "moves": """game:long round_number move_number moves_left? player notation:category taken_from:category?
        color:category line? taken to_line to_floor least_to_floor? took_marker:bool legal_moves? wall_points?
        floor_penalty marker_penalty forced_penalty? projected_gain? points_lost:float? best_move:category?
        grade:category? mistake_kind:category? exact:bool? win_chance:float? chance_lost:float?
        action:category gained lost running_score mistake_cause:category?""",
    "placements": "game:long round_number player row column color:category horizontal vertical points move_number?",
}


def _by_color(prefix: str, suffix: str = "?") -> str:
    return " ".join(f"{prefix}{name}{suffix}" for name in COLOR_NAMES.values())


def _board_columns(prefix: str) -> str:
    may_be_null = "?" if prefix in BOARD_PREFIXES[2:] else ""
    specs = [f"name:text{may_be_null}", f"score{may_be_null}"]
    for line in LINES:
        specs += [f"line{line}_color:category?", f"line{line}_tiles{may_be_null}"]
    specs += [f"wall:text{may_be_null}", f"longest_row{may_be_null}", f"floor_items{may_be_null}"]
    return " ".join(prefix + spec for spec in specs)


_POSITION_COLUMNS = {
    "positions": f"""game:long round_number move_number player player_count gray_wall:bool path:text? game_index:long
        code:text key:text lead marker_free:bool factory_shapes:text? table_tiles? center_tiles? {_by_color("table_")}
        {_by_color("center_")} {_by_color("bag_")} {_by_color("lid_")} {" ".join(map(_board_columns, BOARD_PREFIXES))}
        {_by_color("rivals_need_", "")} needed_on_table? legal_moves? notation:category taken_from:category?
        taken_shape:text? color:category line? taken to_line to_floor took_marker:bool took_needed:bool
        points_lost:float? best_move:category? grade:category? mistake_kind:category? exact:bool? win_chance:float?
        final_score? final_margin? win_share:float? chance_lost:float? rules:text variant:bool action:category
        mistake_cause:category?""",
    "deals": f"game:long round_number opener factories:text factory_shapes:text {_by_color('', '')}",
}


SCHEMAS = {table: schema_of(specs) for table, specs in _COLUMNS.items()}
POSITION_SCHEMAS = {table: schema_of(specs) for table, specs in _POSITION_COLUMNS.items()}
