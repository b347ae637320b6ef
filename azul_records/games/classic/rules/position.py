"""A position: the table, the boards and whose turn it is."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Any, final

from azul_records.core import drafting
from azul_records.core.drafting import factory_count
from azul_records.core.position import Position
from azul_records.core.record import Document
from azul_records.core.starting import Options
from azul_records.core.words import seat_labels
from azul_records.games.classic.rules import objections, specials
from azul_records.games.classic.rules.board import Board, full_rows, open_targets
from azul_records.games.classic.rules.code import position_code
from azul_records.games.classic.rules.code_reading import looks_like_code, parse_code
from azul_records.games.classic.rules.dealing import start_round, with_specials
from azul_records.games.classic.rules.key import position_key
from azul_records.games.classic.rules.moves import MOVES, Move
from azul_records.games.classic.rules.ruleset import RuleSet, rule_set
from azul_records.games.classic.rules.scoring import (
    Columns,
    finish,
    is_last_round,
    score_round,
    written_scores,
)
from azul_records.games.classic.rules.supply import Supply
from azul_records.games.classic.rules.taking import make_move, spread_endings
from azul_records.games.classic.rules.tiles import COLORS


@final
class ClassicPosition(Position, frozen=True, kw_only=True):
    """A position of the base game. `phase` is "deal", "draft", "tiling" or "over".

    `factories` is None in a game recorded without deals, where the table is unknown. With special factories,
    `special` has each factory's kind during a round.
    """

    game = "classic"
    rules: RuleSet
    boards: tuple[Board, ...]
    supply: Supply
    factories: tuple[str, ...] | None
    center: str = ""
    special: tuple[str, ...] = ()

    @classmethod
    def from_code(cls, code: str) -> ClassicPosition:
        return parse_code(code, opening)

    @classmethod
    def looks_like_code(cls, text: str) -> bool:
        return looks_like_code(text)

    @classmethod
    def setup_fields(cls, seats: int, options: Options, random: Random) -> Document:
        wall = rule_set(options.wall).wall
        rules: Document = {} if wall == "standard" else {"wall": wall}
        if options.special_factories:
            rules["special_factories"] = True
        return {"rules": rules or None}

    @property
    def is_playing(self) -> bool:
        return self.phase == "draft"

    @property
    def is_last_round_scored(self) -> bool:
        return self.phase == "deal" and self.round > 0 and is_last_round(self)

    @property
    def shows_table(self) -> bool:
        return self.factories is not None

    @property
    def is_stalled(self) -> bool:
        return self.phase == "deal" and not self.supply.total

    @property
    def code(self) -> str:
        return position_code(self)

    @property
    def key(self) -> str:
        """16 hex digits, equal for positions that play alike whatever the names, seats and order of factories."""
        return position_key(self)

    @property
    def quirks(self) -> tuple[str, ...]:
        return self.rules.quirks

    @property
    def written_scores(self) -> list[int]:
        return written_scores(self)

    @property
    def winners(self) -> list[int]:
        if self.phase != "over":
            return []
        seats = range(1, len(self.boards) + 1)
        tied = [seat for seat in seats if self.scores[seat - 1] == max(self.scores)]
        if len(tied) == 1 or not self.rules.rows_break_ties:
            return tied
        contenders = seats if self.rules.tie_break_is_for_all else tied
        rows = {seat: full_rows(self.boards[seat - 1]) for seat in contenders}
        return [seat for seat in contenders if rows[seat] == max(rows.values())]

    def legal_moves(self) -> list[Move]:
        """Returns every source, color and target open to `player`. A full line is left out: it is a floor move."""
        if self.phase != "draft" or self.factories is None:
            return []
        board = self.boards[self.player - 1]
        targets = {color: open_targets(board, color) for color in COLORS}
        sources = drafting.sources(self.factories, self.center)
        takes = [source + color for source, tiles in sources.items() for color in COLORS if color in tiles]
        moves = [MOVES[take + target] for take in takes for target in targets[take[1]]]
        if specials.SPREAD not in self.special:
            return moves
        return [MOVES[move + ending] for move in moves for ending in spread_endings(self, move)]

    def play(self, move: str) -> ClassicPosition:
        return make_move(self, Move(move))[0]

    def spelled(self, move: str) -> str:
        return str(Move(move))

    def choice(self, move: str) -> str:
        pairs = sorted(MOVES[move].spread, key=lambda pair: COLORS.index(pair[0]))
        return move[:4] + "".join(map("".join, pairs))

    def check_deal_is_due(self) -> None:
        if self.phase != "deal":
            raise objections.wrong_phase(self)

    def random_deal(self, random: Random) -> Document:
        count = factory_count(len(self.boards))
        dealt = start_round(self, self.supply.draw(count, random, self.rules))
        fields: Document = {"factories": list(dealt.factories or ())}
        if self.rules.has_special_factories:
            fields["special"] = specials.random_specials(count, dealt.supply, random)
        if self.rules.opener == "marker-if-first":  # a reader could not tell without replaying the floors
            fields["first"] = dealt.opener
        return fields

    def start_round(self, round_: Any) -> ClassicPosition:
        return with_specials(start_round(self, round_.factories, round_.first), round_.special)

    def score_round(self, columns: Columns | None = None) -> ClassicPosition:
        """Tile the walls and charge the floors, and add the bonuses if that ends the game.

        On a gray or crystal wall `columns` gives, by seat, the column for each full line. Raises IllegalMove.
        """
        scored = score_round(self, columns)[0]
        return finish(scored) if is_last_round(scored) else scored


def opening(rules: RuleSet, names: Sequence[str]) -> ClassicPosition:
    """Returns the position before the first deal."""
    seats = len(names)
    supply = Supply(rules.tiles, lost=rules.lost_tiles)
    factories = ("",) * factory_count(seats)
    return ClassicPosition(
        rules=rules, names=seat_labels(names), boards=(Board(),) * seats, supply=supply, factories=factories
    )
