"""What lies between the players: the factories with their two sides, the chips and the plates."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import permutations

from msgspec import Struct
from msgspec.structs import replace

from azul_records.core.errors import IllegalMove
from azul_records.core.words import counted, listed, sentence_case
from azul_records.games.duel.rules.events import source_words
from azul_records.games.duel.rules.material import (
    COLORS,
    DISPLAY_SIZE,
    SMALL_FACTORIES,
    UNKNOWN_CHIP,
    UNKNOWN_PLATE,
    UNTURNED,
)
from azul_records.games.duel.rules.moves import LARGE, MOON, Lay, Take

_NOTHING = ("",) * SMALL_FACTORIES
DEEPEST_LISTED = 3  # deeper draws are legal, but their orders are too many to list


class Factories(Struct, frozen=True, gc=False):
    """A small factory's moon is a stack, from the bottom up. Its chip is empty once it has been taken."""

    large_sun: str = ""
    large_moon: str = ""
    suns: tuple[str, ...] = _NOTHING
    moons: tuple[str, ...] = _NOTHING
    chips: tuple[str, ...] = _NOTHING

    @property
    def tiles(self) -> str:
        return "".join([self.large_sun, self.large_moon, *self.suns, *self.moons])

    def offers(self) -> dict[str, str]:
        """Returns the tiles that can be taken, by the character that names their source in a move."""
        suns = {str(number): tiles for number, tiles in enumerate(self.suns, 1)}
        tops = "".join([stack[-1:] for stack in self.moons])
        return {**suns, LARGE: self.large_sun, MOON: COLORS.sort(tops + self.large_moon)}

    def is_bare(self, number: int) -> bool:
        """Returns whether a small factory has no tile on either side."""
        return not self.suns[number - 1] and not self.moons[number - 1]

    def open_chips(self) -> list[int]:
        """Returns the factories whose chip can be taken."""
        return [number for number, chip in enumerate(self.chips, 1) if chip and self.is_bare(number)]

    def stack_orders(self, source: str, color: str) -> list[str]:
        """Returns the ways to write what a take leaves; one empty way where there is no choice."""
        rest = self.suns[int(source) - 1].replace(color, "") if source.isdigit() else ""
        return list(dict.fromkeys(map("".join, permutations(rest)))) if len(set(rest)) > 1 else [""]

    def color_absent(self, move: Take) -> IllegalMove:
        """Returns the error for a take that is not on offer."""
        offered = self.offers()[move.source]
        name = COLORS.names[move.color]
        rule = f"{sentence_case(source_words(move.source))} has no {name}: it holds {COLORS.describe(offered)}."
        if move.source == MOON:
            rule = f"The moons offer no {name}: the large moon and the stacks' tops are {COLORS.describe(offered)}."
        places = [source_words(source) for source, tiles in self.offers().items() if move.color in tiles]
        instead = f"{name.capitalize()} can be taken from {listed(places, 'or')}." if places else ""
        return IllegalMove("color-absent", rule, instead or f"No {name} can be taken now.")

    def chip_absent(self, number: int) -> IllegalMove:
        """Returns the error for a chip that cannot be taken."""
        why = "still has tiles" if self.chips[number - 1] else "has no chip any more"
        open_chips = listed(self.open_chips(), "or")
        instead = f"The chip of factory {open_chips} can be taken." if open_chips else "No chip can be taken now."
        return IllegalMove("chip-absent", f"Factory {number} {why}.", instead)


class FactoriesInPlay:
    """Factories that moves change in place."""

    def __init__(self, factories: Factories):
        self.large_sun = factories.large_sun
        self.large_moon = factories.large_moon
        self.suns = list(factories.suns)
        self.moons = list(factories.moons)
        self.chips = list(factories.chips)
        self.tile_count = len(factories.tiles)

    def frozen(self) -> Factories:
        return Factories(self.large_sun, self.large_moon, tuple(self.suns), tuple(self.moons), tuple(self.chips))

    def fill(self, large: str, small: Sequence[str], chips: Sequence[str]) -> None:
        """Put a deal on the bare factories."""
        self.large_sun = COLORS.sort(large)
        self.suns = list(map(COLORS.sort, small))
        self.chips = [COLORS.sort(chip) or UNKNOWN_CHIP for chip in chips]
        self.tile_count = len(large) + len("".join(small))

    def take(self, move: Take) -> tuple[int, bool]:
        """Remove a take's tiles. Returns their number, and whether they bring the marker. Raises IllegalMove."""
        color = move.color
        if move.source == MOON:
            count = 0
            brings_marker = color in self.large_moon
            if brings_marker:
                count = self.large_moon.count(color)
                self.large_moon = self.large_moon.replace(color, "")
            for place, stack in enumerate(self.moons):
                if stack and stack[-1] == color:
                    self.moons[place] = stack[:-1]
                    count += 1
        elif move.source == LARGE:
            count = self.large_sun.count(color)
            if count:
                self.large_moon = self.large_sun.replace(color, "")
                self.large_sun = ""
            brings_marker = not self.large_moon
        else:
            place = _place_of(int(move.source))
            count = self.suns[place].count(color)
            if count:
                self.moons[place] = _stacked(move, self.suns[place].replace(color, ""))
                self.suns[place] = ""
            brings_marker = False
        if not count:
            raise self.frozen().color_absent(move)
        self.tile_count -= count
        return count, brings_marker

    def take_chip(self, number: int) -> str:
        """Remove a factory's chip, and return it. Raises IllegalMove."""
        place = _place_of(number)
        chip = self.chips[place]
        if not chip or self.suns[place] or self.moons[place]:
            raise self.frozen().chip_absent(number)
        self.chips[place] = ""
        return chip


def _place_of(number: int) -> int:
    """Returns where a small factory is in the lists. Raises IllegalMove where there is no such factory."""
    if number > SMALL_FACTORIES:
        raise IllegalMove("no-such-factory", f"There is no factory {number}.", "The small ones are 1 to 4.")
    return number - 1


def _stacked(move: Take, rest: str) -> str:
    if COLORS.sort(move.stack) == rest:
        return move.stack
    if not move.stack and len(set(rest)) == 1:
        return rest
    said = f"stacks {COLORS.describe(move.stack)}" if move.stack else "does not say in which order they are stacked"
    instead = f"Write them from the bottom up, as in {replace(move, stack=rest)}." if rest else ""
    raise IllegalMove("stack-order", f"The take leaves {COLORS.describe(rest)}, but the move {said}.", instead)


class Plates(Struct, frozen=True, gc=False):
    """The stack is from the top down."""

    display: tuple[str, ...]
    stack: tuple[str, ...]

    def refilled(self) -> Plates:
        """Returns the plates with a full display, as far as the stack goes."""
        wanted = DISPLAY_SIZE - len(self.display)
        return Plates(self.display + self.stack[:wanted], self.stack[wanted:])

    def without(self, move: Lay) -> Plates:
        """Returns what is left once a move has its plate. Raises IllegalMove."""
        if not move.is_drawn:
            display = list(self.display)
            if (plate := _unturned(move.plate)) not in display:
                raise _absent(f"The display has no plate {move.plate}.", "It has", display)
            display.remove(plate)
            return Plates(tuple(display), self.stack)
        named = list(map(_unturned, (move.plate, *move.under)))
        drawn = self.stack[: len(named)]
        if sorted(named) != sorted(drawn):
            rule = f"The move draws {listed((move.plate, *move.under))} from the stack."
            lead = (
                "The stack's top is" if len(drawn) == len(named) else f"The stack has {counted(len(drawn), 'plate')}:"
            )
            raise _absent(rule, lead, drawn)
        return Plates(self.display, (*self.stack[len(named) :], *named[1:]))

    def choices(self, *, may_draw: bool) -> Iterator[tuple[str, bool, tuple[str, ...]]]:
        """Yields each plate that can be had, whether it is drawn, and what then goes under the stack."""
        yield from ((plate, False, ()) for plate in self.display if plate != UNKNOWN_PLATE)
        for depth in range(1, min(DEEPEST_LISTED, len(self.stack)) + 1) if may_draw else ():
            yield from ((plate, True, under) for plate, under in self.draws(depth))

    def draws(self, depth: int) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Yields each plate that a draw of so many can keep, and what then goes under the stack.

        Beyond `DEEPEST_LISTED` the others go under in the order drawn.
        """
        drawn = self.stack[:depth]
        if UNKNOWN_PLATE in drawn:
            return
        if depth <= DEEPEST_LISTED:
            yield from ((order[0], order[1:]) for order in permutations(drawn))
        else:
            yield from ((plate, drawn[:place] + drawn[place + 1 :]) for place, plate in enumerate(drawn))


def _unturned(plate: str) -> str:
    if plate in UNTURNED:
        return UNTURNED[plate]
    raise IllegalMove("plate-absent", f"{plate} is none of the 18 plates. A plate can be turned, but not mirrored.")


def _absent(rule: str, lead: str, there: Sequence[str]) -> IllegalMove:
    instead = f"{lead} {listed(there) or 'none'}."
    if UNKNOWN_PLATE in there:
        instead += f' {UNKNOWN_PLATE} is a plate that the set-up\'s "plates" does not list.'
    return IllegalMove("plate-absent", rule, instead)
