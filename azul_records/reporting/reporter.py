"""What a game gives for its report."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from azul_records import games
from azul_records.core.causes import CAUSES, UNEXPLAINED
from azul_records.core.words import counted
from azul_records.tabulation.columns import OFFICIAL_RULES

if TYPE_CHECKING:
    import pandas as pd

    from azul_records.reporting.figure import Figure
    from azul_records.reporting.group import Group
    from azul_records.reporting.questions.question import Question
    from azul_records.reporting.sample import Sample
    from azul_records.reporting.sections import TextTable
    from azul_records.reporting.tips import Tip
    from azul_records.stats.game_rows import GameRows, Row

FROM_SET_POSITION = "from a set position"  # why a game is in no whole-game figure, though the report shows it
STANDARD_WALL = "standard"


class GroupKey(NamedTuple):
    """Games are pooled only where all three agree. `wall` is None in a game whose tables have no such column."""

    player_count: int
    wall: str | None
    rules: str

    @property
    def is_official(self) -> bool:
        return self.wall in (None, STANDARD_WALL) and self.rules == OFFICIAL_RULES

    @property
    def fields(self) -> dict[str, object]:
        """The columns of `games` that it stands for, with their values."""
        return {name: value for name, value in self._asdict().items() if value is not None}


class Habit(NamedTuple):
    """`words` complete "lost points by ...". Habits that are `about` one thing are opposites.

    `where` is a condition for `find`, which the reviewed mistakes that show it meet.
    """

    about: str
    words: str
    advice: str
    where: str = ""


# By name, a habit for each cause of a mistake that a player can do something about.
CAUSE_HABITS = {
    f"cause-{name}": Habit(name, cause.habit.lower(), cause.advice, f"mistake_cause = '{name}'")
    for name, cause in CAUSES.items()
    if name != UNEXPLAINED
}


class Reporter:
    """The figures and questions that every game has are made from these parts."""

    game: str
    is_named = True  # in the titles of its chapters
    sure_rounds: int  # that every whole game has
    tie_break = ""  # a sentence on what decides between equal scores
    figures: Sequence[Figure]  # its own
    questions: Sequence[Question]  # all those about how games are won, in order
    habits: Mapping[str, Habit]
    ids: Mapping[str, str] = {}  # that this game's JSON has, in place of the usual ones

    def habit(self, name: str) -> Habit:
        """Returns one of its own `habits`, or of the CAUSE_HABITS."""
        return CAUSE_HABITS.get(name) or self.habits[name]

    def slug_of(self, title: str) -> str:
        """Returns a chapter's name in links and files."""
        words = title.replace(",", "").split()
        return "-".join([self.game, *words] if self.is_named else words)

    def title_of(self, key: GroupKey) -> str:
        """Returns a group's name, such as "2 players, gray wall"."""
        words = [counted(key.player_count, "player")]
        if key.wall not in (None, STANDARD_WALL):
            words.append(self.wall_title(str(key.wall)))
        if key.rules != OFFICIAL_RULES:
            words.append(key.rules)
        return ", ".join(words)

    def cell_colors(self, key: GroupKey) -> Sequence[Sequence[str | None]]:
        """Returns, by row and column, the color that is printed on a cell of a group's wall."""
        return []

    def wall_title(self, wall: str) -> str:
        """Returns the name of a wall, given its value in the tables."""
        return wall

    def wall_condition(self, key: GroupKey) -> str:
        """Returns a condition by which `find` keeps to a group's wall, if the game has several."""
        return ""

    def sources(self, players: pd.DataFrame) -> pd.DataFrame:
        """Returns each player's points by source, with losses negative. With `start_score` they add up to `score`."""
        raise NotImplementedError

    def parts(self, sample: Sample) -> pd.DataFrame:
        """Returns each player's points by the parts in which players are compared."""
        return self.sources(sample.players)

    def hidden_parts(self, *, has_all_deals: bool) -> list[str]:
        """Returns those of the parts that such games do not show."""
        return []

    def blames(self, sample: Sample) -> pd.DataFrame:
        """Returns, for each move and habit, 1 for a mistake that shows it, and -1 for one that shows its opposite."""
        return sample.moves[[]]

    def example_costs(self, sample: Sample) -> pd.DataFrame:
        """Returns, for each move and some habits, the points that it cost where a better move is known; else NaN."""
        return sample.moves[[]]

    def example_told(self, rows: GameRows, move: Row) -> str:
        """Returns what a player did in such a move, and what was better."""
        raise NotImplementedError

    def tips(self, group: Group) -> list[Tip]:
        """Returns the habits that a group's games clearly show, and that cost points."""
        raise NotImplementedError

    def why_no_tips(self, group: Group) -> str:
        """Returns why such games can give none of those tips, however they were played; nothing where they can."""
        return ""

    def has_tips_from_reviews(self, group: Group) -> bool:
        """Returns whether its own tips measure the group's reviewed mistakes. If not, their causes give tips."""
        return False

    def can_be_reviewed(self, group: Group) -> bool:
        """Returns whether the engine plays by a group's rules."""
        return True

    def tested(self, key: GroupKey, habits: Iterable[str]) -> str:
        """Returns a sentence on what these habits cost in matches, if there are any."""
        return ""

    def story(self, rows: GameRows) -> list[str]:
        """Returns sentences on one game, beyond who led, who won, and what its review found."""
        raise NotImplementedError

    def sheet(self, rows: GameRows) -> TextTable:
        """Returns one game's score sheet."""
        raise NotImplementedError


def reporter_of(game: str) -> Reporter:
    """Returns the reporter of the game with this name."""
    return games.BY_NAME[game].reporter
