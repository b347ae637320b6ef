"""Every finding, counted from the tables in plain pandas by its definition in the docs. No code of `stats` is used."""

import pandas as pd

SEAT = ["game", "player"]
BONUSES = ("row", "column", "color")


class Recount:
    """Of finished games with one player count and one set of rules."""

    def __init__(self, tables, games):
        self.games = games.set_index("game")
        self.size = int(games.player_count.iloc[0])
        self.rounds, self.moves, self.tiles = (
            frame[frame.game.isin(games.game)].copy() for frame in (tables.rounds, tables.moves, tables.placements)
        )
        self.seats = tables.players[tables.players.game.isin(games.game)].set_index(SEAT, drop=False).copy()
        self.seats.index.names = ["g", "p"]
        self.seats["won"] = self.seats.win_share.astype(float)
        self.rounds["gain"] = self.rounds.wall_points - self.rounds.floor_penalty + self.rounds.floor_forgiven
        self.moves["has_deals"] = self.moves.game.map(self.games.has_deals)
        self.moves["name"] = self.seats.name.reindex(pd.MultiIndex.from_frame(self.moves[SEAT])).to_numpy()

    def by_seat(self, rows, column=None):
        grouped = rows.groupby(SEAT)
        totals = grouped.size() if column is None else grouped[column].sum()
        return totals.reindex(self.seats.index, fill_value=0).astype(float)

    def in_round(self, number, column):
        return self.by_seat(self.rounds[self.rounds.round_number == number], column)

    def results(self):
        seats = self.seats
        found = {
            "score": seats.score.mean(),
            "winning-score": seats[seats.won > 0].groupby("game").score.max().mean(),
            "rounds": self.games.round_count.mean(),
            "opener-win-rate": seats.won[seats.turn_order == 1].mean(),
        }
        sources = pd.DataFrame({f"{kind}-bonus": seats[f"{kind}_bonus"] for kind in BONUSES})
        sources["wall"] = seats.wall_points
        sources["floor"] = seats.floor_forgiven - seats.floor_penalty
        gaps = []
        flips = 0
        for _, table in seats.groupby("game"):
            losers = table[table.won == 0]
            runners_up = losers[losers.place == losers.place.min()]
            gaps.append(
                (sources.loc[table[table.won > 0].index].mean() - sources.loc[runners_up.index].mean()).fillna(0)
            )
            before = table.score - table.row_bonus - table.column_bonus - table.color_bonus
            leaders = table[before == before.max()]
            flips += len(leaders) == 1 and leaders.won.iloc[0] == 0
        found |= {f"margin-{source}": gap for source, gap in pd.DataFrame(gaps).mean().items()}
        found["winning-margin"] = pd.DataFrame(gaps).sum(axis=1).mean()
        found["bonus-flip-rate"] = flips / len(self.games)
        for number in range(1, 5):
            found[f"leader-win-rate-round-{number}"] = seats.won[self.in_round(number, "lead") > 0].mean()
        return found | {f"bonus-rate-{kind}": (seats[f"{kind}_bonus"] > 0).mean() for kind in BONUSES}

    def floor(self):
        moves = self.moves
        dealt = moves[moves.has_deals]
        total = self.seats.floor_penalty[self.seats.game.map(self.games.has_deals)].sum()
        dropped = moves.floor_penalty - moves.marker_penalty
        return {
            "floor-cost": self.seats.floor_penalty.mean(),
            "floor-forgiven": self.seats.floor_forgiven.mean(),
            "floor-share-forced": dealt.forced_penalty.sum() / total,
            "floor-share-marker": dealt.marker_penalty.sum() / total,
            "floor-share-chosen": 1 - (dealt.forced_penalty.sum() + dealt.marker_penalty.sum()) / total,
            "floor-last-turn-share": dropped[moves.moves_left < self.size].sum() / dropped.sum(),
        }

    def lines(self):
        found = {"move-points": (self.moves.wall_points - self.moves.floor_penalty).mean()}
        for line in range(1, 6):
            put = self.moves.to_line[self.moves.line.eq(line).fillna(False)].sum()
            placed = self.tiles[self.tiles.row == line]
            found[f"points-per-tile-line-{line}"] = placed.points.sum() / put
            found[f"stranded-rate-line-{line}"] = 1 - line * len(placed) / put
        for kind in ("column", "color"):
            begun = self.begun(kind)
            final = self.tiles.groupby([*SEAT, kind], observed=True).size()
            found[f"{kind}-follow-rate"] = (final[begun.index] == 5).mean()
        return found

    def begun(self, kind):
        counts = self.tiles[self.tiles.round_number <= 3].groupby([*SEAT, kind], observed=True).size()
        return counts[counts >= 3]

    def line_ups(self):
        return self.seats.groupby("game").name.transform(lambda names: "|".join(sorted(names)))

    def within(self, values):
        """Less the table's average, and then less the player's own average in that line-up."""
        values = values.astype(float) - values.astype(float).groupby(self.seats.game).transform("mean")
        return values - values.groupby([self.line_ups(), self.seats.name]).transform("mean")

    def slope(self, *pairs):
        top = sum((self.within(trait) * self.within(outcome)).sum() for trait, outcome in pairs)
        return top / sum((self.within(trait) ** 2).sum() for trait, _ in pairs)

    def middle(self, last_round):
        early = self.tiles[self.tiles.round_number <= last_round]
        return self.by_seat(early[early.column.between(2, 4)]) - 3 / 5 * self.by_seat(early)

    def associations(self):
        first = self.moves[self.moves.round_number == 1]
        traits = {
            "floor-point": self.seats.floor_penalty,
            "opener": self.seats.turn_order == 1,
            "middle-tile": self.middle(2),
            "round-1-tile": self.by_seat(self.tiles[self.tiles.round_number == 1]),
            "round-1-middle": self.middle(1),
            "round-1-long-line": self.by_seat(first[first.line.isin([4, 5])], "to_line"),
            "round-1-marker": self.in_round(1, "took_marker"),
            "round-1-floor": self.in_round(1, "floor_penalty"),
        }
        found = {f"{name}-margin": self.slope((trait, self.seats.score)) for name, trait in traits.items()}
        late = self.seats.score - self.in_round(3, "running_score")
        for kind in ("column", "color"):
            found[f"{kind}-chase-points"] = self.slope((self.by_seat(self.begun(kind).reset_index()), late))
        for name, offsets in (("this-round", [0]), ("next-round", [1]), ("net", [0, 1])):
            pairs = [
                (self.in_round(number, "took_marker"), sum(self.in_round(number + by, "gain") for by in offsets))
                for number in range(1, 5)
            ]
            found[f"marker-{name}"] = self.slope(*pairs)
        return found

    def has_row(self, length, last_round):
        rows = self.tiles[self.tiles.round_number <= last_round].groupby([*SEAT, "row"]).size()
        return self.by_seat(rows[rows == length].reset_index()) > 0

    def endings(self):
        lead = self.in_round(4, "lead")
        chances = pd.DataFrame({"ended": self.has_row(5, 5).astype(float), "won": self.seats.won})
        strata = [self.line_ups(), self.seats.name, lead.abs() >= 8]
        found = {}
        for side, stands in (("behind", lead < 0), ("ahead", lead > 0)):
            chosen = stands & self.has_row(4, 4)
            changes = chances[chosen] - chances[chosen].groupby([each[chosen] for each in strata]).transform("mean")
            if changes.ended.any():
                found[f"early-row-{side}"] = (changes.ended * changes.won).sum() / (changes.ended**2).sum()
        return found

    def marked_moves(self):
        moves = self.moves.copy()
        for prefix, codes in (("", moves.notation), ("best_", moves.best_move)):
            codes = codes.astype(object).fillna("1BF")
            line = codes.str[2].replace("F", "0").astype(int)
            moves[f"{prefix}target"] = line
            moves[f"{prefix}edge"] = ((codes.str[1].map("BYRKW".index) + line - 1) % 5).isin([0, 4])
            moves[f"{prefix}center"] = codes.str[0] == "C"
        moves["spilled"] = (moves.to_floor - moves.least_to_floor).fillna(0)
        marker_gone = moves.groupby(["game", "round_number"]).took_marker.cumsum() - moves.took_marker
        moves["may_pass"] = (marker_gone == 0) & moves.move_number.between(2, 2 * self.size + 1)
        moves["first_turns"] = (moves.target > 0) & (moves.move_number <= 2 * self.size)
        moves["early"] = (moves.target > 0) & (moves.round_number <= 2) & (self.games.wall.iloc[0] == "standard")
        return moves

    def choices(self, names):
        moves = self.marked_moves().query("name in @names")
        to_line = moves[moves.target > 0]
        return {
            "choice-spills": moves[moves.has_deals].groupby(SEAT).spilled.sum().mean(),
            "choice-single-tiles": (moves.taken == 1).mean(),
            "choice-open-lines": (to_line.wall_points == 0).mean(),
            "choice-short-lines": (moves.target[moves.first_turns] <= 2).mean(),
            "choice-line-5": (to_line.target == 5).mean(),
            "choice-lone-tiles": (moves.wall_points[moves.wall_points > 0] == 1).mean(),
            "choice-edges": moves.edge[moves.early].mean(),
            "choice-marker": moves.took_marker[moves.may_pass].mean(),
        }

    def reviews(self, names):
        reviewed = self.marked_moves().query("name in @names").dropna(subset="points_lost")
        if reviewed.empty:
            return {}
        bad = reviewed[reviewed.grade.isin(["inaccuracy", "mistake", "blunder"])]

        def cost(flags):
            return bad.points_lost[flags].sum() / reviewed.groupby(SEAT).ngroups

        pairs = {
            "never-spills": (True, bad.target > 0, bad.best_target > 0),
            "short-lines": (bad.first_turns & (bad.best_target > 0), bad.target <= 2, bad.best_target <= 2),
            "edges-first": (bad.early & (bad.best_target > 0), bad.edge, bad.best_edge),
            "always-line-5": (True, bad.target == 5, bad.best_target == 5),
            "never-line-5": (True, bad.target != 5, bad.best_target != 5),
            "always-marker": (bad.may_pass, bad.center, bad.best_center),
            "never-marker": (bad.may_pass, ~bad.center, ~bad.best_center),
        }
        shown = {name: among & played & ~best for name, (among, played, best) in pairs.items()}
        shown["spills"] = (bad.mistake_kind == "floor") & (bad.spilled > 0)
        shown["unfinished-lines"] = (bad.mistake_kind == "wall") & (bad.target > 0) & (bad.wall_points == 0)
        shown["scatters"] = (bad.mistake_kind == "wall") & (bad.wall_points == 1)
        shown["ignores-rivals"] = (bad.mistake_kind == "gift") & ~pd.DataFrame(shown).any(axis=1)
        found = {f"cost-{name}": cost(flags) for name, flags in shown.items()}
        for name, (among, played, best) in pairs.items():
            found[f"cost-{name}"] -= cost(among & best & ~played)
        return found | {"loss": reviewed.points_lost.sum() / (reviewed.grade != "forced").sum()}

    def side(self, names, prefix=""):
        return {prefix + name: value for name, value in (self.choices(names) | self.reviews(names)).items()}

    def score_parts(self):
        seats = self.seats
        tiles = self.by_seat(self.tiles)
        marker = self.by_seat(self.moves, "marker_penalty")
        forced = self.by_seat(self.moves, "forced_penalty")
        parts = {
            "habit-tiles-on-the-wall": tiles,
            "habit-points-from-neighbors": seats.wall_points - tiles,
            "habit-marker-costs": -marker,
            **{f"habit-{kind}-bonuses": seats[f"{kind}_bonus"] for kind in BONUSES},
            "player-score-difference": seats.score,
        }
        if self.games.has_deals.all():
            parts["habit-forced-floor-losses"] = -forced
            parts["habit-chosen-floor-losses"] = marker + forced - seats.floor_penalty
        else:
            parts["habit-floor-losses"] = marker - seats.floor_penalty
        return pd.DataFrame(parts).astype(float)

    def against_same_opponents(self, player):
        """A regression of each part on being the player, with a level for each set of opponents."""
        seats = self.seats
        opponents = pd.Series(
            [
                str(sorted(set(names.split("|")) - {name}))
                for names, name in zip(self.line_ups(), seats.name, strict=True)
            ],
            seats.index,
        )
        values = self.score_parts().assign(own=(seats.name == player).astype(float))
        values -= values.groupby(opponents).transform("mean")
        own = values.pop("own")
        return (values.mul(own, axis=0).sum() / (own**2).sum()).to_dict()

    def head_to_head(self, player):
        parts = self.score_parts()
        is_own = self.seats.name == player
        return (parts[is_own].mean() - parts[~is_own].mean()).to_dict()

    def of_player(self, player):
        own = self.seats[self.seats.name == player]
        others = self.seats[self.seats.name != player]
        rivals = list(set(self.seats.name) - {player})
        return {
            "player-win-rate": own.won.mean(),
            "player-margin": own.margin.mean(),
            "player-luck": own.luck.mean(),
            "player-margin-less-luck": (own.margin - own.luck).mean(),
            "rival-luck": others.luck.mean(),
            "rival-margin-less-luck": (others.margin - others.luck).mean(),
            **self.side([player], "player-"),
            **self.side(rivals, "rival-"),
        }

    def of_the_games(self):
        return self.results() | self.floor() | self.lines() | self.associations() | self.endings()
