"""The questions about players: who beats whom, and how one of them differs."""

from __future__ import annotations

from collections.abc import Iterator

from azul_records.charts import drawing
from azul_records.charts.style import label
from azul_records.reporting.sections import Section, Table, cell, elo, extreme, fine, points, said, share, signed, table
from azul_records.stats import labels
from azul_records.stats.roster import MOST_NAMES, MOST_RATED
from azul_records.stats.summary import Group
from azul_records.words import counted, listed


def shown(name: str) -> str:
    return label(name, 40).strip()


def ratings(group: Group) -> Section:
    standings, count = labels.shown_standings(group, 60), group.roster.player_count()
    best, rivalries = labels.shown_standings(group, 1 + len(group.focus.names))[0], group.roster.rivalries(10)
    answer = f"{'At least ' * (count >= MOST_NAMES)}{counted(count, 'player')} took part. "
    if (pools := group.standings[-1].pool) > 1:
        answer += f"They form {pools:,} pools that never met; this is about the one that played most. "
    if not best.rating.is_known:
        answer += "Every seat has the same name, so there is nobody to compare."
    elif best.rating.stands_out(len(group.standings) - 1, 1):
        answer += (
            f"{shown(best.name)} is rated {said(best.rating, elo, 'Elo')} against the average, "
            f"and wins {share(best.win_rate.value)}."
        )
    else:
        answer += f"Cannot tell from {counted(group.roster.games, 'game')} who is strongest."
    headline = answer
    if rivalries and (first := rivalries[0])[2].games > 1:
        answer += (
            f" In the most played pairing {shown(first[0])} places above {shown(first[1])} in {said(first[2], share)}."
        )
    columns = {"Rating": ([s.rating for s in standings], elo), "Win rate": ([s.win_rate for s in standings], share)}
    tables = [
        table(
            "Player",
            [shown(s.name) + labels.pool_mark(group, s) for s in standings],
            {**columns, "Mean score": ([s.score for s in standings], points)},
        )
    ]
    if rivalries and (group.focus.names or rivalries[0][2].games > 1):
        tables.append(
            table(
                "Pairing",
                [f"{shown(a)} over {shown(b)}" for a, b, _ in rivalries],
                {"Share": ([r for *_, r in rivalries], share)},
            )
        )
    note = "Bradley-Terry ratings, against the average of the players whom games link."
    if group.roster.has_sets:
        note += " Games played on the same deals from different seats count together, since their luck cancels."
    note += " Among this many players, some lie clear of the average by chance." * (count >= 20)
    note += f" The table lists {len(standings)} of them; a .json report has the others." * (
        len(standings) < len(group.standings)
    )
    note += f" Only the {MOST_RATED} most active are rated." * (count > MOST_RATED)
    height = min(4.2, 1.1 + 0.26 * len(standings))
    return Section(
        "Who played, and who beats whom?", answer, drawing.ratings, group, tables, {}, headline, note, height
    )


def trend(group: Group) -> Iterator[Section]:
    if not (found := group.roster.trend(4)) or not found.win_rates:
        return
    name, rates = next(iter(found.win_rates.items()))
    known = [rate for rate in rates if rate.is_known]
    answer = (
        f"{shown(name)} won {said(known[0], share)} in their first period and {said(known[-1], share)} in their last."
    )
    if not (
        known[0].differs_from(known[-1].low)
        and known[0].differs_from(known[-1].high)
        and known[-1].differs_from(known[0].value)
    ):
        answer = (
            f"Cannot tell from {counted(sum(rate.games for rate in known), 'game')} whether results changed. "
            + answer * (len(known) > 1)
        )
    columns = {
        f"{shown(name)}{' ' * place}": (series, share) for place, (name, series) in enumerate(found.win_rates.items())
    }
    numbers = table("From", found.starts, {**columns})
    yield Section(
        "How did results change over time?",
        answer.strip(),
        drawing.trend,
        group,
        [numbers],
        note="The most active players. Their opponents may have changed too.",
    )


def habits(group: Group) -> Iterator[Section]:
    if group.focus.player is None:
        return
    name, versus = shown(group.focus.player), None if group.focus.versus is None else shown(group.focus.versus)
    differences, is_matched = group.habits()
    question = f"How does {name} differ from {versus or 'others'}?"
    findings = {figure: group.one(figure) for figure in ("player-win-rate", "player-margin")}
    record = (
        f"{name} wins {said(findings['player-win-rate'], share)}."
        if findings["player-win-rate"].is_known
        else f"{name} has no game here."
    )
    if not differences:
        yield Section(
            question,
            f"{record} There is nobody to compare with: no game together, and no opponent in common.",
            None,
            group,
            [],
            findings,
            record,
        )
        return
    others = (
        f"{versus or 'others'} against the same opponents"
        if is_matched
        else f"{versus or 'the opponents'} in the same games"
    )
    by_habit, total = {habit: found for habit, found in differences.items() if habit != "score"}, differences["score"]
    costly = sorted(
        (habit for habit, found in by_habit.items() if found.stands_out(len(by_habit) // 2, -1)),  # one side only
        key=lambda habit: by_habit[habit].value,
    )
    answer = f"{record} Compared with {others}, the score differs by {said(total, signed, 'points')}. "
    if costly:
        answer += f"What costs most: {listed(f'{habit}, {cell(by_habit[habit], signed)}' for habit in costly[:3])}."
    else:
        answer += f"Cannot tell from {counted(total.games, 'game')} whether any habit costs points."
    columns = {f"Against {others}": differences}
    if is_matched and (direct := group.by_habit("habits-head-to-head")):
        columns = {"Same opponents": differences, "Head to head": direct}
    tables = [
        table("Points a game", differences, {key: (list(each.values()), signed) for key, each in columns.items()})
    ]
    findings |= {
        "player-score-difference": total,
        **{f"habit-{habit.replace(' ', '-')}": found for habit, found in by_habit.items()},
    }
    note = (
        "The habits add up to the score, but for what the stop at zero spared. "
        "They trade off: a chosen floor loss may buy wall points."
    )
    yield Section(question, answer, drawing.habits, group, tables, findings, answer, note)


def accuracy(group: Group) -> Iterator[Section]:
    sides = [
        (prefix, shown(name)) for prefix, name in labels.reviewed_sides(group) if group.one(f"{prefix}loss").is_known
    ]
    if not sides:
        return
    (own, name), rounds = sides[0], labels.round_names(group)
    findings = {f"{prefix}loss": group.one(f"{prefix}loss") for prefix, _ in sides}
    answer = (
        "Points lost a decision: "
        + "; ".join(f"{who} {said(findings[f'{prefix}loss'], fine)}" for prefix, who in sides)
        + "."
    )
    tables = [
        table(
            "Round",
            rounds,
            {f"{who}{' ' * len(prefix)}": (group.series(f"{prefix}loss-by-round"), fine) for prefix, who in sides},
        )
    ]
    if own and (luck := group.one(f"{own}luck")).is_known:
        adjusted = group.one(f"{own}margin-less-luck")
        answer += (
            f" The deals were worth {said(luck, signed, 'points a game')} to {name}; "
            f"without that luck the margin is {said(adjusted, signed)}."
        )
        findings |= {f"{own}luck": luck, f"{own}margin-less-luck": adjusted}
        tables.append(
            Table(["Points a game", name], [["luck", cell(luck, signed)], ["margin less luck", cell(adjusted, signed)]])
        )
    yield Section(
        "How accurate is the play?",
        answer,
        drawing.accuracy,
        group,
        tables,
        findings,
        answer,
        "From the reviewed games. Forced moves do not count.",
    )
    kind, most = extreme(labels.MISTAKES, group.series(f"{own}loss-by-kind"))
    answer = (
        f"For {name} the costliest mistakes concern {kind}: {said(most, points, 'points a game')}."
        if most.value
        else "The reviews found no mistake."
    )
    columns = {f"{who}{' ' * len(prefix)}": (group.series(f"{prefix}loss-by-kind"), fine) for prefix, who in sides}
    yield Section(
        "Which kinds of mistake cost most?",
        answer,
        drawing.mistake_kinds,
        group,
        [table("Kind", labels.MISTAKES, {**columns})],
    )
