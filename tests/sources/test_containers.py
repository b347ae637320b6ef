"""Archives, workbooks, encodings, and what else lies in a folder."""

import bz2
import gzip
import io
import json
import lzma
import os
import tarfile
import zipfile
from random import Random

import openpyxl
import pytest

import azul_records as azul
from azul_records.sources import archives
from tests import logs
from tests.games import EXAMPLES, game, games

TWO = "\n".join(map(json.dumps, games(2))).encode()
SHEET = (EXAMPLES / "games/score-sheet.txt").read_bytes()
MOVE_LIST = (EXAMPLES / "games/move-list.csv").read_text("utf-8")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files, mode="w:gz"):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=mode) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


CLASS = {
    "a/ann.jsonl": TWO,
    "a/ann.jsonl~": TWO,
    "__MACOSX/a/x.json": TWO,
    "b.txt.gz": gzip.compress(SHEET),
    "notes": b"tea",
}


@pytest.mark.parametrize(
    "pack", [zipped, tarred, lambda files: tarred(files, "w:xz"), lambda files: tarred(files, "w")]
)
@pytest.mark.parametrize("padding", [0, 70_000])
def test_an_archives_games_are_named_by_their_files(cli, saved, pack, padding):
    path = saved(pack({**CLASS, "z.bin": Random(0).randbytes(padding)}), "class")
    outcome = cli("validate", path, "--json")
    places = [(line["path"].removeprefix(str(path)), line["index"], line["status"]) for line in outcome.lines]
    assert places == [("/a/ann.jsonl", 1, "valid"), ("/a/ann.jsonl", 2, "valid"), ("/b.txt.gz", 1, "valid")]
    assert "Passed over 2 files" in outcome.err and "Skipped 2 files" in outcome.err
    assert [(each.path, each.index) for each in azul.validate(path)] == [
        (line["path"], line["index"]) for line in outcome.lines
    ]
    assert azul.load(outcome.lines[0]["path"], game=2) == azul.load(games(2)[1])
    assert "There is no c.json" in azul.replay(f"{path}/c.json").errors[0].message
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("compress", [lzma.compress, bz2.compress, lambda data: zipped({"x.tgz": tarred({"y": data})})])
def test_compressed_and_nested_also_from_a_stream(compress):
    assert list(azul.read(io.BytesIO(compress(TWO)))) == list(azul.read(games(2)))


@pytest.mark.parametrize(
    "data", [zipped({"a": TWO})[:-30], tarred({"a": TWO * 9}, "w")[:9000], lzma.compress(TWO)[:-40]], ids=range(3)
)
def test_a_cut_archive_says_so(saved, data):
    assert "cut off" in list(azul.validate(saved(data)))[-1].errors[0].message


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_each_method_of_a_zip(method):
    assert list(azul.read(io.BytesIO(zipped({"a": TWO}, method)))) == list(azul.read(games(2)))


@pytest.mark.parametrize("damage", [lambda rest: b"x" + rest[1:], lambda rest: rest[:100], lambda rest: b""])
def test_a_tar_that_breaks_off_between_files_says_so(damage):
    data = tarred({"first": SHEET, "second": SHEET}, "w")
    cut = data.rindex(b"second")
    first, second = azul.validate(io.BytesIO(data[:cut] + damage(data[cut:])))
    assert first.status == "valid" and "damaged or cut off" in second.errors[0].message


def test_a_workbook_cannot_multiply_its_text_past_the_limit(monkeypatch):
    monkeypatch.setattr(archives, "_FREE_BYTES", 2**20)
    book = openpyxl.Workbook()
    for _ in range(500):
        book.active.append(["x" * 30_000])
    book.save(data := io.BytesIO())
    assert azul.replay(io.BytesIO(data.getvalue())).errors[0].code == "limit"


def test_a_score_sheet_may_be_spread_over_cells():
    book = openpyxl.Workbook()
    for line in SHEET.decode().splitlines():
        book.active.append(line.replace(",", "").split() if "#" not in line else [line])
    book.save(data := io.BytesIO())
    assert azul.load(io.BytesIO(data.getvalue())) == azul.load(io.BytesIO(SHEET))


def test_one_name_reads_alike_in_all_games_of_a_file():
    documents = [{**game(), "players": ["Inès", other]} for other in ("Bo", "Ján", "François")]
    data = "\n".join(json.dumps(each, ensure_ascii=False) for each in documents).encode("cp1252")
    assert {record.names[0] for record in azul.read(io.BytesIO(data))} == {"Inès"}


@pytest.mark.parametrize(("text", "ids"), [
    ('{"train": [<a>, <b>], "test": [<c>]}', "abc"),
    ('{"games": [<a>]}\n{"games": [<b>, <c>]}', "abc"),
    (json.dumps({"meta": {}, "earlier": ["<a>"], **game(), "id": "b"}).replace('"<a>"', "<a>"), "b"),
], ids=range(3))  # fmt: skip
def test_objects_around_games(text, ids):
    for name in "abc":
        text = text.replace(f"<{name}>", json.dumps({**game(), "id": name}))
    assert "".join(record.id for record in azul.read(io.StringIO(text))) == ids


def test_a_game_that_lost_its_opening_brace_spoils_only_itself():
    parts = [json.dumps(each, indent=2) for each in games(3)]
    text = f"[\n{parts[0]},\n{parts[1][1:]},\n{parts[2]}\n]"
    assert [each.status for each in azul.validate(io.StringIO(text))] == ["valid", "unreadable", "valid"]


def test_a_damaged_file_in_a_zip_spoils_only_itself(saved):
    data = bytearray(zipped({"a": TWO, "b": SHEET}))
    data[60:70] = bytes(10)
    assert [each.status for each in azul.validate(saved(bytes(data)))] == ["unreadable", "valid"]


def test_archives_obey_the_limits_nested_ones_too(saved, monkeypatch):
    deep = TWO
    for _ in range(4):
        deep = zipped({"in.zip": deep})
    assert "nested deeper than the limit" in azul.replay(saved(deep)).errors[0].message
    huge = zipped({"in.zip": zipped({"a.txt": b"Players: A, B\n" + b"x" * 2**25})})
    assert "larger than the limit of 16 MB" in azul.replay(saved(huge)).errors[0].message
    monkeypatch.setattr(archives, "_FREE_BYTES", 2**20)
    bomb = zipped({"in.zip": zipped({f"{number}.gz": gzip.compress(bytes(2**19)) for number in range(500)})})
    (found,) = azul.validate(saved(bomb))
    assert found.errors[0].code == "limit" and "unpacks to over" in found.errors[0].message


def test_a_workbooks_sheets_are_files(saved, cli):
    book = openpyxl.Workbook()
    book.active.append(["Club night"])
    for line in MOVE_LIST.splitlines():
        book.active.append([int(cell) if cell.isdigit() else cell or None for cell in line.split(",")])
    pasted = book.create_sheet("Pasted")
    for line in SHEET.decode().splitlines():
        pasted.append([line])
    book.create_sheet("Empty")
    book.save(data := io.BytesIO())
    assert list(azul.read(saved(data.getvalue()))) == list(azul.read([io.StringIO(MOVE_LIST), io.BytesIO(SHEET)]))
    assert "Save it as .xlsx" in cli("validate", saved(zipped({"mimetype": "x", "content.xml": "y"}))).out


@pytest.mark.parametrize(("encoding", "names"), [
    ("windows-1250", ["Jiří", "Šťěpán"]), ("mac-roman", ["Bjørn", "Åse"]), ("shift-jis", ["山田能子", "表十郎"]),
    ("windows-1252", ["Inès", "João"]), ("windows-1251", ["Иван", "Мария"]),
])  # fmt: skip
@pytest.mark.parametrize(
    "text", [json.dumps([game(), game()], ensure_ascii=False), SHEET.decode(), MOVE_LIST], ids=range(3)
)
def test_other_encodings_are_read_when_named(cli, saved, encoding, names, text):
    path = saved(text.replace("Ján", names[0]).replace("Ingrid", names[1]).encode(encoding))
    named = cli("validate", path, "--json", "--encoding", encoding)
    assert named.lines[0]["players"] == names and "UTF-8" not in named.err
    assert cli("validate", path, "--json").err.count("--encoding") == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "windows-1252"])
@pytest.mark.parametrize("names", [["Åse", "Ján Novák"], ["Þór", "Øystein"], ["Žofie", "Çelik"], ["Zoë", "Bo"]])
@pytest.mark.parametrize("text", [json.dumps(game(), ensure_ascii=False), SHEET.decode(), MOVE_LIST], ids=range(3))
def test_unicode_and_windows_1252_always_read_right(encoding, names, text):
    data = text.replace("Ján", names[1]).replace("Ingrid", names[0]).encode(encoding)
    assert next(azul.read(io.BytesIO(data))).names == names[::-1]


@pytest.mark.parametrize("command", [["validate"], ["replay", "--game", "1"], ["convert", "-o", "-"], ["diagnose"]])
def test_a_file_that_is_not_unicode_gets_one_remark_with_its_names(cli, saved, monkeypatch, command):
    monkeypatch.setenv("AZUL_RECORDS_CHUNK_BYTES", "1000")
    many = [{**game(), "players": ["Åse", f"Ján Novák{'é' * (number // 100)}"]} for number in range(200)]
    padded = [{**each, "comment": "x" * 3000} for each in many]
    text = "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in padded)
    outcome = cli(command[0], saved(text.encode("windows-1252")), *command[1:])
    (remark,) = [line for line in outcome.err.splitlines() if "--encoding" in line]
    assert 'gives "Åse"' in remark and '"Ján Novák"' in remark


def test_an_encoding_that_does_not_exist(cli, saved):
    assert all(cli("validate", saved(game()), "--encoding", name).status == 2 for name in ("klingon", "base64"))


def test_backups_and_hidden_files_in_a_folder_are_counted(cli, saved):
    for name in ("a.json", "a.json.bak", "a.json~", ".a.json.1f.part", "~$a.xlsx", "#a.json#"):
        path = saved(game(), f"folder/{name}")
    outcome = cli("validate", path.parent)
    assert (
        "1 game: 1 valid" in outcome.out
        and "Passed over 5 files" in outcome.err
        and azul.replay(path).status == "valid"
    )


def test_export_replaces_only_what_an_export_wrote(cli, saved, tmp_path):
    source = saved(game(), "in/game.json")
    own = saved("my,moves\n", "out/moves.csv")
    assert "moves.csv is not from an export" in cli("export", source, "-o", own.parent).err
    assert [path.name for path in own.parent.iterdir()] == ["moves.csv"] and own.read_text() == "my,moves\n"
    own.unlink()
    assert cli("export", source, "-o", own.parent).status == cli("export", source, "-o", own.parent).status == 0
    own.write_text("my,moves\n")
    assert cli("export", source, "-o", own.parent).status == 2


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_a_replaced_file_keeps_its_permissions(cli, saved, tmp_path):
    for command, output, file in (("convert", "a.jsonl", "a.jsonl"), ("export", "tables", "tables/moves.csv")):
        cli(command, saved(game()), "-o", tmp_path / output)
        (tmp_path / file).chmod(0o640)
        assert cli(command, saved(game()), "-o", tmp_path / output).status == 0
        assert (tmp_path / file).stat().st_mode & 0o777 == 0o640


def test_a_board_game_arena_log_with_chat_or_newest_first():
    lines = logs.bga_text(list(logs.bga_events(game()))).splitlines()
    clean = azul.load(io.StringIO("\n".join(lines)))
    lines[5:5] = ["Ján: she takes 3 Red", "Ingrid: who gains here?"]
    assert azul.load(io.StringIO("\n".join(lines))) == azul.load(io.StringIO("\n".join(reversed(lines)))) == clean


@pytest.mark.parametrize(("text", "words"), [
    ("Ann prend 3 Noir\nAnn place 3 Noir sur la ligne 3\nBo prend 1 Bleu\nBo place 1 Bleu sur la ligne 1\n" * 9,
     "in English"),
    ("<html><title>Azul • Board Game Arena</title></html>", "with no log in it"),
], ids=["translated", "page"])  # fmt: skip
def test_what_is_not_a_board_game_arena_log_says_how_to_get_one(text, words):
    message = azul.replay(io.StringIO(text)).errors[0].message
    assert words in message and "BGA Assistant" in message


def test_outside_ordinary_files(shared):
    unlike = {
        "club-night.txt": ["unfinished 4 2"], "a-line-a-player.txt": ["unfinished 0 0"],
        "bgaa_1_1.zip": ["valid 48 55"], "bga-chat.txt": ["valid 92 41"], "bga-newest-first.txt": ["valid 92 41"],
        "array-one-cut.json": ["unreadable", *["valid 60 54"] * 9],
        "cut-line-garbles-next.jsonl": ["unreadable", *["valid 60 54"] * 2],
    }  # fmt: skip
    two_games = ("date-to", "event-to", "game-2", "dashes", "date-blank", "wrapped")
    for path in sorted((shared / "cases/ordinary").iterdir()):
        judged = list(azul.validate(path, encoding="shift-jis" if path.stem == "shift-jis" else None))
        found = sorted(" ".join([each.status, *map(str, each.scores)]) for each in judged)
        count = 2 if path.name.startswith(two_games) else len(found) if "array" in path.name else 1
        assert found == unlike.get(path.name, ["valid 60 54"] * count), path.name
        if path.name.startswith(("cut-line", "one-1252")):
            assert {each.record.names[0] for each in judged if each.record} == {"Ján"}
        if path.name.startswith(("date-", "event-")):
            assert judged[0].record.date != judged[1].record.date == "2026-03-21"
