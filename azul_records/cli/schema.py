"""The command `schema`."""

from __future__ import annotations

from typing import Annotated

from typer import Option

from azul_records.core.schemas import schema_text
from azul_records.core.words import listed
from azul_records.games import BY_NAME, named


def schema(
    game: Annotated[
        str | None, Option(metavar="NAME", help=f"Whose: {listed(BY_NAME, 'or')}. Default: classic.")
    ] = None,
) -> None:
    """Print the JSON Schema of a game's records."""
    print(schema_text(named(game).format), end="")
