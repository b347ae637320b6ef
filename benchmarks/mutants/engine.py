"""A small Azul engine whose rules are separate methods, so that a mixin can get one of them wrong.

Seats, rows and columns count from 0 here, and from 1 in the records. Each method under an area's heading is overridden
only by bugs of that area, which is what lets bugs of different areas be combined.

A bug is a mixin with an `area`. It may also set `rare = True`, if `play_games` has to look for games in which it shows,
or `legal = True`, if it only skews the luck of the deal.
"""

import random
from collections.abc import Iterable, Sequence

AREAS = ("supply", "opener", "draft", "wall", "floor", "bonus", "ending", "winner")
COLORS = "BYRKW"
MARKER = "M"
CENTER = -1
FLOOR = -1
SLOT_COSTS = (1, 1, 2, 2, 2, 3, 3)
MAX_ROUNDS = 15
GAMES_PER_RARE_GAME = 12
TRIES_PER_RARE_GAME = 400

Move = tuple[int, str, int]  # source, color, target


class Board:
    """One player's pattern lines, wall, floor and score."""

    def __init__(self) -> None:
        self.lines: list[list[str]] = [[] for _ in range(5)]
        self.wall = [[""] * 5 for _ in range(5)]
        # May outgrow its seven slots: nothing reads the lid during a round, so the excess can wait here.
        self.floor: list[str] = []
        self.score = 0
        self.bonus = 0

    def total(self) -> int:
        return self.score + self.bonus

    def full_rows(self) -> int:
        return sum(all(row) for row in self.wall)

    def full_columns(self) -> int:
        return sum(all(column) for column in zip(*self.wall, strict=True))

    def full_colors(self) -> int:
        return sum(all(color in row for row in self.wall) for color in COLORS)


class Engine:
    """One game by the correct rules."""

    def __init__(self, players: int, seed: int) -> None:
        self.players = players
        self.deal_random = random.Random(f"deal {seed}")
        self.bot = Bot(self, seed)
        self.boards = [Board() for _ in range(players)]
        self.bag = list(COLORS * 20)
        self.deal_random.shuffle(self.bag)
        self.lid: list[str] = []
        self.factories: list[list[str]] = []
        self.center: list[str] = []
        self.round = 0
        self.opener = 0
        self.marker_holder: int | None = None
        self.marker_slot: int | None = None
        self.turns: list[tuple[int, Move]] = []  # this round's, each with its seat

    # Supply

    def fill_factories(self) -> None:
        self.factories = [self.fill_factory() for _ in range(2 * self.players + 1)]

    def fill_factory(self) -> list[str]:
        tiles = []
        for _ in range(4):
            if not self.bag:
                self.refill()
            if self.bag:
                tiles.append(self.draw())
        return tiles

    def draw(self) -> str:
        return self.bag.pop()

    def refill(self) -> None:
        self.bag.extend(self.lid)
        self.lid = []
        self.deal_random.shuffle(self.bag)

    def discard(self, tiles: list[str]) -> None:
        self.lid.extend(tiles)

    def discard_line(self, tiles: list[str]) -> None:
        """Discard a full line, whose first tile has gone to the wall."""
        self.discard(tiles[1:])

    def discard_floor(self, tiles: list[str]) -> None:
        self.discard(tiles)

    # Opener

    def next_opener(self) -> int:
        if self.marker_holder is None:
            return self.opener
        return self.marker_holder

    # Draft

    def legal_moves(self, board: Board) -> list[Move]:
        targets = {}
        for color in COLORS:
            targets[color] = [row for row in range(5) if self.accepts(board, row, color)]
            targets[color].append(FLOOR)
        moves = []
        for source in range(CENTER, len(self.factories)):
            for color in dict.fromkeys(self.pile(source)):
                moves.extend((source, color, target) for target in targets[color])
        return moves

    def accepts(self, board: Board, row: int, color: str) -> bool:
        return self.room(board, row) > 0 and self.line_allows(board, row, color) and self.wall_allows(board, row, color)

    def line_allows(self, board: Board, row: int, color: str) -> bool:
        line = board.lines[row]
        return not line or line[0] == color

    def wall_allows(self, board: Board, row: int, color: str) -> bool:
        return color not in board.wall[row]

    def room(self, board: Board, row: int) -> int:
        return row + 1 - len(board.lines[row])

    def take(self, source: int, color: str) -> list[str]:
        taken = self.pick(self.pile(source), color)
        if source != CENTER:
            self.clear_factory(source)
        return taken

    def pick(self, pile: list[str], color: str) -> list[str]:
        taken = [tile for tile in pile if tile == color]
        pile[:] = [tile for tile in pile if tile != color]
        return taken

    def clear_factory(self, source: int) -> None:
        self.center.extend(self.factories[source])
        self.factories[source] = []

    def place(self, board: Board, target: int, tiles: list[str]) -> None:
        if target == FLOOR:
            board.floor.extend(tiles)
            return
        room = self.room(board, target)
        board.lines[target].extend(tiles[:room])
        self.overflow(board, tiles[room:])

    def overflow(self, board: Board, tiles: list[str]) -> None:
        board.floor.extend(tiles)

    def next_seat(self, seat: int) -> int:
        return (seat + 1) % self.players

    # Wall

    def tile_wall(self, board: Board) -> int:
        points = 0
        for row in self.full_lines(board):
            column = self.move_to_wall(board, row)
            points += self.tile_points(board, row, column)
        return points

    def full_lines(self, board: Board) -> list[int]:
        return [row for row in range(5) if len(board.lines[row]) > row]

    def column_of(self, row: int, color: str) -> int:
        return (COLORS.index(color) + row) % 5

    def move_to_wall(self, board: Board, row: int) -> int:
        line = board.lines[row]
        column = self.column_of(row, line[0])
        if board.wall[row][column]:
            # Only a draft bug gets here; losing the covered tile would make it a supply bug too.
            self.discard([board.wall[row][column]])
        board.wall[row][column] = line[0]
        self.discard_line(line)
        board.lines[row] = []
        return column

    def tile_points(self, board: Board, row: int, column: int) -> int:
        across = self.run_length(board.wall[row], column)
        down = self.run_length([cells[column] for cells in board.wall], row)
        return self.run_points(across, down)

    def run_length(self, cells: list[str], index: int) -> int:
        start = index
        while start > 0 and cells[start - 1]:
            start -= 1
        end = index
        while end < 4 and cells[end + 1]:
            end += 1
        return end - start + 1

    def run_points(self, across: int, down: int) -> int:
        if across > 1 and down > 1:
            return across + down
        return max(across, down)

    # Floor

    def floor_cost(self, board: Board) -> int:
        return self.slots_cost(len(board.floor))

    def slots_cost(self, filled: int) -> int:
        return sum(SLOT_COSTS[:filled])

    def settle(self, score: int, points: int, cost: int) -> int:
        return max(0, score + points - cost)

    # Bonus

    def award_bonuses(self) -> None:
        for board in self.boards:
            board.bonus = self.bonus(board)

    def bonus(self, board: Board) -> int:
        return self.row_bonus(board) + self.column_bonus(board) + self.color_bonus(board)

    def row_bonus(self, board: Board) -> int:
        return 2 * board.full_rows()

    def column_bonus(self, board: Board) -> int:
        return 7 * board.full_columns()

    def color_bonus(self, board: Board) -> int:
        return 10 * board.full_colors()

    # Ending

    def boards_to_score(self) -> Iterable[Board]:
        return self.boards

    def is_over(self) -> bool:
        return any(self.ends_game(board) for board in self.boards)

    def ends_game(self, board: Board) -> bool:
        return board.full_rows() > 0

    # Winner

    def winners(self) -> list[int]:
        ranks = [self.rank(board) for board in self.boards]
        return [seat for seat, rank in enumerate(ranks) if rank == max(ranks)]

    def rank(self, board: Board) -> tuple[int, ...]:
        return (board.total(), board.full_rows())

    # The course of a game, which no bug changes

    def pile(self, source: int) -> list[str]:
        if source == CENTER:
            return self.center
        return self.factories[source]

    def draft(self) -> None:
        self.marker_holder = None
        self.marker_slot = None
        self.turns = []
        seat = self.opener
        while self.center or any(self.factories):
            board = self.boards[seat]
            move = self.bot.choose(board)
            source, color, target = move
            if source == CENTER and self.marker_holder is None:
                self.marker_holder = seat
                self.marker_slot = len(board.floor)
                board.floor.append(MARKER)
            self.place(board, target, self.take(source, color))
            self.turns.append((seat, move))
            seat = self.next_seat(seat)

    def score_round(self) -> None:
        for board in self.boards_to_score():
            points = self.tile_wall(board)
            board.score = self.settle(board.score, points, self.floor_cost(board))
            self.discard_floor([tile for tile in board.floor if tile != MARKER])
            board.floor = []

    def play(self) -> dict:
        """Play the game, and return its record."""
        rounds = []
        result = {"ending": "abandoned"}
        while self.round < MAX_ROUNDS:
            self.round += 1
            self.fill_factories()
            if not any(self.factories):
                break
            entry = {"first": self.opener + 1, "factories": ["".join(tiles) for tiles in self.factories]}
            self.draft()
            self.score_round()
            entry["moves"] = [write_move(move) for _, move in self.turns]
            entry["scores"] = [board.score for board in self.boards]
            rounds.append(entry)
            if self.is_over():
                self.award_bonuses()
                totals = [board.total() for board in self.boards]
                result = {"scores": totals, "winners": [seat + 1 for seat in self.winners()]}
                break
            self.opener = self.next_opener()
        names = [f"Player {seat + 1}" for seat in range(self.players)]
        return {"format": "azul-record/1", "players": names, "rounds": rounds, "result": result}


class Bot:
    """A greedy player for all seats. It trusts the engine's legal moves, and so walks into its bugs."""

    def __init__(self, engine: Engine, seed: int) -> None:
        self.engine = engine
        self.random = random.Random(f"bot {seed}")
        # Left to itself, the bot ends nearly every game in round 5.
        self.planned_rounds = self.random.choice((5, 5, 6, 6, 7))

    def choose(self, board: Board) -> Move:
        moves = self.engine.legal_moves(board)
        if self.random.random() < 0.03:
            return self.random.choice(moves)
        if self.random.random() < 0.01:
            # Sound play hardly ever reaches the last slots of the floor.
            source, color, _ = max(moves, key=self.size)
            return (source, color, FLOOR)
        worths = {}
        for _, color, target in moves:
            if target != FLOOR and (target, color) not in worths:
                worths[target, color] = self.worth(board, target, color)
        return max(moves, key=lambda move: self.value(board, move, worths))

    def size(self, move: Move) -> int:
        return self.engine.pile(move[0]).count(move[1])

    def worth(self, board: Board, row: int, color: str) -> float:
        """Guess what a tile in this cell is good for, bonuses included."""
        column = self.engine.column_of(row, color)
        in_row = 5 - board.wall[row].count("")
        if in_row == 4 and self.engine.round < self.planned_rounds:
            return -4
        in_column = 0
        in_color = 0
        for cells, line in zip(board.wall, board.lines, strict=True):
            in_column += bool(cells[column])
            in_color += color in cells or color in line
        return 2 + 0.3 * in_row + 1.2 * in_column + 0.15 * in_color**2

    def value(self, board: Board, move: Move, worths: dict[tuple[int, str], float]) -> float:
        _, color, target = move
        size = self.size(move)
        noise = self.random.random()
        if target == FLOOR:
            return noise - 1.5 * size
        held = len(board.lines[target])
        room = max(0, target + 1 - held)
        placed = min(size, room)
        share = placed / (target + 1)
        if placed == room:
            share = 1
        elif not held:
            # A line that is only begun may block its row for rounds.
            share -= 0.25
        return noise + share * worths[target, color] + 0.7 * placed - 1.5 * (size - placed)


def write_move(move: Move) -> str:
    source, color, target = move
    source_text = "C" if source == CENTER else str(source + 1)
    target_text = "F" if target == FLOOR else str(target + 1)
    return source_text + color + target_text


def mix(bugs: Sequence[type]) -> type[Engine]:
    return type("Mutant", (*bugs, Engine), {})


def find_showing(bugs: Sequence[type], bug: type, count: int, seeds: random.Random) -> list[dict]:
    """Find up to `count` games whose records would be different without this one bug."""
    mutant = mix(bugs)
    cured = mix([other for other in bugs if other is not bug])
    found = []
    for _ in range(count * TRIES_PER_RARE_GAME):
        players = seeds.randint(2, 4)
        seed = seeds.getrandbits(64)
        engine = mutant(players, seed)
        record = engine.play()
        if bug.area == "winner":
            # Ties are scarce, and naming the winners changes no move, so a second game is not worth its time.
            referee = cured(players, seed)
            referee.boards = engine.boards
            shows = "winners" in record["result"] and engine.winners() != referee.winners()
        else:
            shows = record != cured(players, seed).play()
        if shows:
            found.append(record)
        if len(found) == count:
            break
    return found


def play_games(bugs: Sequence[type], count: int, seed: int) -> list[dict]:
    """Return the records of `count` games played with these bugs. One in twelve is picked to show each rare bug."""
    seeds = random.Random(seed)
    records = []
    for bug in bugs:
        if getattr(bug, "rare", False):
            records.extend(find_showing(bugs, bug, max(1, count // GAMES_PER_RARE_GAME), seeds))
    mutant = mix(bugs)
    while len(records) < count:
        players = 2 + len(records) % 3
        records.append(mutant(players, seeds.getrandbits(64)).play())
    # A game's place in the list must not give away that it was picked.
    seeds.shuffle(records)
    return records[:count]
