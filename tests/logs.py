"""Our own games, written in other engines' formats."""

import json
import pickle
import sys
from random import Random
from types import ModuleType
from unittest.mock import patch

import azul_records as azul
from azul_records.games.classic.formats.melbourne import Dealer
from azul_records.games.classic.play.bots import greedy_merit
from azul_records.games.classic.rules.board import end_bonuses
from azul_records.games.classic.rules.position import opening
from azul_records.games.classic.rules.ruleset import rule_set
from azul_records.games.classic.rules.taking import make_move
from azul_records.play.bots import Choosy
from azul_records.sources.writer import Form
from tests.games import game

COLORS = "BYRKW"
BGA_TYPES = {"K": 1, "W": 2, "B": 3, "Y": 4, "R": 5}
BGA_NAMES = {"K": "Black", "W": "Cyan", "B": "Blue", "Y": "Yellow", "R": "Red"}


def faience(document):
    replayed = azul.replay(document)
    actions = [
        {
            "player": s.player - 1,
            "action": "12345C".index(s.played[0]) * 30 + COLORS.index(s.played[1]) * 6 + "12345F".index(s.played[2]),
        }
        for s in replayed.steps
        if s.played
    ]
    dealt = [step.position for step in replayed.steps if step.kind == "deal"]
    deals = [
        {
            "factories": [list(map(tiles.count, COLORS)) for tiles in p.factories],
            "bag": p.supply.bag,
            "lid": p.supply.lid,
        }
        for p in dealt
    ]
    final = {
        "finished": True,
        "scores": replayed.scores,
        "outcome": {(1,): "human", (2,): "ai"}.get(tuple(replayed.winners), "draw"),
    }
    return {"format": "faience-game/1", "human_seat": 0, "moves": actions, "deals": deals, "final": final}


def rmit(document):
    letters = str.maketrans("KWCF", "UL06")
    bag = "".join(tiles for round_ in document["rounds"] for tiles in round_["factories"])
    turns = [f"turn {' '.join(move.translate(letters))}" for round_ in document["rounds"] for move in round_["moves"]]
    return "\n".join([bag.translate(letters), *document["players"], *turns]) + "\n"


def melbourne_text(document):
    replayed, lines = azul.replay(document), []
    for step in replayed.steps:
        if take := step.take:
            who, source = f"Player {step.player - 1}", "centre" if take.move[0] == "C" else f"factory {take.move[0]}"
            lines += [
                f"{who} has chosen the following move:",
                f"{who} takes {take.count} some ({take.move[1]}) tiles from {source}",
            ]
            lines += [f"   {take.to_line} {take.move[1]} placed in pattern line {take.move[2]}"] * bool(take.to_line)
            lines += [f"   {take.to_floor} {take.move[1]} placed in floor line"] * bool(take.to_floor)
            lines.append(f"{who} score {step.position.scores[step.player - 1]}.0")
        lines += {"scoring": ["ROUND HAS ENDED"], "end": ["GAME HAS ENDED"]}.get(step.kind, [])
    return (
        "\n".join([*lines, *(f"Score for Player {seat}: {score}.0" for seat, score in enumerate(replayed.scores))])
        + "\n"
    )


def bga_events(document):
    """(type, args, sentence) for each notification. Each round's first move is undone and made again."""
    replayed = azul.replay(document)
    for step in replayed.steps:
        names = step.position.names
        if step.kind == "deal":
            factories = [[{"type": 0}], *([{"type": BGA_TYPES[c]} for c in tiles] for tiles in step.position.factories)]
            yield (
                "factoriesFilled",
                {"factories": factories, "remainingTiles": sum(step.position.supply.bag)},
                "A new round begins !",
            )
        if take := step.take:
            name, tiles = names[step.player - 1], f"{take.count} {BGA_NAMES[take.move[1]]}"
            who = {
                "playerId": str(100 + step.player),
                "player_name": name,
                "type": BGA_TYPES[take.move[1]],
                "number": take.count,
            }
            taken = (
                "tilesSelected",
                {**who, "fromFactory": int(take.move[0].replace("C", "0"))},
                f"{name} takes {tiles}" + " and First Player tile" * take.took_marker,
            )
            if step.move == 1:
                yield from (taken, ("tilesPlacedOnLine", {**who, "line": 0}, f"{name} places {tiles} on floor line"))
                yield from (
                    ("undoSelectLine", who, f"{name} cancels tile placement"),
                    ("undoTakeTiles", who, f"{name} cancels tile selection"),
                )
            yield taken
            yield (
                "tilesPlacedOnLine",
                {**who, "line": take.move.line or 0},
                f"{name} places {tiles} on " + (f"line {take.move[2]}" if take.move.line else "floor line"),
            )
        for seat, tiling in enumerate(step.tilings, 1):
            for placed in tiling.placements:
                walled = {
                    "placedTile": {"type": BGA_TYPES[placed.color], "line": placed.row, "column": placed.column},
                    "pointsDetail": {"points": placed.points},
                }
                yield (
                    "placeTileOnWall",
                    {"completeLines": {100 + seat: walled}},
                    f"{names[seat - 1]} places 1 {BGA_NAMES[placed.color]} and gains {placed.points} point(s)",
                )
            for row in tiling.fallen_lines:
                color = BGA_TYPES[tiling.before.lines[row - 1][0]]
                fallen = {"playerId": 100 + seat, "type": color, "number": row, "line": 0, "fromHand": False}
                yield "tilesPlacedOnLine", fallen, ""
            yield (
                "emptyFloorLine",
                {"floorLines": {100 + seat: {"points": -tiling.floor_penalty}}},
                f"{names[seat - 1]} loses {tiling.floor_penalty} point(s) with Floor line",
            )
    for seat, board in enumerate(step.position.boards if step.kind == "end" else (), 1):
        for bonus in end_bonuses(board, step.position.rules):
            kind = bonus.kind.replace("row", "line")
            yield (
                "endScore",
                {"scores": {100 + seat: {"points": bonus.points}}},
                f"{names[seat - 1]} gains {bonus.points} point(s) with complete {kind} {bonus.which}",
            )


def bga_packets(events):
    return [
        {"channel": "/table/t1", "packet_id": str(n), "data": [{"type": kind, "args": args}]}
        for n, (kind, args, _) in enumerate(events)
    ]


def bga_text(events):
    return "".join(f"{sentence}\n" for *_, sentence in events)


def _pickled(module_name, build):
    """A pickle that names the course's classes, from stand-ins that exist only meanwhile."""
    module = ModuleType(module_name)

    def make(name, **state):
        kind = module.__dict__.setdefault(name, type(name, (), {"__module__": module_name}))
        made = kind()
        made.__dict__.update(state)
        return made

    with patch.dict(sys.modules, {module_name: module, module_name.partition(".")[0]: module}):
        return pickle.dumps(build(make), 4)


def melbourne(year, seed=3):
    """A replay of 2020 or 2023, and its final scores. The shared logs check the shuffling against the real engine."""
    dealer, actions, by_round, totals = Dealer(seed, 2), [], [], [[0, 0]]
    lost = "".join(dealer.deal()) if year == 2023 else ""
    position = opening(rule_set(tiles={color: 20 - lost.count(color) for color in COLORS}), ["a", "b"])
    first = dealer.random.randrange(2) + 1 if year == 2023 else None
    while position.phase != "over":
        if year == 2023 or by_round:
            dealer.reseed(2 * len(actions) if year == 2023 else sum(map(len, by_round)) + len(by_round) - 1)
        factories = dealer.deal()
        position = position.deal(factories, first=None if by_round else first or dealer.random.randrange(2) + 1)
        by_round.append([])
        while position.phase == "draft":
            move, seat = Choosy(greedy_merit).move(position, Random(seed)), position.player
            take = make_move(position, move)[1]
            dealer.follow({"move": move, "player": seat})
            by_round[-1].append((seat - 1, take))
            position = position.play(move)
        actions += [(2, "STARTROUND"), *by_round[-1], (2, "ENDROUND")]
        dealer.end_round()
        totals.append([board.score for board in dealer.boards])
        position = position.score_round()

    def build(make):
        def written(take):
            if isinstance(take, str):
                return take
            grab = make(
                "TileGrab",
                tile_type=COLORS.index(take.move[1]),
                number=take.count,
                pattern_line_dest=(take.move.line or 0) - 1,
                num_to_floor_line=take.to_floor,
            )
            return (2, -1, grab) if take.move[0] == "C" else (1, int(take.move[0]) - 1, grab)

        if year == 2023:
            listed = [{n: {"agent_id": seat, "action": written(take)}} for n, (seat, take) in enumerate(actions)]
            return {
                "seed": seed,
                "num_of_agent": 2,
                "agents_namelist": ["a", "b"],
                "actions": listed,
                "scores": dict(enumerate(position.scores)),
            }
        replay = {"seed": seed, "player_num": 2, "players_namelist": ["a", "b"], "warning_limit": 3}
        for seat, score in enumerate(position.scores):
            moves = [[written(take) for mover, take in takes if mover == seat] for takes in by_round]
            changes = [totals[n + 1][seat] - totals[n][seat] for n in range(len(by_round))]
            replay[seat] = (
                float(score),
                make("PlayerTrace", moves=moves, round_scores=changes, bonuses=score - totals[-1][seat]),
            )
        return replay

    return _pickled("Azul.azul_utils" if year == 2023 else "utils", build), position.scores


def samples():
    """By format: the bytes of one game, and its final scores."""

    plain, course = game(), game(quirks=("no-bonuses", "five-rounds"))
    texts = {
        "azul-record": json.dumps(plain, indent=1),
        "faience": json.dumps(faience(plain)),
        "melbourne-text": melbourne_text(plain),
        "bga": json.dumps({"status": 1, "data": {"logs": bga_packets(bga_events(plain))}}),
        "bga-text": bga_text(bga_events(plain)),
        "score-sheet": Form("sheet").encode([azul.load(plain)], [1])[0].decode(),
        "move-list": Form("csv").encode([azul.load(plain)], [1])[0].decode(),
    }
    return {
        **{name: (text.encode(), plain["result"]["scores"]) for name, text in texts.items()},
        "rmit": (rmit(course).encode(), course["result"]["scores"]),
        "melbourne-2020": melbourne(2020),
        "melbourne-2023": melbourne(2023),
    }
