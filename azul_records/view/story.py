"""A replay as plain text, for a pipe or a file."""

from __future__ import annotations

from collections.abc import Iterator

from azul_records.core.words import printable
from azul_records.games.classic.referee.game import Game, step_index
from azul_records.games.classic.referee.narration import describe_step
from azul_records.games.classic.referee.steps import Step
from azul_records.view.frames import unfinished_note
from azul_records.view.notes import comment_on, entry_at, opinions_on
from azul_records.view.text import draw_position, styled
from azul_records.view.verdict import verdict_text


def _told(game: Game, step: Step, color: bool) -> list[str]:
    first, *rest = describe_step(step)
    lines = [styled(first, "bold", color), *rest]
    if comment := comment_on(game, step):
        lines.append(f"  # {printable(comment)}")
    if step.move:
        lines += [f"  {printable(line)}" for line in opinions_on(entry_at(game, step.round, step.move))]
    return [*lines, "", *draw_position(step.position, color=color), ""]


def story(game: Game, at: str | None = None, *, color: bool = False) -> Iterator[str]:
    """The lines of one step, or of all. The last step brings the game's end or its fault with it."""
    assert game.record and game._start
    steps = game.steps
    if at is not None and (steps or at != "end"):
        index = step_index(game, at)
        steps = steps[index : index + 1 + (steps[index + 1 : index + 2] != [] and steps[index + 1].kind == "end")]
    elif game.record.comment:
        yield from (f"# {printable(game.record.comment)}", "")
    for step in steps:
        yield from _told(game, step, color)
        if at is not None:
            yield from (f"Code: {step.position.code}", "")
    if not steps:
        yield from (*draw_position(game._start, color=color), "")
        if at is not None:
            yield from (f"Code: {game._start.code}", "")
    if not steps or steps[-1] is game.steps[-1]:
        yield from verdict_text(game, color=color).splitlines()
        if game.status == "unfinished":
            yield unfinished_note(game)
