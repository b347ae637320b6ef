"""A reviewed mistake, with its two lines played out again."""

from itertools import accumulate, pairwise
from typing import NamedTuple

import msgspec

import azul_records as azul
from azul_records import games


class Line(NamedTuple):
    """`positions` has one before each move, and the last. `sheets` are by seat the rows of the table of players."""

    moves: list
    positions: list
    sheets: dict

    @property
    def move(self):
        return self.moves[0]

    @property
    def after(self):
        return self.positions[1]

    @property
    def ends_game(self):
        return self.sheets[1]["win_share"] is not None

    def moves_of(self, seat):
        return [move for move, before in zip(self.moves, self.positions, strict=False) if before.player == seat]


class Case(NamedTuple):
    position: azul.Position
    review: dict
    played: Line
    better: Line

    @property
    def mover(self):
        return self.position.player

    @property
    def text(self):
        return self.review.get("reason_by_seat", self.review["reason"])

    @property
    def board(self):
        """The mover's, before the move."""
        return self.position.boards[self.mover - 1]

    @property
    def board_after(self):
        return self.played.after.boards[self.mover - 1]

    def board_of(self, rival):
        assert rival != self.mover
        return self.position.boards[rival - 1]

    def own(self, *parts):
        """Returns parts of the mover's board, by their names in a scene."""
        return {f"board{self.mover}/{part}" for part in parts}


def record_from(position, moves, scoring=None):
    rounds = [{"moves": moves, **(scoring or {})}]
    players = list(position.names)
    return {"format": games.of(position).format, "players": players, "start": position.code, "rounds": rounds}


def mistakes_of(record):
    """Yields the position and the saved review of each move that is graded an inaccuracy or worse."""
    entries = [entry for round_ in msgspec.to_builtins(record)["rounds"] for entry in round_["moves"]]
    steps = azul.replay(record).steps
    moves = [(before.position, step) for before, step in pairwise(steps) if step.kind == "move"]
    for (position, step), entry in zip(moves, entries, strict=True):
        review = entry["review"]
        if review["grade"] in ("inaccuracy", "mistake", "blunder"):
            assert review["played_line"][0] == step.played
            yield position, review


def cases_of(mistakes):
    """Returns the cases of one game's mistakes. Each line is scored by the tables, as a game of its own."""
    records = []
    for position, review in mistakes:
        records.append(record_from(position, review["played_line"], review.get("played_scoring")))
        records.append(record_from(position, review["line"], review.get("scoring")))
    if not records:
        return []
    tables = azul.tables(records)
    assert not tables.left_out
    sheets = {}
    for row in tables.players.astype(object).where(tables.players.notna(), None).to_dict("records"):
        sheets.setdefault(row["game"], {})[row["player"]] = row
    in_turn = iter(sheets.values())
    cases = []
    for position, review in mistakes:
        played = _line(position, review["played_line"], next(in_turn))
        better = _line(position, review["line"], next(in_turn))
        cases.append(Case(position, review, played, better))
    return cases


def _line(position, moves, sheets):
    positions = list(accumulate(moves, lambda before, move: before.play(move), initial=position))
    assert not positions[-1].is_playing
    return Line(moves, positions, sheets)
