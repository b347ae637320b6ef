"""The demands on a record's shape that span fields, which the schema does not state."""

from __future__ import annotations

from collections.abc import Iterator

from azul_records.core.claims import seat_problems
from azul_records.core.errors import BadPosition
from azul_records.core.problems import Problem
from azul_records.games.classic.notation.record import ClassicRecord, Round
from azul_records.games.classic.notation.start import first_round, has_deals, is_mid_round, rules_of, set_position
from azul_records.games.classic.rules.code import counts_text
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.tiles import COLORS


def shape_problem(record: ClassicRecord) -> Problem | None:
    """Returns the first reason why the record cannot be judged, if it has one."""
    if record.start is not None and (message := _start_fault(record, record.start)):
        return Problem("bad-start", message, pointer="/start")
    return next(_round_problems(record), None) or next(seat_problems(record, "columns"), None)


def _start_fault(record: ClassicRecord, code: str) -> str | None:
    try:
        position = ClassicPosition.from_code(code)
    except BadPosition as error:
        return str(error)
    if len(position.boards) != len(record.players):
        return f"The start has {len(position.boards)} boards, but the record has {len(record.players)} players."
    declared = record.rules
    if declared is None:
        return None
    if declared.wall not in (None, position.rules.wall):
        return (
            f"The record's rules name the {declared.wall} wall, but the start is on the {position.rules.wall} wall. "
            'A code on the gray wall has "/gray" after its boards.'
        )
    if declared.floor not in (None, position.rules.floor):
        return f'The record\'s rules name another floor than the start, whose code needs "/{declared.floor}-floor".'
    if declared.special_factories not in (None, position.rules.has_special_factories):
        return 'The record\'s rules and the start differ on special factories. A code with them has "/special".'
    if declared.tiles is not None:
        tiles = tuple(declared.tiles.get(color, 20) for color in COLORS)
        if tiles != position.rules.tiles:
            wanted = counts_text("tiles", tiles)
            return f'The record\'s rules have other tiles than the start, whose code needs "/{wanted}".'
    if declared.lost_tiles not in (None, position.rules.lost_tiles):
        return f'The record\'s rules lose other tiles than the start, whose code needs "/lost:{declared.lost_tiles}".'
    return None


def _round_problems(record: ClassicRecord) -> Iterator[Problem]:
    dealt = has_deals(record)
    if not dealt and rules_of(record).has_special_factories:
        yield Problem("schema", 'A game with special factories needs the "factories" of each round.', pointer="/rounds")
    first = first_round(record.start)
    is_resumed = is_mid_round(set_position(record.start))
    for index, round_ in enumerate(record.rounds):
        here = f"/rounds/{index}"
        number = first + index
        if index == 0 and is_resumed:
            yield from _deal_given_again(round_, number)
        elif (round_.factories is not None) != dealt:
            has = "has no" if dealt else "has"
            message = (
                f'Round {number} {has} "factories", unlike round {first}. '
                "A record gives the deal of every round or of none."
            )
            yield Problem("schema", message, pointer=here)
        for place, move in enumerate(round_.moves):
            if dealt and (move if isinstance(move, str) else move.move)[0] == "?":
                message = (
                    f'Move {place + 1} of round {number} has the source "?", which is only for games without deals.'
                )
                yield Problem("schema", message, pointer=f"{here}/moves/{place}")
            if not dealt and (isinstance(move, str) or move.count is None):
                message = f'Round {number} has no "factories", so move {place + 1} needs a "count" of the tiles taken.'
                yield Problem("schema", message, pointer=f"{here}/moves/{place}")


def _deal_given_again(round_: Round, number: int) -> Iterator[Problem]:
    if round_.factories is not None or round_.special:
        message = (
            f'Round {number} has "factories" or "special", but it is dealt already: the start shows its table. '
            "Leave them out, and give only the moves from the start on."
        )
        yield Problem("schema", message, pointer="/rounds/0/factories")
