"""A replay as plain text, for a pipe or a file."""

from __future__ import annotations

from collections.abc import Iterator

from azul_records import games
from azul_records.core.game import AnyGame, AnyStep, entry_at, step_index
from azul_records.core.words import printable
from azul_records.view.frames import unfinished_note
from azul_records.view.notes import comment_on, opinions_on
from azul_records.view.text import styled
from azul_records.view.verdict import verdict_text


def _told(game: AnyGame, step: AnyStep, color: bool) -> list[str]:
    first, *rest = step.describe()
    lines = [styled(first, "bold", color), *rest]
    if comment := comment_on(game, step):
        lines.append(f"  # {printable(comment)}")
    if step.move:
        lines += [f"  {printable(line)}" for line in opinions_on(entry_at(game, step.round, step.move))]
    return [*lines, "", *games.of(step.position).view.text(step.position, color=color), ""]


def story(game: AnyGame, at: str | None = None, *, color: bool = False) -> Iterator[str]:
    """Yields the lines of one step, or of all. The last step brings the game's end or its fault with it."""
    assert game.record and game.start
    steps = game.steps
    if at is not None and (steps or at != "end"):
        index = step_index(game, at)
        ending = [step for step in steps[index + 1 : index + 2] if step.kind == "end"]
        steps = [steps[index], *ending]
    elif game.record.comment:
        yield from (f"# {printable(game.record.comment)}", "")
    for step in steps:
        yield from _told(game, step, color)
        if at is not None:
            yield from (f"Code: {step.position.code}", "")
    if not steps:
        yield from (*games.of(game.start).view.text(game.start, color=color), "")
        if at is not None:
            yield from (f"Code: {game.start.code}", "")
    if not steps or steps[-1] is game.steps[-1]:
        yield from verdict_text(game, color=color).splitlines()
        if game.status == "unfinished":
            yield unfinished_note(game)
