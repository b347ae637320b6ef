"""The games under the paths given: finding them, listing them, and saving without ever losing one."""

from __future__ import annotations

import os
import re
import threading
import time
from collections.abc import Iterator, Sequence
from datetime import datetime
from importlib.resources import files
from itertools import count
from pathlib import Path

from msgspec import Struct

from azul_records.core.notation import from_document
from azul_records.core.record import Record
from azul_records.core.words import printable
from azul_records.core.writing import compact_json, readable_json, to_document
from azul_records.sources.output import whole_file
from azul_records.web.game_files import (
    GameFile,
    ListedGame,
    digest_of,
    listed_game,
    read_game_file,
    record_from,
    stamp_of,
)
from azul_records.web.notes import set_notes
from azul_records.web.refusals import Refusal

MOST_GAMES = 100_000
PRIVATE_FOLDER = ".azul-records"  # hidden, so that no command takes its files for games
_RESCAN_SECONDS = 3
_PATIENCE_SECONDS = 20


class Filter(Struct, frozen=True):
    """Every word of `text` must occur in a game's names, event, date, id, source or file name."""

    text: str = ""
    status: str = ""
    players: int = 0
    reviewed: bool | None = None

    def accepts(self, game: ListedGame, words: Sequence[str]) -> bool:
        listing = game.listing
        if self.status and self.status != ("invalid" if listing.problem else listing.status):
            return False
        if self.players not in (0, len(listing.names)) or self.reviewed not in (None, listing.is_reviewed):
            return False
        return all(word in game.searchable for word in words)


class Saved(Struct, frozen=True):
    game: ListedGame
    notice: str | None = None


class Library:
    """Games are known by ids, so no request names a path. New games go into `folder`."""

    def __init__(self, paths: Sequence[Path], folder: Path):
        self.folder = folder.resolve()
        self._roots = list(dict.fromkeys([*(path.resolve() for path in paths), self.folder]))
        self._game_files: dict[Path, GameFile] = {}
        self._games: dict[str, ListedGame] = {}
        self._remarks: list[str] = []
        self.lock = threading.RLock()  # held while a file is compared and written, and while the list changes
        self._scanning = threading.Lock()
        self._scanned_at = float("-inf")
        self.is_loaded = threading.Event()
        sample = record_from((files("azul_records.web") / "sample.json").read_bytes())
        self.sample = listed_game(sample, None, 1, "the sample game", None)

    def rescan(self) -> None:
        """Notice changed files, in the background."""
        if time.monotonic() - self._scanned_at > _RESCAN_SECONDS and self._scanning.acquire(blocking=False):
            threading.Thread(target=self._scan, daemon=True).start()

    @property
    def is_scanning(self) -> bool:
        return self._scanning.locked()

    def _scan(self) -> None:
        try:
            remarks: list[str] = []
            known = set(self._game_files)
            for path in self._files(remarks):
                known.discard(path)
                self._refresh(path)
            for path in known:
                self._refresh(path)
            if len(self._games) >= MOST_GAMES:
                remarks.append(f"The board lists {MOST_GAMES:,} games at most. Any others are not shown.")
            self._remarks = remarks
        except Exception:
            self._remarks = ["Reading the games failed, so some may be missing here. The terminal has the details."]
            raise
        finally:
            self._scanned_at = time.monotonic()
            self.is_loaded.set()
            self._scanning.release()

    def _is_inside(self, path: Path) -> bool:
        return any(map(path.resolve().is_relative_to, self._roots))

    def _files(self, remarks: list[str]) -> Iterator[Path]:
        def note(error: OSError) -> None:
            remarks.append(printable(f"{error.filename}: {error.strerror}."))

        for root in self._roots:
            if root.is_file():
                yield root
            if not root.is_dir():
                continue
            for parent, folders, names in os.walk(root, onerror=note):
                folders[:] = sorted(name for name in folders if not name.startswith("."))
                for path in (Path(parent, name) for name in sorted(names) if not name.startswith(".")):
                    if not path.is_symlink():
                        yield path
                    elif not self._is_inside(path):
                        remarks.append(printable(f"{path.name} is a link to a file elsewhere, and is not read."))

    def _name_of(self, path: Path) -> str:
        root = next(root for root in self._roots if path.is_relative_to(root))
        return path.name if root == path else str(path.relative_to(root))

    def _refresh(self, path: Path, *, force: bool = False) -> GameFile | None:
        """Read a file again if it has changed. Returns None where it is gone."""
        stamp = stamp_of(path)
        old = self._game_files.get(path)
        if old and old.stamp == stamp and not force:
            return old
        game_file = None
        if stamp and path.is_file() and self._is_inside(path):
            room = MOST_GAMES - len(self._games) + (len(old.games) if old else 0)
            is_named = path in self._roots
            game_file = read_game_file(
                path, self._name_of(path), stamp, is_named=is_named, most_games=1 if force else room
            )
        with self.lock:
            if self._game_files.get(path) is not old:  # a save came between, and has read the newer file
                return self._game_files.get(path)
            if old:
                del self._game_files[path]
                for game in old.games:
                    self._games.pop(game.listing.id, None)
            if game_file:
                self._game_files[path] = game_file
                self._games |= {game.listing.id: game for game in game_file.games}
        return game_file

    def remarks(self) -> list[str]:
        with self.lock:
            return [
                *self._remarks,
                *(remark for game_file in self._game_files.values() for remark in game_file.remarks),
            ]

    def games(self, wanted: Filter | None = None) -> list[ListedGame]:
        """Returns the games, newest file first. One that was copied to be edited gives way to its copy."""
        with self.lock:
            game_files = sorted(self._game_files.values(), key=lambda game_file: -game_file.stamp[0])
        games = [game for game_file in game_files for game in game_file.games]
        copied = {game.copy_of for game in games}
        games = [game for game in games if game.version or game.digest not in copied]
        if wanted is None:
            return games
        words = wanted.text.casefold().split()
        return [game for game in games if wanted.accepts(game, words)]

    def knows(self, id: str) -> ListedGame | None:
        """Returns the game as it was last read."""
        return self.sample if id in ("sample", self.sample.listing.id) else self._games.get(id)

    def get(self, id: str) -> ListedGame:
        """Returns a readable game as it is on disk now. Raises Refusal where there is none."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not self.knows(id) and time.monotonic() < deadline and not self.is_loaded.wait(0.05):
            pass
        if (known := self.knows(id)) and known.path:
            self._refresh(known.path)
        game = self.knows(id)
        if game is None:
            raise Refusal("This game is not in the library. Its file may have been moved or removed.", 404)
        if game.text is None:
            raise Refusal(f"{game.listing.place} cannot be read: {game.listing.problem}")
        return game

    def save(self, id: str, version: str | None, record: Record, unchanged: Record) -> Saved:
        """Write a changed game over its file, if that is ours and still as `version`; otherwise as a new file.

        `unchanged` is the game before the change, for which such a copy stands in the list.
        """
        with self.lock:
            old = self.knows(id)
            if old and old.path and version and self._version_on_disk(old.path) == version:
                return Saved(self._write(old.path, readable_json(record).encode() + b"\n").games[0])
            if version or old is None:
                copy = self.add(record)
                why = "This game's file was changed elsewhere, or removed, and is left as it is."
                return Saved(copy, f"{why} Your version is saved as {copy.listing.place}.")
            document = to_document(record)
            set_notes(document, copy_of=digest_of(compact_json(unchanged)))
            copy = self.add(from_document(document))
            return Saved(copy, f"Your changes are saved as {copy.listing.place}. The original is left as it is.")

    def _version_on_disk(self, path: Path) -> str | None:
        try:
            return digest_of(path.read_bytes()) if self._is_inside(path) else None
        except OSError:
            return None

    def add(self, record: Record) -> ListedGame:
        """Returns the game, saved as a new file."""
        day = (record.date or datetime.now().isoformat())[:10]
        with self.lock:
            path = self._new_path(self.folder, f"{day} {' - '.join(record.names)}", ".json")
            return self._write(path, readable_json(record).encode() + b"\n").games[0]

    def add_many(self, records: Sequence[Record], name: str) -> list[ListedGame]:
        """Returns the games, saved together as one new file."""
        with self.lock:
            path = self._new_path(self.folder, name.partition(".")[0], ".jsonl")
            with whole_file(path) as file:
                file.writelines(compact_json(record) + b"\n" for record in records)
        game_file = self._refresh(path)
        return game_file.games if game_file else []

    def _write(self, path: Path, data: bytes) -> GameFile:
        mode = path.stat().st_mode if path.exists() else None
        with whole_file(path) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())  # a game at a real table cannot be played again after a power cut
        if mode is not None:
            path.chmod(mode)
        game_file = self._refresh(path, force=True)
        assert game_file
        return game_file

    @staticmethod
    def _new_path(folder: Path, wanted: str, suffix: str) -> Path:
        stem = re.sub(r"[^\w-]+", " ", wanted).strip()[:50].strip() or "games"
        names = (f"{stem}{suffix}" if number == 1 else f"{stem} ({number}){suffix}" for number in count(1))
        return next(path for name in names if not os.path.lexists(path := folder / name))

    def private_folder(self) -> Path:
        """Returns where the board keeps what is no game. Raises Refusal where that leads out of the library."""
        if not self._is_inside(self.folder / PRIVATE_FOLDER):
            raise Refusal(f"{PRIVATE_FOLDER} in the library is a link to somewhere else, so it is not used.")
        return self.folder / PRIVATE_FOLDER

    def remove(self, id: str) -> Path:
        """Move a game's file aside, and return where to. Raises Refusal for a file that is not ours."""
        with self.lock:
            game = self.get(id)
            if not game.path or not game.version or not game.path.is_relative_to(self.folder):
                raise Refusal("Only a game with a file of its own in the library folder can be removed here.")
            aside = self.private_folder() / "removed"
            aside.mkdir(parents=True, exist_ok=True)
            target = game.path.rename(self._new_path(aside, game.path.stem, ".json"))
            self._refresh(game.path)
            return target
