"""Why one move is worse than another, read off their two lines."""

from __future__ import annotations

from collections.abc import Sequence

from azul_records.rules.moves import Move
from azul_records.rules.position import Position, Take, finish, is_last_round, make_move, score_round
from azul_records.rules.tiles import COLOR_NAMES, describe_tiles
from azul_records.words import counted, spelled


class _Line:
    """A round played out and scored."""

    def __init__(self, position: Position, moves: Sequence[Move]):
        self.takes: list[tuple[int, Take]] = []
        for move in moves:
            seat, (position, take) = position.player, make_move(position, move)
            self.takes.append((seat, take))
        scored, self.tilings = score_round(position)
        self.ends_game = is_last_round(scored)
        self.end = finish(scored) if self.ends_game else scored
        self.bonuses = [final - before for final, before in zip(self.end.scores, scored.scores, strict=True)]

    def floor(self, seat: int) -> int:
        return self.tilings[seat - 1].floor_penalty - self.tilings[seat - 1].forgiven

    def wall(self, seat: int) -> int:
        return self.tilings[seat - 1].wall_points

    def worst_drop(self, seat: int) -> Take | None:
        return max(
            (take for mover, take in self.takes if mover == seat and take.to_floor),
            key=lambda take: take.to_floor,
            default=None,
        )


def _dropped(take: Take) -> str:
    return f"{spelled(take.to_floor)} {COLOR_NAMES[take.move.color]}"


def explain(position: Position, played_line: Sequence[Move], best_line: Sequence[Move], loss: float) -> tuple[str, str]:
    """The kind of mistake, and a clause to the mover such as "leaves you five black for the floor"."""
    played, best, seat = _Line(position, played_line), _Line(position, best_line), position.player
    rival = max(
        (other for other in range(1, len(position.boards) + 1) if other != seat),
        key=lambda other: played.end.scores[other - 1],
    )
    name, own_drop, rival_drop = position.names[rival - 1], played.worst_drop(seat), best.worst_drop(rival)
    if played.ends_game != best.ends_game:
        standing = f"{played.end.scores[seat - 1]} to {played.end.scores[rival - 1]}"
        return (
            "ending",
            f"lets the game end this round, at {standing}"
            if played.ends_game
            else "passes up ending the game this round",
        )
    causes: list[tuple[float, str, str]] = []
    if (cost := played.floor(seat) - best.floor(seat)) > 0:
        if not own_drop:
            causes.append((cost, "marker", "leaves you paying for the marker"))
        elif own_drop is played.takes[0][1]:
            causes.append((cost, "floor", f"drops {_dropped(own_drop)} on your floor"))
        else:
            causes.append((cost, "floor", f"leaves you {_dropped(own_drop)} for the floor"))
    spared = (
        f"spares {name} {_dropped(rival_drop)} on the floor" if rival_drop else f"spares {name} the cost of the marker"
    )
    causes += [
        (
            best.wall(seat) - played.wall(seat),
            "wall",
            f"scores {played.wall(seat)} on your wall this round instead of {best.wall(seat)}",
        ),
        (
            played.wall(rival) - best.wall(rival),
            "gift",
            f"lets {name} score {played.wall(rival)} on the wall instead of {best.wall(rival)}",
        ),
        (best.floor(rival) - played.floor(rival), "gift", spared),
        (gap := best.bonuses[seat - 1] - played.bonuses[seat - 1], "wall", f"misses {counted(gap, 'bonus point')}"),
        (
            gap := played.bonuses[rival - 1] - best.bonuses[rival - 1],
            "gift",
            f"gives {name} {counted(gap, 'more bonus point')}",
        ),
    ]
    if not played.ends_game:
        swing = sum(
            sign * (line.end.scores[seat - 1] - line.end.scores[rival - 1]) for sign, line in ((1, best), (-1, played))
        )
        causes.append((loss - swing, *_later(played, best, seat, loss - swing)))
    size, kind, clause = max(causes, key=lambda cause: cause[0])
    return (kind, clause) if size > 0 else ("later", "comes out worse against the best replies")


def _later(played: _Line, best: _Line, seat: int, cost: float) -> tuple[str, str]:
    if best.end.marker_holder == seat != played.end.marker_holder and cost < 3:
        return "marker", "gives up the marker, and the first pick of the next round"
    ours, better = played.end.boards[seat - 1].lines, best.end.boards[seat - 1].lines
    missing, line = max(
        ((line - len(held)) * (bool(held) and not better[line - 1]), line) for line, held in enumerate(ours, 1)
    )
    if missing > 1:
        return "later", f"ties up your line {line} with {describe_tiles(ours[line - 1])}, {spelled(missing)} short"
    return "later", "leaves the boards worse for you in the later rounds"
