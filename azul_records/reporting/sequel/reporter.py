"""What a game gives for a report."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from azul_records import games
from azul_records.batch.selection import Census
from azul_records.core.record import Document
from azul_records.core.words import counted, listed
from azul_records.reporting import outline, single_games, standings
from azul_records.reporting.numbers import name_label
from azul_records.reporting.outline import Outline
from azul_records.reporting.reporter import Focus, Reporter, ReportSums
from azul_records.reporting.sections import Chapter
from azul_records.reporting.sequel.chapters import Subject, card_of, chapter_of
from azul_records.reporting.sequel.chunk_sums import WEAK_SPOT, ChunkSums, Group, GroupKey, chunk_sums_of
from azul_records.reporting.sequel.common import Accounts, about_any_score
from azul_records.reporting.sequel.questions import Question
from azul_records.stats.estimates import estimate_json, mean
from azul_records.stats.game_rows import GameRows

if TYPE_CHECKING:
    from azul_records.reporting.figures import Picture


def sequel_reporter(game: str, accounts: Accounts, own: Sequence[Question], tie_break: str = "") -> Reporter[ChunkSums]:
    """Returns the reporter of a game with these questions of its own. `tie_break` is a sentence."""
    subject = Subject(games.BY_NAME[game], accounts, about_any_score(accounts), own, tie_break)
    return Reporter(partial(chunk_sums_of, accounts, subject.questions), partial(_ReportSums, subject))


class _ReportSums(ReportSums[ChunkSums]):
    def __init__(self, subject: Subject, focus: Focus):
        self._subject = subject
        self._focus = focus
        self._by_key: dict[GroupKey, Group] = {}
        self._left_out: Counter[str] = Counter()
        self._unfinished: GameRows | None = None

    def add(self, chunk_sums: ChunkSums) -> None:
        for key, part in chunk_sums.groups.items():
            if key not in self._by_key:
                self._by_key[key] = Group(key, self._focus)
            self._by_key[key].add(part)
        self._left_out.update(chunk_sums.left_out)
        self._unfinished = self._unfinished or chunk_sums.unfinished

    @property
    def _groups(self) -> list[Group]:
        played = [group for group in self._by_key.values() if group.games]
        return sorted(played, key=lambda group: (group.key.rules != "official", group.key))

    @property
    def _finished(self) -> int:
        return sum(group.games for group in self._groups)

    @property
    def _lone_game(self) -> GameRows | None:
        if self._finished + self._left_out["unfinished"] != 1:
            return None
        return self._unfinished or self._groups[0].few_games[0]

    def count_games(self, census: Census) -> int:
        name = self._subject.title.name
        census.left_out.update(self._left_out)
        census.of_other_players += self._left_out["filtered"]
        census.by_game[name] = self._finished
        if self._lone_game and self._unfinished:  # one unfinished game still has a story
            census.by_game[name] = 1
            census.left_out["unfinished"] -= 1
        return census.by_game[name]

    def _scope(self) -> str:
        title = self._subject.title.title
        groups = self._groups
        if not groups:
            return f"The game of {title} is unfinished."
        played = f"From {counted(self._finished, 'finished game')} of {title}"
        if len(groups) == 1:
            return f"{played}, with {groups[0].key}."
        return f"{played}: {'; '.join(f'{group.games:,} with {group.key}' for group in groups)}."

    def outline(self, census: Census, distinct: bool) -> Outline:
        game = self._subject.title
        focus = " against ".join(map(name_label, self._focus.names))
        title = f"{game.title} strategy report: {focus}".removesuffix(": ")
        names = [entry.name for group in self._groups for entry in group.standings]
        if lone := self._lone_game:
            title = f"One game of {game.title}: {listed(single_games.names_of(lone))}"
            names = list(single_games.names_of(lone))
            chapters = [Chapter(f"One game of {game.title}", game.name, cards=[card_of(self._subject, lone)])]
            first_shown = game.name
        else:
            chapters = [chapter_of(self._subject, group) for group in self._groups]
            sizes = [group.games for group in self._groups]
            first_shown = chapters[sizes.index(max(sizes))].slug
        files = outline.files_left_out(census)
        return Outline(
            title=title,
            scope=[self._scope(), *outline.about_left_out(census)],
            small_print=[] if distinct else outline.about_duplicates(self.duplicates),
            files_left_out=files,
            advice=[],
            no_advice="",
            chapters=chapters,
            first_shown=first_shown,
            names=[*names, *files, *(card.place for chapter in chapters for card in chapter.cards)],
        )

    def more_pictures(self) -> dict[str, Picture]:
        from azul_records.reporting.figures import Picture

        pictures = {}
        for chapter in self.outline(Census(), distinct=False).chapters:
            for number, card in enumerate(chapter.cards, 1):
                pictures[f"{chapter.slug}-score-race-{number}"] = Picture(card.race, card.title)
        return pictures

    def _findings(self, group: Group) -> Iterator[Document]:
        kinds = {question.name: question.estimate for question in self._subject.questions} | {WEAK_SPOT: mean}
        for name, by_label in group.sums.items():
            for label, sums in by_label.items():
                if (found := kinds[name](sums)).has_interval:
                    words = label.lower().replace("'", "").split()
                    yield {"id": "-".join([name, *words]), **group.key._asdict(), **estimate_json(found)}

    def json(self, census: Census) -> Document:
        return {
            "outdated_reviews": 0,
            "advice": [],
            "findings": [finding for group in self._groups for finding in self._findings(group)],
            "players": [player for group in self._groups for player in standings.players_json(group)],
            "periods": [],
        }
