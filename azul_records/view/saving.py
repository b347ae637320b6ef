"""A replay as the file that its name asks for."""

from __future__ import annotations

from collections.abc import Sequence

from azul_records import games as family
from azul_records.core.game import AnyGame, step_index
from azul_records.view.frames import frames_of

SUFFIXES = (".html", ".htm", ".svg", ".png", ".gif", ".txt")
MOST_GAMES_A_PAGE = 200


def replay_file(games: Sequence[AnyGame], suffix: str, at: str | None, notices: Sequence[str] = ()) -> bytes:
    """A page holds all the games and the notices; the others show the first. A picture shows `at`, or else the end."""
    game = games[0]
    if suffix == ".txt":
        from azul_records.view.story import story

        return "".join(line + "\n" for line in story(game, at)).encode()
    label = game.steps[step_index(game, at)].label if at and (game.steps or at != "end") else ""
    if suffix in (".html", ".htm"):
        from azul_records.view.page import viewer_html

        return viewer_html(games, [label], notices).encode()
    from azul_records.view.drawing import drawing_of
    from azul_records.view.svg import drawing_svg

    frames = frames_of(game)
    index = next((index for index, frame in enumerate(frames) if frame.label == label), None)
    frame = frames[-1 if index is None else index]
    drawing = drawing_of(family.of(frame.position).view.lay_out(frame.position, frame.marks), frame.caption)
    if suffix == ".svg":
        return drawing_svg(drawing, frame.text[0]).encode()
    from azul_records.view import pictures

    return pictures.drawing_png(drawing) if suffix == ".png" else pictures.game_gif(frames[index:])
