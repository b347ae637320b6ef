"""`export`: the tables as files."""

from __future__ import annotations

from contextlib import closing
from functools import partial
from pathlib import Path

from azul_records.batch.run import Settings
from azul_records.batch.selection import Census, Selection
from azul_records.batch.tabling import Tabled, TableSource, TableStream, keep_deals, keep_positions
from azul_records.core.errors import UsageError
from azul_records.core.words import printable
from azul_records.games.classic.tabulation.columns import ALL_SCHEMAS, POSITION_SCHEMAS, SCHEMAS
from azul_records.sources.output import refuse_to_replace, whole_folder
from azul_records.tables import files


def _encode(format: str, chunk: Tabled) -> dict[str, bytes]:
    if not len(chunk.tables["games"]):
        return {}
    tables = chunk.tables
    if chunk.positions:
        tables = tables | {"positions": keep_positions(chunk), "deals": keep_deals(chunk)}
    encode = files.csv_rows if format == "csv" else files.parquet_bytes
    return {name: encode(table) for name, table in tables.items()}


def _check_folder(source: TableSource, folder: Path, format: str, names: list[str]) -> None:
    """Raises UsageError where the export would replace its input or other files, or leave stale tables beside it."""
    targets = [folder / (f"{name}.csv" if format == "csv" else name) for name in names]
    if isinstance(source, Path) and source.resolve() == folder.resolve():
        raise UsageError(f"{printable(str(folder))} is the input, and would be replaced. Choose another folder.")
    refuse_to_replace([*targets, folder / files.MANIFEST], source if isinstance(source, list) else ())
    for target in filter(Path.is_dir, targets):
        if format == "csv" or any(not entry.match("part-*.parquet") for entry in target.iterdir()):
            raise UsageError(
                f"{printable(str(target))} holds other files, and would be replaced. Choose another folder."
            )
    for target in (folder / files.MANIFEST, *targets):
        if target.is_file() and not files.was_exported(target):
            raise UsageError(
                f"{printable(str(target))} is not from an export, and would be replaced. Choose another folder."
            )
    earlier = [folder / f"{name}{suffix}" for name in POSITION_SCHEMAS for suffix in ("", ".csv")]
    if "positions" not in names and files.has_positions(folder) and any(map(Path.exists, earlier)):
        raise UsageError(
            f"{printable(str(folder))} holds the positions of an earlier export, which would not match the new tables. "
            "Add --positions, or choose another folder."
        )


def export(
    source: TableSource, folder: Path, format: str, selection: Selection, settings: Settings, *, with_positions: bool
) -> Census:
    """Returns what was used and left out. Raises UsageError for a folder that must not be written to."""
    names = list(ALL_SCHEMAS if with_positions else SCHEMAS)
    _check_folder(source, folder, format, names)
    stream = TableStream(source, selection, settings, with_positions=with_positions)
    with (
        whole_folder(folder) as scratch,
        closing(stream.results(partial(_encode, format), numbers_games=True)) as parts,
    ):
        for name in names:
            if format == "csv":
                (scratch / f"{name}.csv").write_bytes(files.csv_header(name))
            else:
                (scratch / name).mkdir()
        for number, part in enumerate(filter(None, parts), 1):
            for name, data in part.items():
                path = f"{name}.csv" if format == "csv" else f"{name}/{files.part_name(number)}"
                with open(scratch / path, "ab") as file:
                    file.write(data)
        stream.census.check(selection)
        files.write_manifest(scratch, format, stream.census.used, +stream.census.left_out, with_positions)
    return stream.census
