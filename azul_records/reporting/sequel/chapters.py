"""What a report says of one group of a sequel's games."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from azul_records.core.words import counted, listed
from azul_records.games import Title
from azul_records.reporting import single_games, standings
from azul_records.reporting.numbers import better_or_worse, name_label, share, signed_whole
from azul_records.reporting.plot import Plot, Series, well_founded
from azul_records.reporting.sections import Card, Chapter, Part, Replay, Section, TextTable
from azul_records.reporting.sequel.chunk_sums import WEAK_SPOT, Group
from azul_records.reporting.sequel.common import Accounts, even_share
from azul_records.reporting.sequel.questions import Question
from azul_records.stats.estimates import FEWEST_GAMES, mean
from azul_records.stats.game_rows import GameRows


class Subject(NamedTuple):
    """A game, and what is asked of it. `tie_break` is a sentence on what decides between equal scores."""

    title: Title
    accounts: Accounts
    common: Sequence[Question]
    own: Sequence[Question]
    tie_break: str

    @property
    def questions(self) -> list[Question]:
        return [*self.common, *self.own]


def card_of(subject: Subject, rows: GameRows, title: str = "") -> Card:
    """Returns one game's card."""
    return Card(
        title=title or listed(single_games.names_of(rows)),
        result=single_games.result_of(rows, subject.tie_break),
        place=single_games.place_and_date(rows),
        events=[*single_games.lead_story(rows), *_deciding_part(subject.accounts, rows)],
        race=single_games.score_race(rows),
        sheet=_sheet(subject.accounts, rows),
        replay=Replay(rows.record) if rows.record else None,
    )


def _deciding_part(accounts: Accounts, rows: GameRows) -> list[str]:
    if not rows.is_finished:
        return []
    first, second, *_ = sorted(rows.players, key=lambda player: player["place"])
    gaps = {account.words: account.counted(first[name] - second[name]) for name, account in accounts.items()}
    part = max(gaps, key=gaps.__getitem__)
    if gaps[part] <= 0:
        return []
    winner, rival = (single_games.names_of(rows)[player["player"] - 1] for player in (first, second))
    return [f"{winner} gained most over {rival} on {part}: {counted(gaps[part], 'point')}."]


def _sheet(accounts: Accounts, rows: GameRows) -> TextTable:
    sheet = [["at the start", *(str(player["start_score"]) for player in rows.players)]]
    for name, account in accounts.items():
        if rows.is_finished or not account.is_at_end:
            sheet.append([account.words, *(signed_whole(account.counted(player[name])) for player in rows.players)])
    sheet.append(["score", *(str(player["score"]) for player in rows.players)])
    return TextTable("Score sheet: where the points came from", ["", *single_games.names_of(rows)], sheet)


def _section(question: Question, group: Group) -> Section:
    sums = group.sums[question.name]
    series = [Series("", well_founded(group.games, list(map(question.estimate, sums.values()))))]
    reference = question.reference(group.key.player_count) if question.reference else None
    plot = Plot(
        question.name, question.measure, question.heading, list(sums), series, question.style, "bars", reference
    )
    return Section(question.name, question.question, question.reading(plot), plot, question.note)


def _about_the_player(group: Group, name: str) -> list[Section]:
    wins = [Series("", well_founded(group.games, [group.roster.win_rate(0)]))]  # the roster numbers the focus first
    plot = Plot("player-wins", "Games won", "Player", [name], wins, share, "bars", even_share(group.key.player_count))
    sections = [standings.wins_section(plot)]
    rows = sorted(((part, mean(sums)) for part, sums in group.sums[WEAK_SPOT].items()), key=lambda row: row[1].value)
    labels, estimates = zip(*rows, strict=True)
    measure = f"Points a game by which {name} does better or worse"
    plot = Plot(WEAK_SPOT, measure, "Part of the score", labels, [Series("", estimates)], better_or_worse, "dots")
    if not plot.is_empty:
        rivals = "the opponents" if group.focus.versus is None else name_label(group.focus.versus)
        sections.append(standings.weak_spot_section(plot, name, f"Compared with {rivals} in the same games."))
    return sections


def chapter_of(subject: Subject, group: Group) -> Chapter:
    """Returns a group's questions, or where its games are few, each of them."""
    title = f"{subject.title.title}, {group.key} ({counted(group.games, 'game')})"
    slug = "-".join([subject.title.name, *str(group.key).replace(",", "").split()])
    if group.games < FEWEST_GAMES:
        games = group.few_games
        cards = [
            card_of(subject, game, f"{number}. {listed(single_games.names_of(game))}")
            for number, game in enumerate(games, 1)
        ]
        return Chapter(title, slug, [], cards, single_games.TOO_FEW, [single_games.results_table(games)])
    whose = standings.everyone_in(group.focus)
    parts = [
        Part("The players", standings.ratings_sections(group), "All players, in all their games" if whose else ""),
        Part("How these games are won", [_section(question, group) for question in subject.common], whose),
        Part(f"Questions of {subject.title.title}", [_section(question, group) for question in subject.own], whose),
    ]
    if group.focus.player is not None:
        name = name_label(group.focus.player)
        parts.insert(0, Part(f"About {name}", _about_the_player(group, name)))
    assert group.closest
    cards = [card_of(subject, group.closest, "The closest game")]
    return Chapter(title, slug, [part for part in parts if part.sections], cards)
