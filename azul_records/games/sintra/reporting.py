"""The questions that players of Sintra ask."""

from __future__ import annotations

from azul_records.games.sintra.rules.material import COLUMNS
from azul_records.games.sintra.tabulation import ACCOUNTS
from azul_records.reporting.numbers import points, share, signed
from azul_records.reporting.sequel import common, questions
from azul_records.reporting.sequel.questions import Frames, Question, Values
from azul_records.reporting.sequel.reporter import sequel_reporter

_THIRDS = {"columns 1 to 3": (1, 3), "columns 4 and 5": (4, 5), "columns 6 to 8": (6, 8)}


def _first_window(frames: Frames) -> Values:
    first = frames.placements.groupby(["game", "player"]).head(1)
    return questions.by_range(first["column"], frames.of_players(first, "margin"), _THIRDS)


def _window_points(frames: Frames) -> Values:
    placements = frames.placements
    return {f"window {number}": placements["points"].where(placements["column"] == number) for number in COLUMNS}


def _finished_windows(frames: Frames) -> Values:
    finished = frames.placements[frames.placements["is_second"]]
    counts = {number: (finished["column"] == number).groupby(level=0).sum() for number in COLUMNS}
    return {
        f"window {number}": count.reindex(frames.games.index, fill_value=0) / frames.seats
        for number, count in counts.items()
    }


_QUESTIONS = (
    Question(
        name="first-window",
        question="Do players who complete a strip on the right first do better?",
        measure="Final lead over the best opponent",
        heading="First strip completed",
        values=_first_window,
        style=signed,
        reading=questions.is_greater(
            "columns 6 to 8",
            "columns 1 to 3",
            "The final lead is {} after a start on the right, and {} on the left.",
        ),
        note=questions.NOT_A_CAUSE,
        can_be_negative=True,
    ),
    Question(
        name="strip-points",
        question="Does one window pay more for a strip than the others?",
        measure="Points for a completed strip, with the windows to its right",
        heading="Window",
        values=_window_points,
        style=points,
        reading=questions.stands_out("{label} pays most: {value} points."),
    ),
    Question(
        name="finished-rate",
        question="Is one window finished more often than the others?",
        measure="Players who give it both pieces",
        heading="Window",
        values=_finished_windows,
        style=share,
        reading=questions.stands_out("{label} is finished most: by {value} of the players."),
    ),
    common.do_winners(
        "returns",
        "Do winners return the glazier more often?",
        "Returns in a game",
        "A winner returns it {} times, and another player {}.",
    ),
    common.do_winners(
        "pieces_broken",
        "Do winners break less glass?",
        "Pieces broken in a game",
        "A winner breaks {1} pieces, and another player {0}.",
        fewer=True,
    ),
)
REPORTING = sequel_reporter("sintra", ACCOUNTS, _QUESTIONS, "Less broken glass breaks the tie.")
