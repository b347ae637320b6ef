"""What every game's reasons say of the result and of the cost, against the score sheets of the two lines."""

import re

from pytest import approx

_AMOUNT = re.compile(r"(.+) ([+−]\d+(?:\.\d)?)(?: \(a score stops at (\d)\))?")
RESULT = re.compile(
    r"(?P<probably>probably )?(?:loses the game, (?P<own>−?\d+) to (?P<best>−?\d+)"
    r"|(?P<tie>loses the game on the tie-break)|(?P<shares>only shares the win))|(?P<sure>passes up a sure win)"
)


def _figure(text):
    return float(text.replace("−", "-"))


def check_result(case, clause):
    said = RESULT.fullmatch(clause)
    assert said, "a new or reworded clause needs a checker"
    own = case.played.sheets[case.mover]
    best_score = max(sheet["score"] for sheet in case.played.sheets.values())
    better_share = case.better.sheets[case.mover]["win_share"] or 0
    if said["sure"]:
        assert case.review["best_win_chances"][case.mover - 1] == better_share == 1
        return
    assert case.played.ends_game
    if said["shares"]:
        assert 0 < own["win_share"] < 1
    elif said["tie"]:
        assert (own["win_share"], own["score"]) == (0, best_score)
    else:
        assert _figure(said["own"]) == own["score"] < best_score == _figure(said["best"])
    if said["probably"]:
        assert better_share > own["win_share"]
    else:
        assert case.review["win_chances"][case.mover - 1] == approx(own["win_share"], abs=0.001)


def _points(line, seat, account):
    """Returns what an account adds to a seat's score."""
    sheet = line.sheets[seat]
    if account == "floor_penalty":
        return sheet["floor_forgiven"] - sheet["floor_penalty"]
    if account == "track_cost" and not line.ends_game:
        last = line.positions[-1]
        return -last.rules.track[last.boards[seat - 1].steps]
    points = sheet[account] or 0
    return -points if account.endswith("_cost") else points


def _for_mover(case, seat, accounts):
    """Returns what the line played does to the mover's margin, by these accounts of a seat."""
    more = sum(_points(case.played, seat, account) - _points(case.better, seat, account) for account in accounts)
    return more if seat == case.mover else -more


def _best_rival(case, line):
    return max(sheet["score"] for seat, sheet in line.sheets.items() if seat != case.mover)


def _by_best_rival(case):
    return _best_rival(case, case.better) - _best_rival(case, case.played)


def _differences(case, seat, accounts):
    differences = {(seat, account): _for_mover(case, seat, [account]) for account in accounts}
    return {key: points for key, points in differences.items() if points}


def check_parts(case, names):
    """The parts are all that differs on the sheets of the mover and of one rival, and what is left for later."""
    parts = {(part["seat"], part["account"]): part["points"] for part in case.review.get("parts", [])}
    assert sum(parts.values()) == approx(-case.review["points_lost"])
    parts.pop((None, "later"), None)
    accounts = [account for named in names.values() for account in named]
    own = _differences(case, case.mover, accounts)
    ways = [own | _differences(case, seat, accounts) for seat in case.played.sheets if seat != case.mover]
    if case.played.ends_game and case.better.ends_game:
        by_rivals = _by_best_rival(case)
        ways.append((own | {(None, "rivals"): by_rivals}) if by_rivals else own)
        assert sum(parts.values()) == sum(own.values()) + by_rivals
    assert parts in ways


def _lowest_score(line, seat):
    sheet = line.sheets[seat]
    bonuses = sum(sheet[column] or 0 for column in sheet if re.fullmatch(r"\w+_bonus|goal_forgiven", column))
    return min(sheet["score"], sheet["score"] - bonuses, *(each.scores[seat - 1] for each in line.positions))


def _check_stop(case, seat, name, least):
    lines = (case.played, case.better)
    if case.position.game == "classic":
        is_stopped = name == "floor" and any(line.sheets[seat]["floor_forgiven"] for line in lines)
        assert least == ("0" if is_stopped else None)
    elif least:
        assert int(least) == {"pavilion": 1, "duel": 0, "garden": 0}[case.position.game]
        assert min(_lowest_score(line, seat) for line in lines) <= int(least)


def check_sum(case, amounts, names):
    """`amounts` are such as "your floor −4". `names` has the accounts that each name stands for."""
    later = sum(part["points"] for part in case.review.get("parts", []) if part["account"] == "later")
    both_end = case.played.ends_game and case.better.ends_game
    figures = {}
    for amount in amounts:
        label, figure, least = _AMOUNT.fullmatch(amount).groups()
        assert label not in figures
        points = figures[label] = _figure(figure)
        assert points
        if label == "the rest":
            assert amount == amounts[-1]
        elif label in ("later rounds", "other replies"):
            assert points == later
            assert both_end == (label == "other replies")
        elif label == "the best rival's score":
            assert both_end and points == _by_best_rival(case)
        else:
            rival, name = re.fullmatch(r"(?:your|\{(\d)\}'s) (.+)", label).groups()
            seat = int(rival or case.mover)
            assert bool(rival) == (seat != case.mover)
            assert points == _for_mover(case, seat, names[name])
            _check_stop(case, seat, name, least)
    assert sum(figures.values()) == approx(-case.review["points_lost"])
