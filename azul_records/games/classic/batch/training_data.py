"""`export --format npz`: every decision as arrays to learn from."""

from __future__ import annotations

import json
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import numpy as np

from azul_records.batch.run import Settings
from azul_records.batch.selection import Census, Selection
from azul_records.batch.tabling import TableSource, TableStream
from azul_records.core.errors import NoUsableGame, UsageError
from azul_records.core.words import counted, printable
from azul_records.games.classic.tabulation import training
from azul_records.games.classic.tabulation.arrays import to_numpy
from azul_records.games.classic.tabulation.npz import npz_bytes
from azul_records.games.classic.tabulation.positions import ReplayedPositions
from azul_records.sources.output import whole_folder
from azul_records.tabulation.tabulating import Tabled

MANIFEST = "training.json"


class _Part(NamedTuple):
    file: bytes
    decisions: int
    undecided: int  # decisions in games without a winner
    games_without_deals: int


def _encode(chunk: Tabled) -> _Part:
    assert isinstance(chunk.positions, ReplayedPositions)
    decisions = chunk.positions.decisions
    without_deals = int(np.count_nonzero(~to_numpy(chunk.tables["games"], "has_deals")))
    if without_deals:
        decisions = decisions.only(np.flatnonzero(decisions.has_deals))
    if not len(decisions.snapshots):
        return _Part(b"", 0, 0, without_deals)
    arrays = training.training_arrays(decisions)
    return _Part(npz_bytes(arrays), len(arrays["action"]), int(np.isnan(arrays["outcome"]).sum()), without_deals)


def _earlier_parts(folder: Path) -> list[Path]:
    """The parts that the new export replaces. Raises UsageError where one is not an earlier export's."""
    try:
        listed = list(json.loads((folder / MANIFEST).read_bytes())["parts"])
    except FileNotFoundError:
        listed = []
    except (ValueError, KeyError, TypeError):
        raise UsageError(f"{printable(str(folder / MANIFEST))} would be replaced. Choose another folder.") from None
    parts = sorted(folder.glob("part-*.npz"))
    for part in parts:
        if part.name not in listed:
            raise UsageError(f"{printable(str(part))} is not from an earlier export. Choose another folder.")
    return parts


def export_training_data(source: TableSource, folder: Path, selection: Selection, settings: Settings) -> Census:
    """Returns what was used and left out. Raises NoUsableGame where there is no decision to write."""
    if isinstance(source, Path):
        raise UsageError(f"{printable(str(source))} holds tables. Training data is made from the records themselves.")
    earlier = _earlier_parts(folder) if folder.is_dir() else []
    stream = TableStream(source, selection, settings, with_positions=True)
    census = stream.census
    sizes: dict[str, int] = {}
    undecided = 0
    with whole_folder(folder) as scratch, closing(stream.results(_encode, numbers_games=True)) as parts:
        for part in parts:
            census.used -= part.games_without_deals
            census.left_out["without deals"] += part.games_without_deals
            undecided += part.undecided
            if part.decisions:
                name = f"part-{len(sizes) + 1:07}.npz"
                (scratch / name).write_bytes(part.file)
                sizes[name] = part.decisions
        census.check(selection)
        if not sizes:
            raise NoUsableGame("These games have no moves.")
        manifest = {"format": training.FORMAT, "games": census.used, "left_out": +census.left_out, "parts": sizes}
        (scratch / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n")
    for path in earlier:
        if path.name not in sizes:
            path.unlink()
    census.notes.append(f"Wrote {counted(sum(sizes.values()), 'decision')} in {counted(len(sizes), 'part')}.")
    if undecided:
        census.notes.append(f"The outcome is NaN for {undecided:,} of them, whose games have no winner.")
    return census
