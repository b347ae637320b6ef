"""What a report on the base game says."""

from __future__ import annotations

from collections.abc import Sequence

from azul_records.batch.selection import Census
from azul_records.core.words import counted, listed
from azul_records.games.classic.plots.of_players import side_names
from azul_records.games.classic.reporting import people, questions, scope, set_games
from azul_records.games.classic.reporting.cards import card_of, telling_cards
from azul_records.games.classic.reporting.tips import Advice, advice_of, why_no_advice
from azul_records.games.classic.stats.group import Group
from azul_records.games.classic.stats.sides import PLAYER
from azul_records.games.classic.stats.summary import Summary
from azul_records.reporting import standings
from azul_records.reporting.numbers import name_label
from azul_records.reporting.outline import Outline, ShownTip, files_left_out
from azul_records.reporting.sections import Chapter, Part
from azul_records.reporting.single_games import TOO_FEW, names_of, results_table
from azul_records.stats.estimates import FEWEST_GAMES
from azul_records.stats.game_rows import GameRows

_EVIDENCE = "The evidence for the tips"


def slug_of(group: Group) -> str:
    """Returns a group's name for links and files."""
    return "-".join(str(group.key).replace(",", "").split())


def outline(summary: Summary, census: Census, distinct: bool) -> Outline:
    """Returns the report on a summary that has at least one game."""
    advice = advice_of(summary)
    subject = " against ".join(map(name_label, summary.focus.names))
    title = f"Azul strategy report: {subject}" if subject else "Azul strategy report"
    first_shown = "games"
    if game := summary.lone_game:
        title = f"One game of Azul: {listed(names_of(game))}"
        chapters = [Chapter("The game", "games", cards=[card_of(game)])]
    elif summary.games < FEWEST_GAMES:
        games = sorted(
            (game for group in summary.groups for game in group.few_games), key=lambda rows: rows.game["game"]
        )
        chapters = [_handful("The games", "games", games, advice)] if games else []
        if games:
            title = f"{counted(len(games), 'game')} of Azul: {subject}".removesuffix(": ")
    else:
        chapters = [_chapter(group, [each for each in advice if each.group is group]) for group in summary.groups]
        first_shown = slug_of(max(summary.groups, key=lambda group: group.games))
        if len(comparable := [group for group in summary.same_rules() if group.games >= FEWEST_GAMES]) > 1:
            part = Part("", [questions.player_counts(comparable)], standings.everyone_in(summary.focus))
            chapters.append(Chapter("Across player counts", "all", [part]))
    if summary.set_game_count and not summary.lone_game:
        chapters.append(set_games.chapter(summary))
    files = files_left_out(census)
    return Outline(
        title=title,
        scope=scope.about_the_games(summary, census),
        small_print=scope.small_print(summary, distinct),
        files_left_out=files,
        advice=[ShownTip(each.text, each.worth, str(each.group.key), each.evidence) for each in advice],
        no_advice="" if advice or summary.lone_game else why_no_advice(summary),
        chapters=chapters,
        first_shown=first_shown if len(chapters) > 1 else chapters[0].slug,
        names=[*_names(summary), *files, *(card.place for chapter in chapters for card in chapter.cards)],
    )


def _names(summary: Summary) -> list[str]:
    names = [entry.name for group in summary.groups for entry in group.standings]
    names += [player.name for games in summary.set_games.values() for player in games.results()]
    if summary.lone_game:
        names += [player["name"] for player in summary.lone_game.players]
    return names


def _chapter(group: Group, advice: Sequence[Advice]) -> Chapter:
    title = f"{group.key} ({counted(group.games, 'game')})"
    if group.games < FEWEST_GAMES:
        return _handful(title, slug_of(group), group.few_games, advice)
    parts = [Part(_EVIDENCE, [each.evidence for each in advice])]
    if group.focus.player is None:
        parts.append(Part("The players", people.about_the_players(group)))
        parts.append(Part("How these games are won", questions.about_the_games(group)))
    else:
        parts.append(Part(f"About {side_names(group)[PLAYER]}", people.about_the_player(group)))
        parts.append(Part("All the players", standings.ratings_sections(group), "All players, in all their games"))
        parts.append(
            Part(
                "How these games are won, by anyone",
                questions.about_the_games(group),
                standings.everyone_in(group.focus),
            )
        )
    return Chapter(title, slug_of(group), [part for part in parts if part.sections], telling_cards(group))


def _handful(title: str, slug: str, games: Sequence[GameRows], advice: Sequence[Advice]) -> Chapter:
    parts = [Part(_EVIDENCE, [each.evidence for each in advice])] if advice else []
    cards = [card_of(game, f"{number}. {listed(names_of(game))}") for number, game in enumerate(games, 1)]
    return Chapter(title, slug, parts, cards, TOO_FEW, [results_table(games)])
