"""Decisions as arrays to learn from. docs/training.md has what each holds."""

from __future__ import annotations

import io
import re
from collections.abc import Mapping
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from azul_records import games
from azul_records.core.words import MAKERS_MARK
from azul_records.tabulation.columns import OFFICIAL_RULES, Array
from azul_records.tabulation.tabulation import Tabled, tabulation_of

_SMALL_COLUMNS = ("round_number", "move_number", "player")


class Kind(NamedTuple):
    """What keeps decisions apart: the name of their game, and their rules."""

    game: str
    rules: str = OFFICIAL_RULES

    def slug(self, beside: Kind) -> str:
        """Returns a name for a file or a folder, which tells this kind from the main one."""
        words = [self.rules]
        if self.game != beside.game:
            words = [self.game] if self.rules == OFFICIAL_RULES else [self.game, self.rules]
        return re.sub(r"[^a-z0-9]+", "-", " ".join(words).lower())

    def __str__(self) -> str:
        """Words that follow "games": "with no-bonuses", "of Azul Duel"."""
        title = games.BY_NAME[self.game]
        if self.rules == OFFICIAL_RULES:
            return f"of {title.title}"
        return f"with {self.rules}" if title is games.BASE else f"of {title.title} with {self.rules}"


def in_order(sizes: Mapping[Kind, int]) -> list[Kind]:
    """Returns kinds with the main one first: the base game and the official rules, and else the largest."""
    by_game = dict.fromkeys((kind.game for kind in sizes), 0)
    for kind, size in sizes.items():
        by_game[kind.game] += size

    def rank(kind: Kind) -> tuple[bool, int, str, bool, int]:
        return kind.game != games.BASE.name, -by_game[kind.game], kind.game, kind.rules != OFFICIAL_RULES, -sizes[kind]

    return sorted(sizes, key=rank)


class TrainingSet(NamedTuple):
    kind: Kind
    arrays: dict[str, Array]  # each with a row a decision


def training_sets(chunk: Tabled, rows: Array | None = None) -> list[TrainingSet]:
    """Returns these decisions of a chunk or all, by rule set. A game with a training obstacle has no rows."""
    games_table = chunk.tables["games"]
    game_rows = np.repeat(np.arange(len(games_table)), games_table["move_count"].to_numpy())
    if rows is None:
        rows = np.arange(len(game_rows))
    is_usable = np.array([obstacle is None for obstacle in tabulation_of(chunk.game).training_obstacles(games_table)])
    rules_by_game = np.array(games_table["rules"].to_pylist())
    found = []
    for rules in dict.fromkeys(rules_by_game.tolist()):
        is_chosen = is_usable & (rules_by_game == rules)
        chosen = rows[is_chosen[game_rows[rows]]]
        if len(chosen):
            arrays = _arrays(chunk, None if len(chosen) == len(game_rows) else chosen)
            found.append(TrainingSet(Kind(chunk.game, rules), arrays))
    return found


def _arrays(chunk: Tabled, rows: Array | None) -> dict[str, Array]:
    assert chunk.positions
    facts = chunk.positions.table(["win_share", "final_margin", "game", *_SMALL_COLUMNS], rows)
    return {
        **chunk.positions.training_arrays(rows),
        "outcome": facts["win_share"].to_numpy().astype(np.float32),
        "final_margin": facts["final_margin"].to_numpy().astype(np.float32),
        "game": facts["game"].to_numpy(),
        **{name: facts[name].to_numpy().astype(np.int16) for name in _SMALL_COLUMNS},
    }


def npz_bytes(data: TrainingSet) -> bytes:
    """Returns what numpy.savez_compressed would, which has no setting for its level and takes over twice as long."""
    arrays = {"format": np.array(tabulation_of(data.kind.game).training_format), **data.arrays}
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.comment = MAKERS_MARK.encode()
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as member:
                np.save(member, array)
    return file.getvalue()
