"""The questions about how games are won, each answered from one group's figures."""

from __future__ import annotations

from collections.abc import Iterable

from azul_records.charts import drawing
from azul_records.reporting.sections import (
    Section,
    association,
    extreme,
    fine,
    points,
    said,
    share,
    signed,
    table,
    too_few_alike,
)
from azul_records.stats import labels, measures
from azul_records.stats.estimates import FEWEST_GAMES, UNKNOWN, Estimate
from azul_records.stats.summary import Group
from azul_records.words import counted

WITHIN = (
    "Compared within pairings, so that a stronger player's habits are not taken for causes. It is still an association."
)
PLAIN = "The chart and the table are plain counts."


def _figures(group: Group, *names: str) -> dict[str, Estimate]:
    return {name: group.one(name) for name in names}


def _named(prefix: str, names: Iterable[str], series: list[Estimate]) -> dict[str, Estimate]:
    return {f"{prefix}-{name.replace(' ', '-')}": estimate for name, estimate in zip(names, series, strict=False)}


def point_sources(group: Group) -> Section:
    winners, others = group.series("winner-sources"), group.series("other-sources")
    answer = (
        f"The winner scores {said(group.one('winning-score'), points, 'points')}: "
        f"{points(winners[0].value)} on the wall "
        f"and {points(sum(bonus.value for bonus in winners[1:4]))} in bonuses, "
        f"less {points(-winners[4].value)} on the floor."
    )
    numbers = table("Source", measures.SOURCES, {"Winners": (winners, points), "Others": (others, points)})
    note = "The floor is net of what the stop at zero spared."
    return Section(
        "Where do points come from?",
        answer,
        drawing.point_sources,
        group,
        [numbers],
        _figures(group, "score", "winning-score", "rounds"),
        note=note,
    )


def winning_margin(group: Group) -> Section:
    parts, total = group.series("margin-sources"), group.one("winning-margin")
    source, most = extreme(measures.SOURCES, parts)
    answer = (
        f"The winner beats the runner-up by {said(total, points, 'points')}. "
        f"The largest part is the {source}: {said(most, signed, 'points')}."
    )
    numbers = table("Source", [*measures.SOURCES, "margin"], {"Winner less runner-up": ([*parts, total], signed)})
    findings = {"winning-margin": total, **_named("margin", measures.SOURCES, parts)}
    return Section(
        "Where does the winning margin come from?", answer, drawing.winning_margin, group, [numbers], findings, answer
    )


def lead_safety(group: Group) -> Section:
    rates, by_lead, sizes = (
        group.series("leader-win-rate"),
        group.series("leader-win-rate-by-lead"),
        measures.LEAD_NAMES,
    )
    known = [(number, rates[number - 1]) for number in (2, 4) if rates[number - 1].is_known]
    answer = " ".join(f"The leader after round {number} wins {said(rate, share)}." for number, rate in known)
    columns = {
        "Any lead": (rates, share),
        **{f"By {size}": (by_lead[index :: len(sizes)], share) for index, size in enumerate(sizes)},
    }
    numbers = table("After round", "1234", {**columns})
    findings = _named("leader-win-rate-round", "1234", rates)
    note = (
        "A leader is often simply the stronger player, so this forecasts results; it does not say what a lead causes."
    )
    answer = answer or "Nobody led alone after round 2 or 4."
    return Section("How safe is a lead?", answer, drawing.lead_safety, group, [numbers], findings, answer, note)


def bonus_flips(group: Group) -> Section:
    flips, by_gap = group.one("bonus-flip-rate"), group.series("bonus-flip-rate-by-gap")
    headline = f"Bonuses take the win from the leader in {said(flips, share, 'of games')}."
    close = f" With a lead of 1 or 2 points before them it is {said(by_gap[0], share)}." * by_gap[0].has_interval
    numbers = table("Lead before bonuses", measures.GAP_NAMES, {"Leader does not win": (by_gap, share)})
    return Section(
        "How often do bonuses change the winner?",
        headline + close,
        drawing.bonus_flips,
        group,
        [numbers],
        {"bonus-flip-rate": flips},
        headline,
    )


def floor_losses(group: Group) -> Section:
    cost, shares, rounds = group.one("floor-cost"), group.series("floor-shares"), labels.round_names(group)
    headline = f"The floor costs a player {said(cost, points, 'points a game')}."
    if shares[0].is_known:
        headline += (
            f" Of that, {share(shares[0].value)} is forced, "
            f"{share(shares[1].value)} chosen and {share(shares[2].value)} the marker."
        )
    spared = group.one("floor-forgiven").value
    answer = headline + f" The stop at zero spares {points(spared)} of those points." * (spared >= 0.05)
    if group.games > 1:
        answer += " " + association(group.one("floor-point-margin"), group, "each point lost there", "points of margin")
    causes = {
        cause.capitalize(): (group.series(f"floor-{cause}-by-round"), fine) for cause in ("forced", "chosen", "marker")
    }
    tables = [table("Round", rounds, {"All": (group.series("floor-by-round"), fine), **causes})]
    tables.append(table("Cause", ("forced", "chosen", "marker"), {"Share of the cost": (shares, share)}))
    findings = _figures(group, "floor-cost", "floor-forgiven", "floor-point-margin") | _named(
        "floor-share", ("forced", "chosen", "marker"), shares
    )
    note = (
        "Forced: every legal move dropped as many tiles. Chosen: the rest, which is often a fair price for a good take."
    )
    return Section(
        "What does the floor cost, and why?", answer, drawing.floor_losses, group, tables, findings, headline, note
    )


def floor_timing(group: Group) -> Section:
    late = group.one("floor-last-turn-share")
    answer = f"The players' last turns of a round bring {said(late, share, 'of the floor cost')}, marker aside."
    numbers = table(
        "Moves to come", labels.MOVES_LEFT, {"Floor cost a move": (group.series("floor-by-moves-left"), fine)}
    )
    answer = answer if late.is_known else "No tile fell to the floor."
    return Section(
        "When in a round do tiles fall?",
        answer,
        drawing.floor_timing,
        group,
        [numbers],
        {"floor-last-turn-share": late},
    )


def marker_value(group: Group) -> Section:
    findings = _figures(group, *labels.MARKER)
    now, later, net = findings.values()
    headline = association(net, group, "taking the marker", "points over this round and the next")
    parts = f" This round it is {said(now, signed)}, and next round {said(later, signed)}." * (
        now.differs_from(0) or later.differs_from(0)
    )
    numbers = table("Rounds 1 to 4", labels.MARKER.values(), {"Taker less others": ([now, later, net], signed)})
    return Section(
        "Is the marker worth it?",
        headline + parts,
        drawing.marker_value,
        group,
        [numbers],
        findings,
        headline,
        WITHIN,
        1.9,
    )


def turn_order(group: Group) -> Section:
    rates, margin, seats = group.series("turn-win-rate"), group.one("opener-margin"), group.key.player_count
    answer = f"The opener wins {said(rates[0], share)}, where an even share is {share(1 / seats)}. "
    if margin.is_known or group.games < FEWEST_GAMES or not group.repeats_pairings:
        answer += association(margin, group, "opening the game", "points of margin")
    else:
        answer += "No pairing changes its opener, so these games cannot tell the seat from the player."
    numbers = table("Turn", labels.TURNS[:seats], {"Win rate": (rates, share)})
    note = "The win rate is a plain count. The margin is compared within pairings."
    return Section(
        "Does opening the game help?",
        answer,
        drawing.turn_order,
        group,
        [numbers],
        {"opener-win-rate": rates[0], "opener-margin": margin},
        answer,
        note,
        2.5,
    )


def points_per_move(group: Group) -> Section:
    rounds, series = labels.round_names(group), group.series("move-points-by-round")
    (best, most), mean = extreme(rounds, series), group.one("move-points")
    answer = (
        f"A move makes {said(mean, fine, 'points')}, net of its floor cost. "
        f"Round {best} pays most, at {fine(most.value)} a move."
    )
    return Section(
        "What is a move worth, round by round?",
        answer,
        drawing.points_per_move,
        group,
        [table("Round", rounds, {"Points a move": (series, fine)})],
        {"move-points": mean},
        chart_height=2.6,
    )


def wall_heat_map(group: Group) -> Section:
    by_column, middle = group.series("tile-points-by-column"), group.one("middle-tile-margin")
    headline = association(
        middle, group, "putting an early tile in columns 2–4 and not at an edge", "points of final margin"
    )
    (best, most), (worst, least) = extreme("12345", by_column), extreme("12345", by_column, min)
    answer = (
        f"A tile scores most in column {best} ({fine(most.value)} points) "
        f"and least in column {worst} ({fine(least.value)})."
    )
    numbers = table("Column", "12345", {"Points a tile": (by_column, fine)})
    answer, note = (
        (f"{headline} {answer}", f"Early is rounds 1 and 2. {WITHIN} {PLAIN}") if group.games > 1 else (answer, "")
    )
    return Section(
        "Do the center columns pay?",
        answer if most.is_known else "No tile reached a wall.",
        drawing.wall_heat_map,
        group,
        [numbers],
        {"middle-tile-margin": middle},
        headline,
        note,
    )


def line_points(group: Group) -> Section:
    per_tile, per_move = group.series("line-points-per-tile"), group.series("move-points-by-line")
    (best, most), (worst, least) = extreme(labels.TARGETS, per_tile), extreme(labels.TARGETS, per_tile, min)
    answer = f"A tile earns most on {best}, {said(most, fine, 'points')}, and least on {worst}, {said(least, fine)}."
    numbers = table(
        "Target",
        labels.TARGETS,
        {"Wall points a tile": ([*per_tile, UNKNOWN], fine), "Net points a move": (per_move, fine)},
    )
    note = "Bonuses are left out, and only the long lines make columns and colors possible."
    return Section(
        "Which pattern lines earn most?",
        answer,
        drawing.line_points,
        group,
        [numbers],
        _named("points-per-tile-line", "12345", per_tile),
        note=note,
    )


def stranded_tiles(group: Group) -> Section:
    rates = group.series("line-stranded-rate")
    line, most = extreme(labels.TARGETS, rates)
    answer = (
        f"{line.capitalize()} strands most: {said(most, share, 'of the tiles put there')} never score."
        if most.value > 0
        else "No tile was stranded."
    )
    numbers = table("Line", labels.TARGETS[:5], {"Tiles that never scored": (rates, share)})
    return Section(
        "Which lines strand tiles?",
        answer,
        drawing.stranded_tiles,
        group,
        [numbers],
        _named("stranded-rate-line", "12345", rates),
        chart_height=2.4,
    )


def first_round(group: Group) -> Section:
    findings = _figures(group, *labels.FIRST_ROUND)
    clear = sorted(
        (name for name, found in findings.items() if found.differs_from(0)), key=lambda name: -abs(findings[name].value)
    )
    sentences = [
        association(findings[name], group, labels.FIRST_ROUND[name], "points of final margin") for name in clear[:3]
    ]
    best_known = max(findings.values(), key=lambda found: found.games)
    answer = " ".join(sentences) or (
        f"Cannot tell: {reason}."
        if (reason := too_few_alike(best_known, group))
        else f"Cannot tell from {counted(group.games, 'game')}: no habit of round 1 clearly goes with the result."
    )
    numbers = table("In round 1", labels.FIRST_ROUND.values(), {"Final margin": (list(findings.values()), signed)})
    return Section(
        "What do winners do in round 1?",
        answer,
        drawing.first_round,
        group,
        [numbers],
        findings,
        note=f"Each habit is taken alone. {WITHIN}",
        chart_height=2.4,
    )


def early_finish(group: Group) -> Section:
    findings = _figures(group, "early-row-behind", "early-row-ahead")
    answer = " ".join(
        association(
            found.scaled(100),
            group,
            f"finishing a row in round 5 while {side}",
            "percentage points of win rate",
        )
        for side, found in zip(("behind", "ahead"), findings.values(), strict=True)
    )
    rates = {
        "Finished: win rate": (group.series("ended-win-rate"), share),
        "Did not": (group.series("waited-win-rate"), share),
    }
    note = (
        "Among players with four tiles in a row after round 4. The sentences compare within pairings and like leads; "
        "the chart is a plain count. Not finishing is often a failed attempt, not a choice."
    )
    return Section(
        "Is finishing a row early a mistake?",
        answer,
        drawing.early_finish,
        group,
        [table("After round 4", measures.STANDING_NAMES, {**rates})],
        findings,
        note=note,
    )


def bonus_rates(group: Group) -> Section:
    findings, sentences = _named("bonus-rate", ("row", "column", "color"), group.series("bonus-rate")), []
    for kind in ("column", "color"):
        findings |= _figures(group, f"{kind}-follow-rate", f"{kind}-chase-points")
        if (followed := findings[f"{kind}-follow-rate"]).is_known:
            sentences.append(
                f"A {kind} with three tiles after round 3 is completed {said(followed, share, 'of the time')}."
            )
            sentences.append(association(findings[f"{kind}-chase-points"], group, "having one", "points from then on"))
    columns = {
        name: (group.series(f"{prefix}bonus-rate"), share)
        for name, prefix in (("All", ""), ("Winners", "winner-"), ("Others", "other-"))
    }
    answer = " ".join(sentences) or "Nobody had three tiles in a column or of a color after round 3."
    return Section(
        "Are columns and colors worth chasing?",
        answer,
        drawing.bonus_rates,
        group,
        [table("Bonus", labels.BONUSES, {**columns})],
        findings,
        note=f"{WITHIN} {PLAIN}",
    )


ABOUT_ONE_GAME = (point_sources, floor_losses, points_per_move, line_points, wall_heat_map)
ABOUT_MANY_GAMES = (
    point_sources, winning_margin, lead_safety, bonus_flips, floor_losses, floor_timing, marker_value, turn_order,
    points_per_move, wall_heat_map, line_points, stranded_tiles, first_round, early_finish, bonus_rates,
)  # fmt: skip
