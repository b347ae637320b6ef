"""Edit a game as a tree: play a move anywhere, and comment, promote and delete.

These functions change a record's JSON in place, so that keys which the format does not know stay where they are. A
place in the tree is a label of `view/tree.py`.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from azul_records.core.errors import UsageError
from azul_records.core.game import AnyGame
from azul_records.core.position import Position
from azul_records.games import BY_FORMAT
from azul_records.web.notes import Document, notes_of
from azul_records.web.refusals import Refusal

_LABEL = re.compile(r"(\d{1,3})\.(\d{1,4})((?:~\d{1,4}\.\d{1,4}){0,30})")
_NO_SUCH_MOVE = "That move is no longer in this game."
Moves = list[Any]


class _Spot(NamedTuple):
    """After so many moves of a line. A side line is the `variation`th of the last move of its `parent`."""

    line: Moves
    played: int
    prefix: str
    parent: _Spot | None = None
    variation: int = 0

    @property
    def label(self) -> str:
        return f"{self.prefix}{self.played}"

    def last_move(self) -> Document:
        """The move that led here, made an object if it was a string."""
        if not self.played:
            raise Refusal("Choose a move first.")
        if isinstance(self.line[self.played - 1], str):
            self.line[self.played - 1] = {"move": self.line[self.played - 1]}
        return self.line[self.played - 1]  # type: ignore[no-any-return]

    def side_lines(self) -> list[Moves]:
        """Those of the move that led here, to be changed in place."""
        lines = self.last_move().setdefault("variations", [])
        if not isinstance(lines, list) or not all(isinstance(line, list) for line in lines):
            raise Refusal("This move has side lines that cannot be read. Mend them in its file first.")
        return lines

    def into(self, variation: int, played: int) -> _Spot:
        lines = self.side_lines()
        if not 1 <= variation <= len(lines) or not 1 <= played <= len(lines[variation - 1]):
            raise Refusal(_NO_SUCH_MOVE)
        return _Spot(lines[variation - 1], played, f"{self.label}~{variation}.", self, variation)

    def moves(self) -> list[str]:
        """The round's moves up to here."""
        earlier = self.parent.moves()[:-1] if self.parent else []
        return [*earlier, *map(_text, self.line[: self.played])]


def _text(move: Any) -> str:
    return str(move.get("move") if isinstance(move, dict) else move)


def first_round_of(document: Document) -> int:
    """Returns the number of the first entry of a record's rounds."""
    return BY_FORMAT[document["format"]].notation.first_round(document.get("start"))


def _spot(document: Document, label: str) -> _Spot:
    found = _LABEL.fullmatch(label)
    index = int(found[1]) - first_round_of(document) if found else -1
    if not found or not 0 <= index < len(document["rounds"]):
        raise Refusal(_NO_SUCH_MOVE)
    spot = _Spot(document["rounds"][index]["moves"], int(found[2]), f"{int(found[1])}.")
    if spot.played > len(spot.line):
        raise Refusal(_NO_SUCH_MOVE)
    for variation, played in re.findall(r"(\d+)\.(\d+)", found[3]):
        spot = spot.into(int(variation), int(played))
    return spot


def tidy(moves: Moves) -> None:
    """Drop empty lists of side lines, and make a move without details a string again."""
    for index, move in enumerate(moves):
        if not isinstance(move, dict):
            continue
        lines = move.get("variations")
        if lines == []:
            del move["variations"]
        elif isinstance(lines, list):
            for line in lines:
                if isinstance(line, list):
                    tidy(line)
        if list(move) == ["move"]:
            moves[index] = move["move"]


def play(document: Document, game: AnyGame, at: str, moves: Sequence[str], *, may_extend: bool) -> str:
    """Follow the moves where the tree has them, add them where not, and return the label reached.

    With `may_extend`, a move at the very end goes on with the game itself. Raises IllegalMove or Refusal.
    """
    if document.get("start") and not document["rounds"]:
        document["rounds"].append({"moves": []})
    spot = _spot(document, at)
    position: Position = game.at(int(at.partition(".")[0]), 0)
    if not position.shows_table:
        raise Refusal("This game has no deals, so other moves cannot be tried.")
    for move in spot.moves():
        position = position.play(move)
    for move in moves:
        text = _as_in_tree(spot, position, position.written(move))
        position = position.play(text)
        spot = _after(spot, text, may_extend)
    return spot.label


def _as_in_tree(spot: _Spot, position: Position, move: str) -> str:
    """The same choice as the tree has it already, with its spelling and its luck; or else the move itself."""
    if spot.played == len(spot.line):
        return move
    following = spot.line[spot.played]
    lines = following.get("variations") if isinstance(following, dict) else None
    openings = [line[0] for line in lines if isinstance(line, list) and line] if isinstance(lines, list) else []
    for known in map(_text, [following, *openings]):
        with suppress(UsageError):
            if position.choice(position.spelled(known)) == position.choice(move):
                return known
    return move


def replace_next(document: Document, game: AnyGame, at: str, move: str) -> str:
    """Put a move in place of the game's own after `at`, and return its label. Raises IllegalMove or Refusal."""
    spot = _spot(document, at)
    if spot.parent:
        raise Refusal("Only a move of the game itself can be corrected.")
    position = game.at(int(at.partition(".")[0]), spot.played)
    move = position.written(move)
    position.play(move)
    if spot.played == len(spot.line):
        spot.line.append(move)
    else:
        overwrite(spot.line, spot.played, move)
    return spot._replace(played=spot.played + 1).label


def overwrite(entries: Moves, index: int, text: str) -> None:
    """Change a move, and keep its details."""
    if isinstance(entries[index], dict):
        entries[index]["move"] = text
    else:
        entries[index] = text


def _after(spot: _Spot, move: str, may_extend: bool) -> _Spot:
    onward = spot._replace(played=spot.played + 1)
    if spot.played == len(spot.line):
        if spot.parent or may_extend:
            spot.line.append(move)
            return onward
        if not spot.played:
            raise Refusal('The record stops before this round\'s first move. Use "Play on from here" to try one.')
        # A game that has stopped keeps its end, so the line branches at its last move.
        return _after(_side_line(spot, _text(spot.line[-1])), move, may_extend)
    if _text(spot.line[spot.played]) == move:
        return onward
    return _side_line(onward, move)


def _side_line(spot: _Spot, move: str) -> _Spot:
    lines = spot.side_lines()
    openings = [_text(line[0]) if line else None for line in lines]
    if move not in openings:
        lines.append([move])
        openings.append(move)
    return spot.into(openings.index(move) + 1, 1)


def annotate(document: Document, at: str, comment: str, mark: str | None) -> None:
    """Set or remove a move's comment and mark. Raises Refusal where there is no such move."""
    move = _spot(document, at).last_move()
    for key, value in (("comment", comment.strip()), ("mark", mark)):
        move.pop(key, None)
        if value:
            move[key] = value


def delete(document: Document, at: str) -> str:
    """Cut a side line before this move, and return the label to show. Raises Refusal for the game's own move."""
    spot = _spot(document, at)
    if spot.parent is None:
        raise Refusal("Only a side line can be deleted.")
    others = spot.side_lines()
    if spot.played == 1:
        spot.parent.side_lines()[spot.variation - 1 : spot.variation] = others
        return spot.parent.label
    # The move's own side lines are other moves from the same position, so one of them takes its place.
    del spot.line[spot.played - 1 :]
    if others := [line for line in others if line]:
        spot.line.extend(others[0])
        spot.side_lines().extend(others[1:])
    return spot._replace(played=spot.played - 1).label


def promotion_cuts_game(document: Document, game: AnyGame, at: str) -> bool:
    """Returns whether making this side line the game's own would drop steps that a side line cannot hold."""
    spot = _spot(document, at)
    if spot.parent is None or spot.parent.parent is not None:
        return False
    last_round = document["rounds"][-1]
    if spot.parent.line is not last_round["moves"] or "columns" in last_round or "tiling" in last_round:
        return True
    notes = notes_of(document)
    return "result" in document or game.status == "valid" or bool(notes.dealing or notes.columns)


def promote(document: Document, at: str) -> str:
    """Swap a side line with the line that it branches from, and return the move's new label.

    Where that is the game's own, whatever followed its round is dropped. Raises Refusal for the game's own move.
    """
    spot = _spot(document, at)
    parent = spot.parent
    if parent is None:
        raise Refusal("This is the game's own line already.")
    others = parent.side_lines()
    del parent.last_move()["variations"]
    others[spot.variation - 1] = parent.line[parent.played - 1 :]
    parent.line[parent.played - 1 :] = spot.line
    parent.side_lines()[:0] = others
    if parent.parent is None:
        index = next(index for index, round_ in enumerate(document["rounds"]) if round_["moves"] is parent.line)
        del document["rounds"][index + 1 :]
        document.pop("result", None)
        for claim in ("scores", "columns", "tiling"):
            document["rounds"][index].pop(claim, None)
    return parent._replace(played=parent.played + spot.played - 1).label
