"""The third set of bugs: mixins for `Engine`, four in each area."""

from .engine import COLORS, SLOT_COSTS


class LidJoinsShortBag:
    """A bag too short for the deal is shuffled with the lid first, so its last tiles may stay undealt."""

    area = "supply"

    def fill_factories(self):
        if len(self.bag) < 4 * (2 * self.players + 1):
            self.refill()
        super().fill_factories()


class LidNotEmptied:
    """The lid is copied into the bag but not emptied, so its tiles come back again at the next refill."""

    area = "supply"

    def refill(self):
        self.bag.extend(self.lid)
        self.deal_random.shuffle(self.bag)


class LineSparesVanish:
    """The spare tiles of a full line leave the game instead of going to the lid."""

    area = "supply"

    def discard_line(self, tiles):
        pass


class RefillOnlyBetweenDeals:
    """The bag is checked only before a deal, so a deal that empties it stays short."""

    area = "supply"

    def fill_factories(self):
        if not self.bag:
            self.refill()
        super().fill_factories()

    def fill_factory(self):
        count = min(4, len(self.bag))
        return [self.draw() for _ in range(count)]


class LastMoverOpens:
    """The turn is not passed on after the round's last move, and that seat opens the next round."""

    area = "opener"

    def next_opener(self):
        return self.turns[-1][0]


class HolderFlagsNeverCleared:
    """A seat's marker flag is never cleared, so the earliest seat that has ever held the marker opens."""

    area = "opener"

    past_holders = frozenset()

    def next_opener(self):
        if self.marker_holder is not None:
            self.past_holders = self.past_holders | {self.marker_holder}
        return min(self.past_holders, default=self.opener)


class TurnIndexUsedAsSeat:
    """The holder's place in this round's turn order is taken for their seat."""

    area = "opener"

    def next_opener(self):
        if self.marker_holder is None:
            return self.opener
        return (self.marker_holder - self.opener) % self.players


class OpenerOneRoundStale:
    """The opener is read before it is updated, so the marker's holder opens the round after next."""

    area = "opener"

    waiting_opener = 0

    def next_opener(self):
        opener = self.waiting_opener
        self.waiting_opener = super().next_opener()
        return opener


class RoundEndsWithFactories:
    """The draft stops once the factories are empty, and what is left in the center goes to the lid."""

    area = "draft"

    def take(self, source, color):
        taken = super().take(source, color)
        if not any(self.factories):
            self.discard(self.center)
            self.center = []
        return taken


class WallCheckUnshifted:
    """The wall check looks at the color's column in the top row's pattern, whichever row the line is for."""

    area = "draft"

    def wall_allows(self, board, row, color):
        return not board.wall[row][self.column_of(0, color)]


class LineTakesOneTooMany:
    """An unfinished line takes one tile more than it has room for before any overflow."""

    area = "draft"

    def room(self, board, row):
        room = super().room(board, row)
        if room <= 0:
            return 0
        return room + 1


class LeftoversReplaceCenter:
    """The other tiles of a factory replace the center instead of joining it, and the old center goes to the lid."""

    area = "draft"

    def clear_factory(self, source):
        self.discard(self.center)
        self.center = self.factories[source]
        self.factories[source] = []


class LoneTileScoresNothing:
    """Only runs of two or more score, so a tile with no neighbor earns 0."""

    area = "wall"

    def run_points(self, across, down):
        if across == 1 and down == 1:
            return 0
        return super().run_points(across, down)


class OnlyNextNeighborsCount:
    """The scan takes one step each way instead of looping, so a run is at most three long."""

    area = "wall"

    def run_length(self, cells, index):
        before = index > 0 and bool(cells[index - 1])
        after = index < 4 and bool(cells[index + 1])
        return 1 + before + after


class WholeClusterScores:
    """A tile scores every tile connected to it, around corners too."""

    area = "wall"

    def tile_points(self, board, row, column):
        cluster = set()
        waiting = [(row, column)]
        while waiting:
            y, x = waiting.pop()
            if (y, x) in cluster or not (0 <= y < 5 and 0 <= x < 5):
                continue
            if board.wall[y][x]:
                cluster.add((y, x))
                waiting.extend([(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)])
        return len(cluster)


class ScanWrapsAround:
    """The scan to the left and upward runs into negative indices, and goes on from the far edge."""

    area = "wall"

    def run_length(self, cells, index):
        length = super().run_length(cells, index)
        if not all(cells[:index]) or all(cells):
            return length
        position = -1
        while cells[position]:
            length += 1
            position -= 1
        return length


class EveryTileCostsOne:
    """Each filled slot costs 1."""

    area = "floor"

    def slots_cost(self, filled):
        return min(filled, 7)


class OnlyLastSlotCharged:
    """The table of slot costs is read as a table of totals, so only the last filled slot is charged."""

    area = "floor"

    def slots_cost(self, filled):
        if not filled:
            return 0
        return SLOT_COSTS[:filled][-1]


class RoundNeverLosesPoints:
    """The stop at zero is applied to the round's gain instead of the score."""

    area = "floor"

    def settle(self, score, points, cost):
        return score + max(0, points - cost)


class FloorCountNeverReset:
    """The count of filled slots is not reset, so earlier rounds' tiles are charged again."""

    area = "floor"

    def __init__(self, players, seed):
        super().__init__(players, seed)
        self.filled_slots = dict.fromkeys(self.boards, 0)

    def floor_cost(self, board):
        self.filled_slots[board] += len(board.floor)
        return self.slots_cost(self.filled_slots[board])


class ColumnAndColorSwapped:
    """A full column earns 10 and a full color 7."""

    area = "bonus"

    def column_bonus(self, board):
        return 10 * board.full_columns()

    def color_bonus(self, board):
        return 7 * board.full_colors()


class BonusesNeverAdded:
    """The end bonuses are never added."""

    area = "bonus"

    def award_bonuses(self):
        pass


class ColorFollowsWrongDiagonal:
    """The color bonus looks along diagonals that shift left, while the wall's colors shift right."""

    area = "bonus"

    def color_bonus(self, board):
        bonus = 0
        for color in COLORS:
            cells = [board.wall[row][self.column_of(-row, color)] for row in range(5)]
            if all(cells):
                bonus += 10
        return bonus


class FullFlagNotResetBetweenColumns:
    """The flag for a full column is set once before the loop, so no column after an unfinished one counts."""

    area = "bonus"

    def column_bonus(self, board):
        bonus = 0
        for column in zip(*board.wall, strict=True):
            if not all(column):
                break
            bonus += 7
        return bonus


class EverySeatNeedsRow:
    """The game ends only when all players have a full row."""

    area = "ending"

    def is_over(self):
        return all(self.ends_game(board) for board in self.boards)


class NeedsTwoRows:
    """The count of full rows must exceed one instead of reach it."""

    area = "ending"

    def ends_game(self, board):
        return board.full_rows() > 1


class OnlyLastMoverChecked:
    """Only the current player's wall is checked, which is that of the round's last mover."""

    area = "ending"

    def is_over(self):
        seat = self.turns[-1][0]
        return self.ends_game(self.boards[seat])


class FourTilesEndGame:
    """A row's count of tiles is compared with its last index, so any four tiles in a row end the game."""

    area = "ending"

    def ends_game(self, board):
        return any(row.count("") <= 1 for row in board.wall)


class LowestScoreWins:
    """The players are sorted by score in ascending order, and the first is named the winner."""

    area = "winner"

    def rank(self, board):
        return (-board.total(), board.full_rows())


class TieGoesToFewestRows:
    """The sort is reversed for the score but not for the tie-break, so fewer full rows win a tie."""

    area = "winner"
    rare = True

    def rank(self, board):
        return (board.total(), -board.full_rows())


class EarlierLeadersKept:
    """The list of winners is not emptied when a better seat is found, so each leader so far shares the win."""

    area = "winner"

    def winners(self):
        best = self.rank(self.boards[0])
        winners = []
        for seat, board in enumerate(self.boards):
            if self.rank(board) >= best:
                best = self.rank(board)
                winners.append(seat)
        return winners


class TieBreakAmongAllSeats:
    """A tie for the best score is decided by full rows among all players, not only the tied ones."""

    area = "winner"
    rare = True

    def winners(self):
        totals = [board.total() for board in self.boards]
        if totals.count(max(totals)) == 1:
            return super().winners()
        rows = [board.full_rows() for board in self.boards]
        return [seat for seat, count in enumerate(rows) if count == max(rows)]


BUGS = [
    LidJoinsShortBag,
    LidNotEmptied,
    LineSparesVanish,
    RefillOnlyBetweenDeals,
    LastMoverOpens,
    HolderFlagsNeverCleared,
    TurnIndexUsedAsSeat,
    OpenerOneRoundStale,
    RoundEndsWithFactories,
    WallCheckUnshifted,
    LineTakesOneTooMany,
    LeftoversReplaceCenter,
    LoneTileScoresNothing,
    OnlyNextNeighborsCount,
    WholeClusterScores,
    ScanWrapsAround,
    EveryTileCostsOne,
    OnlyLastSlotCharged,
    RoundNeverLosesPoints,
    FloorCountNeverReset,
    ColumnAndColorSwapped,
    BonusesNeverAdded,
    ColorFollowsWrongDiagonal,
    FullFlagNotResetBetweenColumns,
    EverySeatNeedsRow,
    NeedsTwoRows,
    OnlyLastMoverChecked,
    FourTilesEndGame,
    LowestScoreWins,
    TieGoesToFewestRows,
    EarlierLeadersKept,
    TieBreakAmongAllSeats,
]
