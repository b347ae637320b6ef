"""Practice: set a player their own mistakes, and judge their answers."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from azul_records import games
from azul_records.analysis.advice import advise
from azul_records.analysis.engine import engine_of
from azul_records.core.game import AnyGame, judge, step_index
from azul_records.core.position import Position
from azul_records.core.review import BestPlay, Loss, MoveReview
from azul_records.core.saved_reviews import saved_reviews
from azul_records.view.frame import Frame
from azul_records.view.packing import Json, Packer
from azul_records.view.reviews import loss_words, marks_of
from azul_records.view.scene import Arrow
from azul_records.web.engine import Thinker
from azul_records.web.game_files import folded
from azul_records.web.library import Library
from azul_records.web.listed_games import ListedGame
from azul_records.web.progress import Progress
from azul_records.web.puzzles import Habit, Puzzle, habits_in, puzzles_in
from azul_records.web.refusals import Refusal
from azul_records.web.searching import Filter, matching

TOLERANCE = Loss(points=1.0, chance=0.07)
_NODES = 800_000  # as deep as a review looks before it names a mistake


class _Setting(NamedTuple):
    game: AnyGame
    position: Position
    played: str
    number: int
    review: MoveReview

    @property
    def played_line(self) -> BestPlay:
        return self.review.after_played if self.review.played_line else BestPlay([self.played])


class Practice:
    def __init__(self, library: Library, thinker: Thinker):
        self._library = library
        self._thinker = thinker
        self._found: dict[tuple[str, str], list[Puzzle]] = {}

    def puzzles_of(self, game: ListedGame) -> list[Puzzle]:
        """Returns a game's puzzles, which are looked for once."""
        key = game.id, game.shown.digest
        if key not in self._found:
            has_grades = game.shown.verdict.has_grades
            self._found[key] = list(puzzles_in(judge(game.shown.record), game.id)) if has_grades else []
        return self._found[key]

    @property
    def _path(self) -> Path:
        return self._library.private_folder() / "practice.json"

    def _puzzles(self) -> list[Puzzle]:
        """Returns each position once for a player. The sample game stands in until a game is reviewed."""
        found = [puzzle for game in self._library.games() for puzzle in self.puzzles_of(game)]
        return self._distinct(found or self.puzzles_of(self._library.sample))

    def _distinct(self, found: list[Puzzle]) -> list[Puzzle]:
        catalog = self._library.catalog.read()
        found = [replace(puzzle, player=catalog.name_of(puzzle.player)) for puzzle in found]
        return list({(puzzle.player, puzzle.key): puzzle for puzzle in found}.values())

    def _progress(self, puzzles: list[Puzzle]) -> Progress:
        progress = Progress.load(self._path)
        progress.follow_renames(puzzles)
        return progress

    def _setting(self, puzzle: Puzzle) -> _Setting:
        listed_game = self._library.get(puzzle.game)
        if not any(puzzle.key == each.key for each in self.puzzles_of(listed_game)):
            raise Refusal("This puzzle's game has changed. Load the page again.", 409)
        game = judge(listed_game.shown.record)
        saved = saved_reviews(game)
        game.record = saved.record
        index = step_index(game, puzzle.label)
        step = game.steps[index]
        assert step.played and step.move
        review = saved.by_move[sum(1 for earlier in game.steps[:index] if earlier.played)]
        assert review
        return _Setting(game, game.steps[index - 1].position, str(step.played), step.move, review)

    def habits_of(self, spelling: str) -> list[Habit]:
        """Returns the causes of a player's mistakes in the library's games, the costliest first."""
        catalog = self._library.catalog.read()
        player = catalog.name_of(spelling)
        own_games = matching(self._library.games(), Filter(player=player), catalog)
        found = self._distinct([puzzle for game in own_games for puzzle in self.puzzles_of(game)])
        return habits_in([puzzle for puzzle in found if puzzle.player == player])

    def next_for(self, player: str | None, cause: str | None) -> Json:
        """Returns the players with puzzles, and this one's standing and next puzzle. By default, whoever has most.

        With a `cause` that some of their mistakes have, only those count.
        """
        puzzles = self._puzzles()
        counts = Counter(puzzle.player for puzzle in puzzles)
        player = player and self._library.catalog.read().name_of(player)
        if player not in counts:
            player = max(counts, key=counts.__getitem__, default="")
        own = [puzzle for puzzle in puzzles if puzzle.player == player]
        habits = habits_in(own)
        if any(habit.cause == cause for habit in habits):
            own = [puzzle for puzzle in own if puzzle.cause == cause]
        else:
            cause = None
        progress = self._progress(puzzles)
        queue = progress.queue(player or "", own)
        return {
            "players": sorted(counts.items(), key=lambda pair: folded(pair[0])),
            "player": player,
            "isSample": bool(own) and own[0].game == self._library.sample.id,
            "habits": habits,
            "cause": cause,
            "total": len(own),
            "solved": len(own) - len(queue),
            "puzzle": self._shown(queue[0], progress.card_turn(queue[0])) if queue else None,
        }

    def _shown(self, puzzle: Puzzle, turn: int) -> Json:
        setting = self._setting(puzzle)
        text = [f"{puzzle.player} is to move in round {setting.position.round}.", "Find a better move than the game's."]
        if rules := games.of(setting.position).view.about(setting.position):
            text.append(f"{'; '.join(rules)}.")
        packer = Packer(with_choices=True)
        game = packer.game(setting.game, [Frame("puzzle", "start", setting.position, text)]) | {"comment": None}
        return {
            "key": puzzle.key,
            "turn": turn,
            "id": puzzle.game,
            "label": puzzle.label,
            "game": game,
            "pools": packer.pools(),
            "choices": games.of(setting.position).view.choices(setting.position),
        }

    def answer(self, player: str, key: str, move: str | None, turn: int) -> Json:
        """Judge a move, or giving up. Returns the verdict and the lines. Raises IllegalMove or Refusal.

        It counts only if the puzzle has had no answer since it was set with this `turn`, as in another tab.
        """
        puzzles = self._puzzles()
        puzzle = next((each for each in puzzles if (each.player, each.key) == (player, key)), None)
        if puzzle is None:
            raise Refusal("This puzzle is no longer in the library.", 404)
        setting = self._setting(puzzle)
        review = setting.review
        lines = {"The best line": review.after_best, "The game's move": setting.played_line}
        moves = {"played": setting.played, "better": review.best}
        verdict = "Here is the answer."
        is_right = False
        if move is not None:
            lost, own_line = self._cost(setting, setting.position.spelled(move))
            is_right = lost.points <= TOLERANCE.points and lost.chance <= TOLERANCE.chance
            verdict = _verdict(lost, is_right)
            if own_line not in lines.values():
                lines["Your move"] = own_line
                moves = {"other": own_line.moves[0], **moves}
        remarks = [] if is_right else ["This puzzle will come back."]
        with self._library.lock:
            progress = self._progress(puzzles)
            if progress.card_turn(puzzle) == turn:
                progress.note(puzzle, is_right)
                progress.save(self._path)
            else:
                remarks = ["You have answered it before, so this does not count."]
        packer = Packer(with_choices=True)
        frame = packer.frame(_answer_frame(setting, verdict, moves, remarks))
        return {"isRight": is_right, "frame": frame, "pools": packer.pools(), "lines": lines, "number": setting.number}

    def _cost(self, setting: _Setting, move: str) -> tuple[Loss, BestPlay]:
        """Returns what a move loses, and its line. The review's word stands for the two moves that it valued."""
        position = setting.position
        review = setting.review
        outcome = _outcome(position, move)
        if outcome == _outcome(position, review.best):
            return Loss(0, 0), review.after_best
        if outcome == _outcome(position, setting.played):
            return review.loss, setting.played_line
        self._thinker.is_ready.wait()
        nodes = engine_of(position).scaled(_NODES)
        own = self._thinker.run(lambda: advise(position, 1, nodes, move), is_deep=True).played
        assert own
        line = BestPlay(position.known_part(own.line), None) if own.is_guessed else BestPlay(own.line, own.scoring)
        return Loss(round(own.points_lost, 1), own.chance_lost), line


def _outcome(position: Position, move: str) -> str:
    """Returns a key that is equal for moves that come to the same, whatever chance brought. Raises IllegalMove."""
    return position.play(position.choice(position.written(move))).key


def _answer_frame(setting: _Setting, verdict: str, moves: dict[str, str], remarks: list[str]) -> Frame:
    """`moves` get an arrow each, and are by its style."""
    position = setting.position
    review = setting.review
    title = games.of(position)
    reason = [f"The game's move {review.reason}."] if review.reason else []
    best = f"Best: {title.referee.describe_move(position, review.best)}."
    in_game = f"In the game: {title.referee.describe_move(position, setting.played)} ({loss_words(review.loss)})."
    arrows = tuple(Arrow(title.view.choice_of(position, move), style) for style, move in moves.items())
    return Frame(
        "puzzle",
        "start",
        position,
        [in_game, *remarks],
        marks_of(review),
        verdict=(verdict, *reason, best),
        arrows=arrows,
    )


def _verdict(lost: Loss, is_right: bool) -> str:
    if lost.grade == "best":
        return "Right: no move is better."
    if is_right:
        return "Right: that is within a point of the best."
    return f"Not that one: {loss_words(lost)}."
