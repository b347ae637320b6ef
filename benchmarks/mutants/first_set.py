"""The first set of bugs: mixins for `Engine`, four in each area."""

from .engine import CENTER, COLORS, MARKER


class LidNeverReturns:
    """The lid is never poured back, so the deals dry up with the bag."""

    area = "supply"

    def refill(self):
        pass


class FloorTilesVanish:
    """Floor tiles leave the game instead of going to the lid."""

    area = "supply"

    def discard_floor(self, tiles):
        pass


class LidReturnsEveryRound:
    """The lid is poured into the bag before every deal, however full the bag is."""

    area = "supply"

    def fill_factories(self):
        self.refill()
        super().fill_factories()


class ColorsEquallyLikely:
    """A draw picks evenly among the colors in the bag, whatever their counts."""

    area = "supply"
    legal = True

    def draw(self):
        color = self.deal_random.choice(sorted(set(self.bag)))
        self.bag.remove(color)
        return color


class FirstSeatAlwaysOpens:
    """The first seat opens every round."""

    area = "opener"

    def next_opener(self):
        return 0


class LastCenterTakerOpens:
    """Every take from the center overwrites the next opener, so the last one counts."""

    area = "opener"

    def next_opener(self):
        opener = self.opener
        for seat, move in self.turns:
            if move[0] == CENTER:
                opener = seat
        return opener


class SeatAfterHolderOpens:
    """The turn is advanced once more after the marker's holder is made the opener."""

    area = "opener"

    def next_opener(self):
        return (super().next_opener() + 1) % self.players


class FirstSeatIsFalsy:
    """Seat 0 holding the marker is read as nobody holding it, so the old opener stays."""

    area = "opener"

    def next_opener(self):
        return self.marker_holder or self.opener


class WallColorAccepted:
    """A line accepts a color that its wall row already has."""

    area = "draft"

    def wall_allows(self, board, row, color):
        return True


class OverflowSkipsFloor:
    """Tiles that do not fit on their line go straight to the lid."""

    area = "draft"

    def overflow(self, board, tiles):
        self.discard(tiles)


class TurnsRunBackward:
    """The turn passes to the previous seat."""

    area = "draft"

    def next_seat(self, seat):
        return (seat - 1) % self.players


class LeftoversStay:
    """The other tiles of a factory stay on it instead of moving to the center."""

    area = "draft"

    def clear_factory(self, source):
        pass


class BothRunsAlwaysCount:
    """A tile scores both runs even where one is only itself, so a lone tile scores 2."""

    area = "wall"

    def run_points(self, across, down):
        return across + down


class RunsJumpGaps:
    """A run counts all tiles of the row or column, touching or not."""

    area = "wall"

    def run_length(self, cells, index):
        return 5 - cells.count("")


class TilesBottomUp:
    """Lines are tiled from the fifth to the first."""

    area = "wall"

    def full_lines(self, board):
        return super().full_lines(board)[::-1]


class PatternShiftsLeft:
    """The wall's pattern shifts left from row to row instead of right."""

    area = "wall"

    def column_of(self, row, color):
        return (COLORS.index(color) - row) % 5


class ScoresGoNegative:
    """A score does not stop at zero."""

    area = "floor"

    def settle(self, score, points, cost):
        return score + points - cost


class MarkerIsFree:
    """The marker fills no slot and costs nothing."""

    area = "floor"

    def floor_cost(self, board):
        return self.slots_cost(len(board.floor) - board.floor.count(MARKER))


class FifthSlotCostsThree:
    """The slots cost 1, 1, 2, 2, 3, 3, 3."""

    area = "floor"

    def slots_cost(self, filled):
        return sum((1, 1, 2, 2, 3, 3, 3)[:filled])


class FloorHasNoEnd:
    """Each tile beyond the seventh slot costs 3 more."""

    area = "floor"
    rare = True

    def slots_cost(self, filled):
        return super().slots_cost(filled) + 3 * max(0, filled - 7)


class RowAndColumnSwapped:
    """A full row earns 7 and a full column 2."""

    area = "bonus"

    def row_bonus(self, board):
        return 7 * board.full_rows()

    def column_bonus(self, board):
        return 2 * board.full_columns()


class NoColorBonus:
    """Five tiles of a color earn nothing."""

    area = "bonus"

    def color_bonus(self, board):
        return 0


class BonusOnlyWithFullRow:
    """Only players with a full row get any bonuses."""

    area = "bonus"

    def bonus(self, board):
        if not board.full_rows():
            return 0
        return super().bonus(board)


class ColumnIgnoresLastRow:
    """A column counts as full once its top four cells are."""

    area = "bonus"

    def column_bonus(self, board):
        return 7 * sum(all(column) for column in zip(*board.wall[:4], strict=True))


class AlwaysFiveRounds:
    """The game ends after the fifth round, full row or not."""

    area = "ending"

    def is_over(self):
        return self.round == 5


class ColumnAlsoEnds:
    """A full column ends the game as a full row does."""

    area = "ending"

    def ends_game(self, board):
        return board.full_rows() > 0 or board.full_columns() > 0


class EndsOneRoundLate:
    """The end is checked before tiling, so one more round is played."""

    area = "ending"

    row_was_full = False

    def is_over(self):
        over = self.row_was_full
        self.row_was_full = super().is_over()
        return over


class OnlyLastSeatEnds:
    """The game-over flag is overwritten for each seat, so only the last seat's wall counts."""

    area = "ending"

    def is_over(self):
        return self.ends_game(self.boards[-1])


class WinnerBeforeBonuses:
    """The winner is chosen from the scores without bonuses."""

    area = "winner"

    def rank(self, board):
        return (board.score, board.full_rows())


class NoTieBreak:
    """Equal scores share the win, whatever the full rows."""

    area = "winner"
    rare = True

    def rank(self, board):
        return (board.total(),)


class TieGoesToEarliestSeat:
    """Of equal scores the earliest seat wins alone."""

    area = "winner"
    rare = True

    def winners(self):
        totals = [board.total() for board in self.boards]
        return [totals.index(max(totals))]


class OnlyTwoSeatsCanWin:
    """Only the first two seats are compared, however many play."""

    area = "winner"

    def winners(self):
        ranks = [self.rank(board) for board in self.boards[:2]]
        return [seat for seat, rank in enumerate(ranks) if rank == max(ranks)]


BUGS = [
    LidNeverReturns,
    FloorTilesVanish,
    LidReturnsEveryRound,
    ColorsEquallyLikely,
    FirstSeatAlwaysOpens,
    LastCenterTakerOpens,
    SeatAfterHolderOpens,
    FirstSeatIsFalsy,
    WallColorAccepted,
    OverflowSkipsFloor,
    TurnsRunBackward,
    LeftoversStay,
    BothRunsAlwaysCount,
    RunsJumpGaps,
    TilesBottomUp,
    PatternShiftsLeft,
    ScoresGoNegative,
    MarkerIsFree,
    FifthSlotCostsThree,
    FloorHasNoEnd,
    RowAndColumnSwapped,
    NoColorBonus,
    BonusOnlyWithFullRow,
    ColumnIgnoresLastRow,
    AlwaysFiveRounds,
    ColumnAlsoEnds,
    EndsOneRoundLate,
    OnlyLastSeatEnds,
    WinnerBeforeBonuses,
    NoTieBreak,
    TieGoesToEarliestSeat,
    OnlyTwoSeatsCanWin,
]
