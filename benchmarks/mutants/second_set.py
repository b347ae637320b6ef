"""The second set of bugs: mixins for `Engine`, four in each area."""

from .engine import CENTER, COLORS, MARKER


class FreshBagEveryRound:
    """Every round is dealt from a new bag of 100 tiles."""

    area = "supply"

    def fill_factories(self):
        self.bag = list(COLORS * 20)
        self.lid = []
        self.deal_random.shuffle(self.bag)
        super().fill_factories()


class WallTileAlsoDiscarded:
    """A full line sends all its tiles to the lid, a copy of the wall's tile among them."""

    area = "supply"

    def discard_line(self, tiles):
        self.discard(tiles)


class RefillOverwritesBag:
    """A bag too short for the deal is replaced by the lid, and its last tiles are lost."""

    area = "supply"

    def fill_factories(self):
        if len(self.bag) < 4 * (2 * self.players + 1):
            self.bag = []
        super().fill_factories()


class RefillNotShuffled:
    """The lid becomes the bag without a shuffle."""

    area = "supply"
    legal = True

    def refill(self):
        self.bag.extend(self.lid)
        self.lid = []


class OpenerRotates:
    """The opening passes to the next seat each round, whoever has the marker."""

    area = "opener"

    def next_opener(self):
        return (self.opener + 1) % self.players


class TurnsCarryOn:
    """The seat after the round's last mover opens the next round."""

    area = "opener"

    def next_opener(self):
        return (self.turns[-1][0] + 1) % self.players


class OpenerSetOnce:
    """The next opener is never reset, so the marker's first holder opens all later rounds."""

    area = "opener"

    first_holder = None

    def next_opener(self):
        if self.first_holder is None:
            self.first_holder = self.marker_holder
        if self.first_holder is None:
            return self.opener
        return self.first_holder


class MarkerSoughtInFirstSlot:
    """The marker is looked for only in the first floor slot; if it lies further on, the old opener stays."""

    area = "opener"
    rare = True

    def next_opener(self):
        if self.marker_slot != 0:
            return self.opener
        return super().next_opener()


class LinesMixColors:
    """A begun line accepts any color, and counts as the color of its first tile."""

    area = "draft"

    def line_allows(self, board, row, color):
        return True


class RoomIgnoresHeldTiles:
    """An unfinished line takes as many tiles as an empty one before any overflow."""

    area = "draft"

    def room(self, board, row):
        if super().room(board, row) <= 0:
            return 0
        return row + 1


class MarkerTakerMovesAgain:
    """Taking the marker also gives its taker the very next turn."""

    area = "draft"

    def next_seat(self, seat):
        from_center = [move[0] == CENTER for _, move in self.turns]
        if from_center[-1] and sum(from_center) == 1:
            return seat
        return super().next_seat(seat)


class RemovesWhileIterating:
    """Tiles are removed from a pile while looping over it, so a take misses some of its color."""

    area = "draft"

    def pick(self, pile, color):
        taken = []
        for tile in pile:
            if tile == color:
                pile.remove(tile)
                taken.append(tile)
        return taken


class CrossingCountedOnce:
    """A tile that is in two runs counts itself only once."""

    area = "wall"

    def run_points(self, across, down):
        return across + down - 1


class ScoredAfterAllPlaced:
    """All of a round's tiles are put on the wall before any is scored."""

    area = "wall"

    def tile_wall(self, board):
        cells = []
        for row in self.full_lines(board):
            column = self.move_to_wall(board, row)
            cells.append((row, column))
        return sum(self.tile_points(board, row, column) for row, column in cells)


class ScanStopsBeforeEdge:
    """The scan to the left and upward stops before index 0, and misses a neighbor there."""

    area = "wall"

    def run_length(self, cells, index):
        return super().run_length(["", *cells[1:]], index)


class UnfinishedLinesCleared:
    """Tiling also empties the lines that are not full."""

    area = "wall"

    def tile_wall(self, board):
        points = super().tile_wall(board)
        for line in board.lines:
            self.discard(line)
            line.clear()
        return points


class FloorChargedFirst:
    """The floor is charged, and the score stopped at zero, before the wall's points are added."""

    area = "floor"

    def settle(self, score, points, cost):
        return max(0, score - cost) + points


class MarkerCostsOneAside:
    """The marker costs a flat 1 and fills no slot."""

    area = "floor"

    def floor_cost(self, board):
        markers = board.floor.count(MARKER)
        return markers + self.slots_cost(len(board.floor) - markers)


class SlotsCountFromOne:
    """The table of costs is indexed from 1, so the slots cost 1, 2, 2, 2, 3, 3, 3."""

    area = "floor"

    def slots_cost(self, filled):
        return sum((1, 2, 2, 2, 3, 3, 3)[:filled])


class OverfullFloorIsFree:
    """The total cost is looked up with a default of 0, so more than seven tiles cost nothing."""

    area = "floor"
    rare = True

    def slots_cost(self, filled):
        if filled > 7:
            return 0
        return super().slots_cost(filled)


class BonusesAddedTwice:
    """The end bonuses are added twice."""

    area = "bonus"

    def bonus(self, board):
        return 2 * super().bonus(board)


class OneColumnAtMost:
    """The search for full columns stops at the first."""

    area = "bonus"

    def column_bonus(self, board):
        return min(7, super().column_bonus(board))


class BonusNotResetBetweenSeats:
    """The bonus sum is not reset, so each seat also gets the bonuses of those before it."""

    area = "bonus"

    def award_bonuses(self):
        bonus = 0
        for board in self.boards:
            bonus += self.bonus(board)
            board.bonus = bonus


class ColorCountsLines:
    """A color left on an unfinished line counts toward the color bonus as if it were on the wall."""

    area = "bonus"

    def color_bonus(self, board):
        rows = [cells + line for cells, line in zip(board.wall, board.lines, strict=True)]
        return 10 * sum(all(color in row for row in rows) for color in COLORS)


class ColumnEndsInstead:
    """The indices are swapped, so a full column ends the game and a full row does not."""

    area = "ending"

    def ends_game(self, board):
        return board.full_columns() > 0


class RowIgnoresLastCell:
    """A row ends the game once its first four cells are filled."""

    area = "ending"

    def ends_game(self, board):
        return any(all(row[:4]) for row in board.wall)


class OnlyTopRowEnds:
    """The check returns after the top row, so no other full row ends the game."""

    area = "ending"

    def ends_game(self, board):
        return all(board.wall[0])


class EndsDuringTiling:
    """The game ends as soon as a seat is scored with a full row; later seats lose their last round."""

    area = "ending"

    def boards_to_score(self):
        for board in self.boards:
            yield board
            if self.ends_game(board):
                return


class RowsOutrankScore:
    """Most full rows wins, and the score only breaks ties."""

    area = "winner"

    def rank(self, board):
        return (board.full_rows(), board.total())


class TieGoesToColumns:
    """Equal scores are decided by full columns instead of rows."""

    area = "winner"
    rare = True

    def rank(self, board):
        return (board.total(), board.full_columns())


class WinNeverShared:
    """Of players equal in score and full rows, the latest seat wins alone."""

    area = "winner"
    rare = True

    def winners(self):
        return super().winners()[-1:]


class BestNeverUpdated:
    """Each seat is compared with the first instead of the best so far, so the last to beat the first wins."""

    area = "winner"

    def winners(self):
        best = self.rank(self.boards[0])
        winners = [0]
        for seat in range(1, self.players):
            rank = self.rank(self.boards[seat])
            if rank > best:
                winners = [seat]
            elif rank == best and winners[0] == 0:
                winners.append(seat)
        return winners


BUGS = [
    FreshBagEveryRound,
    WallTileAlsoDiscarded,
    RefillOverwritesBag,
    RefillNotShuffled,
    OpenerRotates,
    TurnsCarryOn,
    OpenerSetOnce,
    MarkerSoughtInFirstSlot,
    LinesMixColors,
    RoomIgnoresHeldTiles,
    MarkerTakerMovesAgain,
    RemovesWhileIterating,
    CrossingCountedOnce,
    ScoredAfterAllPlaced,
    ScanStopsBeforeEdge,
    UnfinishedLinesCleared,
    FloorChargedFirst,
    MarkerCostsOneAside,
    SlotsCountFromOne,
    OverfullFloorIsFree,
    BonusesAddedTwice,
    OneColumnAtMost,
    BonusNotResetBetweenSeats,
    ColorCountsLines,
    ColumnEndsInstead,
    RowIgnoresLastCell,
    OnlyTopRowEnds,
    EndsDuringTiling,
    RowsOutrankScore,
    TieGoesToColumns,
    WinNeverShared,
    BestNeverUpdated,
]
