"""From what a search found to win chances that come true as often as they say."""

from __future__ import annotations

import json
import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from azul_records.core.drafting import FACTORY_SIZE, factory_count
from azul_records.games.classic.engine.layout import SEATS, TABLE, Array
from azul_records.games.classic.engine.state import can_end
from azul_records.games.classic.engine.tiling import longest_rows

CALIBRATION_FILE = Path(__file__).with_name("win_chance.json")


def stage_of(start: Array, line_end: Array) -> str:
    """Returns how much is still open, as the calibration names it: players, progress and the table's fullness.

    With two players progress is the longest row at the end of the best line. With more, the search has already
    weighed that over all its lines, and progress is only whether this round can be the last.
    """
    seats = int(start[SEATS])
    if seats == 2:
        progress = f"row-{max(1, *_bytes(longest_rows(line_end)))}"
    elif can_end(start):
        progress = "late"
    else:
        progress = "early"
    fullness = sum(_bytes(start[TABLE])) / (FACTORY_SIZE * factory_count(seats))
    return f"{seats} {progress} {min(2, int(3 * fullness))}"


def _bytes(packed: int) -> bytes:
    return int(packed).to_bytes(5, "little")


@cache
def _temperatures() -> dict[str, float]:
    return json.loads(CALIBRATION_FILE.read_text())  # type: ignore[no-any-return]


def win_chances(strengths: Sequence[float], stage: str) -> list[float]:
    """Returns the softmax of a `Scored`'s strengths at the stage's temperature."""
    odds = [math.exp((strength - max(strengths)) / _temperatures()[stage]) for strength in strengths]
    return [odd / sum(odds) for odd in odds]
