"""`export`: the tables as files."""

from __future__ import annotations

from contextlib import closing
from functools import partial
from pathlib import Path

from azul_records.batch.run import Settings
from azul_records.batch.selection import Census, Selection
from azul_records.batch.tabling import RecordOf, TableSource, TableStream
from azul_records.errors import UsageError
from azul_records.sources.output import refuse_to_replace, whole_folder
from azul_records.tabulation import files
from azul_records.tabulation.build import ArrowTables
from azul_records.tabulation.columns import SCHEMAS
from azul_records.words import printable


def _encode(format: str, tables: ArrowTables, record_of: RecordOf) -> dict[str, bytes]:
    encode = files.csv_rows if format == "csv" else files.parquet_bytes
    return {name: encode(table) for name, table in tables.items()} if len(tables["games"]) else {}


def export(source: TableSource, folder: Path, format: str, selection: Selection, settings: Settings) -> Census:
    targets = [folder / (f"{name}.csv" if format == "csv" else name) for name in SCHEMAS]
    if isinstance(source, Path) and source.resolve() == folder.resolve():
        raise UsageError(f"{printable(str(folder))} is the input, and would be replaced. Choose another folder.")
    refuse_to_replace([*targets, folder / files.MANIFEST], source if isinstance(source, list) else ())
    for target in filter(Path.is_dir, targets):
        if format == "csv" or any(not entry.match("part-*.parquet") for entry in target.iterdir()):
            raise UsageError(
                f"{printable(str(target))} holds other files, and would be replaced. Choose another folder."
            )
    stream = TableStream(source, selection, settings)
    with (
        whole_folder(folder) as scratch,
        closing(stream.results(partial(_encode, format), numbers_games=True)) as parts,
    ):
        for name in SCHEMAS:
            if format == "csv":
                (scratch / f"{name}.csv").write_bytes(files.csv_header(name))
            else:
                (scratch / name).mkdir()
        for number, part in enumerate(filter(None, parts), 1):
            for name, data in part.items():
                with open(
                    scratch / (f"{name}.csv" if format == "csv" else f"{name}/{files.part_name(number)}"), "ab"
                ) as file:
                    file.write(data)
        stream.census.check(selection)
        files.write_manifest(scratch, format, stream.census.used, +stream.census.left_out)
    return stream.census
