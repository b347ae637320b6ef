"""What a worker makes of one piece of the input: each group's figures, and the single games that a report shows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import pandas as pd

from azul_records.reporting import examples
from azul_records.reporting.catalog import figures_of
from azul_records.reporting.examples import Example, Telling
from azul_records.reporting.figure import Figure
from azul_records.reporting.figures.over_time import own_results, own_reviews
from azul_records.reporting.reporter import FROM_SET_POSITION, GroupKey, reporter_of
from azul_records.reporting.sample import Focus, Sample, at_table
from azul_records.reporting.weaknesses import Pupil, pupils_in
from azul_records.stats.estimates import FEWEST_GAMES
from azul_records.stats.game_rows import GameRows, RowFinder
from azul_records.stats.tally import Piece
from azul_records.tabulation.tabulation import Tabled


class Finished(NamedTuple):
    """Of a group's finished games with the focus. `few_games` has them only where they are too few for statistics."""

    own_results: list[pd.DataFrame]
    own_reviews: list[pd.DataFrame]
    telling: dict[str, Telling]
    examples: dict[str, list[Example]]
    pupils: dict[str, Pupil]
    few_games: list[GameRows]


class GroupPiece(NamedTuple):
    """`results` are of every game with a winner, also a forfeit or one without the focus."""

    results: pd.DataFrame
    figures: dict[str, Piece]
    counts: Counter[str]
    finished: Finished | None


class ReportPiece(NamedTuple):
    groups: dict[GroupKey, GroupPiece]
    set_games: dict[GroupKey, pd.DataFrame]
    left_out: Counter[str]
    lone_game: GameRows | None  # the piece's only game, where it has just one


class Sorter:
    """Sorts a piece's games into groups. Flags are for each row of its table of games."""

    def __init__(self, chunk: Tabled, focus: Focus):
        self._chunk = chunk
        self.focus = focus
        self._reporter = reporter_of(chunk.game)
        self._finder = RowFinder(chunk.tables, chunk.record_of)
        self._games = games = chunk.tables["games"].to_pandas(ignore_metadata=True)
        players = chunk.tables["players"].select(["game", "name", "win_share"]).to_pandas(ignore_metadata=True)
        self._is_whole = games["start"].isna()
        self._is_finished = self._is_whole & (games["status"] == "valid")
        self._is_decided = self._is_whole & games["game"].isin(players["game"][players["win_share"] > 0])
        self._in_focus = pd.Series(True, games.index)
        if focus.names:
            self._in_focus = games["game"].isin(players["game"][players["name"].isin(focus.names)])

    def groups(self) -> Iterator[tuple[GroupKey, pd.Series]]:
        """Yields each group's key and flags."""
        columns = [name for name in GroupKey._fields if name in self._games]
        numbers = self._games.groupby(columns, observed=True).ngroup()
        for row, number in numbers.drop_duplicates().items():
            first = self._games.loc[row]
            yield GroupKey(int(first["player_count"]), first.get("wall"), first["rules"]), numbers == number

    def finished(self, is_alike: pd.Series) -> Sample:
        """Returns a group's finished games with the focus."""
        return self._sample(is_alike & self._is_finished & self._in_focus)

    def _sample(self, flags: pd.Series) -> Sample:
        return Sample(self._chunk.tables, flags.to_numpy(), self.focus, self._reporter)

    def piece(self, figures: Iterable[Figure]) -> ReportPiece:
        """Returns what the games add to a report that has these figures."""
        reasons = {
            "filtered": ~self._in_focus,
            "unfinished": self._in_focus & self._is_whole & ~self._is_finished,
            FROM_SET_POSITION: self._in_focus & ~self._is_whole,
        }
        groups = {}
        set_games = {}
        for key, is_alike in self.groups():
            if (is_set := is_alike & reasons[FROM_SET_POSITION]).any():
                set_games[key] = _from_set_positions(self._sample(is_set))
            if (is_alike & self._is_decided).any():
                groups[key] = self._group_piece(is_alike, figures)
        in_focus = self._games["game"][self._in_focus]
        lone_game = self._finder.numbered(in_focus.iloc[0]) if len(in_focus) == 1 else None
        left_out = Counter({reason: int(flags.sum()) for reason, flags in reasons.items()})
        return ReportPiece(groups, set_games, left_out, lone_game)

    def _group_piece(self, is_alike: pd.Series, figures: Iterable[Figure]) -> GroupPiece:
        is_decided = is_alike & self._is_decided
        is_finished = is_alike & self._is_finished
        is_own = is_finished & self._in_focus
        # Mostly the three are the same games, whose tables are then converted once.
        decided = self._sample(is_decided)
        everyone = decided if is_finished.equals(is_decided) else self._sample(is_finished)
        own = everyone if is_own.equals(is_finished) else self._sample(is_own)

        counts = Counter({"games": int(is_own.sum()), "early winner": int((is_decided & self._in_focus).sum())})
        counts["early winner"] -= counts["games"]
        counts["without deals"] = int((is_finished & ~self._games["has_deals"]).sum())
        if counts["games"]:
            counts["reviewed"] = int(own.reviews["counts"].sum()) // own.seats
            counts["outdated"] = int(own.reviews["is_outdated"].sum()) // own.seats
        is_met = {"": True, "player": self.focus.player is not None, "reviews": bool(counts["reviewed"])}
        found = {}
        for figure in figures:
            sample, flags = (everyone, is_finished) if figure.has_every_game else (own, is_own)
            if figure.of_piece and is_met[figure.needs] and flags.any():
                found[figure.name] = figure.of_piece(sample)
        finished = self._finished(own, is_reviewed=bool(counts["reviewed"])) if counts["games"] else None
        return GroupPiece(_results(decided), found, counts, finished)

    def _finished(self, sample: Sample, *, is_reviewed: bool) -> Finished:
        has_player = self.focus.player is not None
        numbers = sample.games["game"]
        return Finished(
            own_results=[own_results(sample)] if has_player else [],
            own_reviews=[own_reviews(sample)] if has_player and is_reviewed else [],
            telling=examples.telling_games(sample, self._finder),
            examples=examples.costliest_moves(sample, self._finder),
            pupils=pupils_in(sample, self._finder) if is_reviewed else {},
            few_games=list(map(self._finder.numbered, numbers)) if len(numbers) < FEWEST_GAMES else [],
        )


def piece_of(chunk: Tabled, focus: Focus) -> ReportPiece:
    """Returns what a chunk's games add to a report."""
    return Sorter(chunk, focus).piece(figures_of(chunk.game).values())


def _results(sample: Sample) -> pd.DataFrame:
    """A game that stopped early has no final score. Its winners come first, and the others share second."""
    players = sample.players
    is_finished = players["place"].notna()
    results = players[["name", "win_share"]].assign(
        score=players["score"].where(is_finished),
        margin=players["margin"].where(is_finished),
        place=players["place"].where(is_finished, (players["win_share"] > 0).map({True: 1, False: 2})),
        day=sample.of_game("date").dt.floor("D"),
    )
    deals = sample.of_game("deal_key")
    meeting = sample.line_up + pd.util.hash_pandas_object(deals, index=False, categorize=False)
    holds_two_seats = at_table(players.duplicated(["game", "name"]), "max")
    return results.assign(meeting=meeting.astype("UInt64").mask(deals.isna() | holds_two_seats))


def _from_set_positions(sample: Sample) -> pd.DataFrame:
    """Returns each player's seats in games with a winner, their wins, their finished games, and the points gained."""
    players = sample.players
    is_finished = players["place"].notna()
    sums = {
        "games": at_table(players["win_share"], "sum") > 0,
        "wins": players["win_share"],
        "finished": is_finished,
        "gained": (players["score"] - players["start_score"]).where(is_finished),
    }
    return pd.DataFrame(sums).groupby(players["name"].astype(object), sort=False).sum()
