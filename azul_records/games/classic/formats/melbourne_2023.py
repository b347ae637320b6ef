"""Melbourne COMP90054 replays of 2023-24: a pickle with a seed and a list of actions."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct

from azul_records.core import limits
from azul_records.core.errors import RecordError, unreadable
from azul_records.core.record import Document
from azul_records.games.classic.formats.common import document
from azul_records.games.classic.formats.melbourne import Dealer, PlayerCount, forfeit, translate_move
from azul_records.games.classic.formats.pickles import is_pickle, load_plain
from azul_records.games.classic.rules.tiles import COLORS
from azul_records.sources.importing import each_translated, typed
from azul_records.sources.log import Log


class _Action(Struct):
    agent_id: Annotated[int, Meta(ge=0, le=4)]
    action: object


class _Replay(Struct):
    seed: int
    num_of_agent: PlayerCount
    agents_namelist: list[str]
    actions: Annotated[list[Annotated[dict[int, _Action], Meta(max_length=1)]], Meta(max_length=10_000)]
    scores: dict[int, int] = {}
    warning_positions: list[tuple[int, int]] = []


def recognizes(head: str) -> bool:
    """Returns whether a file that starts so is of this format."""
    return is_pickle(head) and "num_of_agent" in head


def read(log: Log) -> Iterator[Document | RecordError]:
    """Yields each game of the file, or the fault that makes it unreadable."""
    return each_translated(load_plain(log.content()), _translated)


def _translated(value: object) -> Document:
    replay = typed(value, _Replay, "The replay")
    seats = replay.num_of_agent
    dealer = Dealer(replay.seed, seats)
    lost = "".join(dealer.deal())  # the engine deals once at setup, and wipes those tiles off the table for good
    first = dealer.random.randrange(seats) + 1
    rounds: list[Document] = []
    for index, step in enumerate(action for item in replay.actions for action in item.values()):
        if step.action == "STARTROUND":
            if len(rounds) == limits.ROUNDS:
                raise limits.too_many_rounds()
            dealer.reseed(2 * index)
            rounds.append({"factories": dealer.deal(), "moves": [], **({} if rounds else {"first": first})})
        elif step.action == "ENDROUND":
            dealer.end_round()
        elif not rounds or step.agent_id >= seats:
            raise unreadable(f"Action {index} is not an Azul move by a player within a round.", "schema")
        else:
            rounds[-1]["moves"].append(move := translate_move(step.action, step.agent_id))
            dealer.follow(move)
    scores = [score for _, score in sorted(replay.scores.items())]
    return document(
        replay.agents_namelist[:seats],
        rounds,
        source="melbourne-2023",
        rules={"tiles": {color: 20 - lost.count(color) for color in COLORS}},
        result=(forfeit(scores) or {"scores": scores}) if scores else None,
        meta={"seed": replay.seed, "timeouts": [list(place) for place in replay.warning_positions]},
    )
