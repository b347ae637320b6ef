"""Walk through many records, with every check.

Only keys that are checked, or listed as harmless, pass: a key that the format gains is doubted until it is listed.
A function that reads returns the place after what it read, or DOUBT.
"""

from __future__ import annotations

from azul_records.games.classic.engine.jit import entry, helper, subroutine, wide
from azul_records.games.classic.engine.kernel import line_count
from azul_records.games.classic.engine.layout import BOARDS, PLAYER, SCORES, SEATS, TABLE, Array
from azul_records.games.classic.engine.replay import fields
from azul_records.games.classic.engine.replay.dealing import emit_deal, read_deal, read_supply
from azul_records.games.classic.engine.replay.drafting import read_move
from azul_records.games.classic.engine.replay.emitting import BRANCHES_AT, GAMES_AT, PLAYERS_AT, emit
from azul_records.games.classic.engine.replay.fields import BAG, CLAIMED, DOUBT, GAME, HOLDER, LID, OVER, ROUND, WINNERS
from azul_records.games.classic.engine.replay.packed import is_null, key_of, read_int, read_key, read_size, skip
from azul_records.games.classic.engine.replay.scoring import bonuses, end_bonus, find_winners, full_rows, score_round
from azul_records.games.classic.engine.replay.side_lines import are_side_lines_legal
from azul_records.games.classic.engine.replay.specials import deal_specials
from azul_records.games.classic.engine.replay.start import read_start
from azul_records.games.classic.events import FIELDS, UNKNOWN, Events

_EVENT_KINDS = len(FIELDS)
_PLAYERS, _START, _ROUNDS, _RESULT = map(key_of, ("players", "start", "rounds", "result"))
_FIRST, _FACTORIES, _SPECIAL, _BAG, _LID = map(key_of, ("first", "factories", "special", "bag", "lid"))
_MOVES, _COLUMNS, _SCORES, _COMMENT = map(key_of, ("moves", "columns", "scores", "comment"))
_ENDING, _BONUSES, _WINNERS = map(key_of, ("ending", "bonuses", "winners"))
_COMPLETE, _STALLED = map(key_of, ("complete", "stalled"))
# The caller has read the rules.
_HARMLESS = tuple(map(key_of, ("$schema", "format", "id", "date", "event", "source", "comment", "meta", "rules")))
_NO_SEAT = 4  # as a bit among the winners


@subroutine
def _read_points(data: Array, at: int, game: Array, with_score: int, with_bonus: int, counter: int) -> int:
    """Check a claim by seat: of the running scores, the bonuses, or their sum. A `counter` is a field, or 0."""
    size, at = read_size(data, at)
    if size != game[SEATS]:
        return DOUBT
    for seat in range(size):
        is_claimed = not is_null(data, at)
        claim, at = read_int(data, at)
        points = game[SCORES + seat] if with_score else 0
        if with_bonus:
            points += end_bonus(game, seat)
        if is_claimed and claim != points:
            return DOUBT
        if is_claimed and counter:
            game[counter] += 1
    return at


@helper
def _read_first(data: Array, at: int, game: Array) -> int:
    first, at = read_int(data, at)
    if game[TABLE]:  # the start is within this round
        return at if first == game[fields.OPENER] + 1 else DOUBT
    is_free = game[ROUND] == 1 or (game[HOLDER] == 0 and game[fields.OPENER_RULE] == fields.BY_MARKER)
    if not 1 <= first <= game[SEATS] or not (is_free or first == game[PLAYER] + 1):
        return DOUBT
    game[PLAYER] = first - 1
    return at


@helper
def _read_moves(data: Array, at: int, game: Array, branches: Array, events: Events, counts: Array) -> int:
    moves, at = read_size(data, at)
    for number in range(1, moves + 1):
        at = read_move(data, at, number, game, branches, events, counts)
        if at == DOUBT:
            return DOUBT
    game[fields.MOVES_CHECKED] += moves
    return at


@helper
def _cover_early_bonus(game: Array) -> None:
    for seat in range(game[SEATS]):
        _, for_columns, for_colors = bonuses(game, seat)
        if for_columns or for_colors:
            game[fields.COVERAGE] |= fields.EARLY_BONUS


@helper
def _open_draft(data: Array, special_at: int, game: Array, events: Events, counts: Array) -> bool:
    """Returns whether the special factories are legal. `special_at` is their place, or 0 where there are none."""
    if game[fields.HAS_SPECIALS] and not (special_at and deal_specials(data, special_at, game)):
        return False
    game[fields.OPENER] = game[PLAYER]
    game[HOLDER] = 0
    if game[ROUND] == game[fields.FIRST_ROUND]:
        game[fields.FIRST_OPENER] = game[PLAYER] + 1
    if game[ROUND] > 1:
        _cover_early_bonus(game)
    if len(events.games):
        emit_deal(game, events, counts)
    return True


@helper
def _read_round(data: Array, at: int, game: Array, branches: Array, events: Events, counts: Array) -> int:
    is_dealt = game[TABLE] != 0  # already, in the start
    if not is_dealt:
        game[ROUND] += 1
    special_at = 0
    columns_at = 0
    scores_at = 0
    keys, at = read_size(data, at)
    for _ in range(keys):
        key, at = read_key(data, at)
        if key == _FIRST:
            at = _read_first(data, at, game)
        elif key == _FACTORIES and not is_dealt:
            at = read_deal(data, at, game)
        elif key == _SPECIAL and game[fields.HAS_SPECIALS] and not is_dealt:
            special_at = at  # the claims of bag and lid are of the deal before its effects
            at = skip(data, at)
        elif key in (_BAG, _LID) and not is_dealt and not game[fields.IS_POOLED]:
            at = read_supply(data, at, game[BAG] if key == _BAG else game[LID])
        elif key == _MOVES and game[TABLE]:
            if not is_dealt and not _open_draft(data, special_at, game, events, counts):
                return DOUBT
            at = _read_moves(data, at, game, branches, events, counts)
        elif key in (_COLUMNS, _SCORES, _COMMENT):
            columns_at = at if key == _COLUMNS else columns_at
            scores_at = at if key == _SCORES else scores_at
            at = skip(data, at)
        else:
            return DOUBT
        if at == DOUBT:
            return DOUBT
    if game[TABLE]:
        return DOUBT if columns_at or scores_at else at
    if not score_round(data, columns_at, game, events, counts):
        return DOUBT
    with_bonus = game[OVER] & game[fields.LAST_SCORES_HAVE_BONUSES]
    if scores_at and _read_points(data, scores_at, game, wide(1), with_bonus, wide(fields.ROUND_SCORES)) == DOUBT:
        return DOUBT
    return at


@helper
def _read_rounds(data: Array, at: int, game: Array, branches: Array, events: Events, counts: Array) -> int:
    rounds, at = read_size(data, at)
    for index in range(rounds):
        if game[OVER] or (game[TABLE] and index > 0):
            return DOUBT
        at = _read_round(data, at, game, branches, events, counts)
        if at == DOUBT:
            return DOUBT
    if game[OVER]:
        find_winners(game)
    elif game[BAG] + game[LID] == 0:  # stalled, or about to be
        return DOUBT
    return at


@helper
def _read_winners(data: Array, at: int, game: Array) -> int:
    size, at = read_size(data, at)
    claimed = 0
    for _ in range(size):
        seat, at = read_int(data, at)
        claimed |= 1 << (seat - 1 if 1 <= seat <= game[SEATS] else _NO_SEAT)
    if claimed >> _NO_SEAT or (game[OVER] and claimed != game[WINNERS]):
        return DOUBT
    game[WINNERS] = claimed
    game[fields.WINNER_CLAIMS] = game[OVER]
    game[CLAIMED] |= fields.HAS_WINNERS
    return at


@helper
def _read_result(data: Array, at: int, game: Array) -> int:
    keys, at = read_size(data, at)
    ending = _COMPLETE
    for _ in range(keys):
        key, at = read_key(data, at)
        if key == _ENDING:
            ending, at = read_key(data, at)
        elif key == _WINNERS:
            at = _read_winners(data, at, game)
        elif key == _SCORES and game[OVER]:
            at = _read_points(data, at, game, wide(1), wide(1), wide(fields.FINAL_SCORES))
            game[CLAIMED] |= fields.HAS_SCORES
        elif key == _BONUSES and game[OVER]:
            at = _read_points(data, at, game, wide(0), wide(1), wide(0))
        else:
            return DOUBT
        if at == DOUBT:
            return DOUBT
    is_as_played = ending != _STALLED and (ending == _COMPLETE) == (game[OVER] != 0)
    return at if is_as_played else DOUBT


@helper
def _read_record(data: Array, at: int, game: Array, branches: Array, events: Events, counts: Array) -> int:
    keys, at = read_size(data, at)
    for _ in range(keys):
        key, at = read_key(data, at)
        if key == _ROUNDS:
            at = _read_rounds(data, at, game, branches, events, counts)
        elif key == _RESULT:
            at = _read_result(data, at, game)
        elif key == _PLAYERS:
            game[SEATS] = read_size(data, at)[0]
            at = skip(data, at)
        elif key == _START:
            at = read_start(data, at, game)
        elif key in _HARMLESS:
            at = skip(data, at)
        else:
            return DOUBT
        if at == DOUBT:
            return DOUBT
    if game[fields.IS_POOLED] and len(events.positions):  # these would show a lid
        return DOUBT
    if counts[BRANCHES_AT] and not are_side_lines_legal(data, branches, events, counts):
        return DOUBT
    return at


@helper
def _accept(game: Array, events: Events, counts: Array) -> None:
    game[fields.STATUS] = fields.VALID if game[OVER] else fields.UNFINISHED
    for seat in range(game[SEATS]):
        paid = (wide(0), wide(0), wide(0))
        if game[OVER]:
            paid = bonuses(game, seat)
        game[SCORES + seat] += paid[0] + paid[1] + paid[2]
        stranded = 0
        for line in range(5):
            stranded += line_count(game[BOARDS + seat], line)
        start_score = game[fields.START_SCORES + seat]
        totals = (game[GAME], seat + 1, game[SCORES + seat], full_rows(game, seat), *paid, stranded, start_score)
        emit(events.players, counts, PLAYERS_AT, totals)
    rounds = game[ROUND] - game[fields.FIRST_ROUND] + 1
    counted = (game[GAME], game[OVER], game[SEATS], rounds, game[fields.SCORED], game[fields.MOVES_CHECKED])
    facts = (game[fields.FIRST_OPENER] or UNKNOWN, game[WINNERS], game[fields.REVIEWED], game[fields.FIRST_ROUND])
    emit(events.games, counts, GAMES_AT, counted + facts)


@entry
def replay_games(data: Array, rows: Array, branches: Array, events: Events, counts: Array) -> None:
    """`data` is an array of records and nulls.

    `rows` start as zeros but for their rules, one a record. `counts[0]` ends as the events' sizes.
    `branches` is room for the rows from which one game's side lines start.
    """
    at = read_size(data, 0)[1]
    for index in range(len(rows)):
        game = rows[index]
        game[GAME] = index
        game[BAG] = game[fields.TILES]
        game[fields.FIRST_ROUND] = 1
        counts[1, BRANCHES_AT] = 0
        for which in range(_EVENT_KINDS):
            counts[1, which] = counts[0, which]
        end = DOUBT if is_null(data, at) else _read_record(data, at, game, branches, events, counts[1])
        if end != DOUBT:
            _accept(game, events, counts[1])
            for which in range(_EVENT_KINDS):
                counts[0, which] = counts[1, which]
        at = skip(data, at) if end == DOUBT else end
