"""Games that outside engines scored, where they lie beside this checkout."""

import csv

import pytest

import azul_records as azul


@pytest.mark.parametrize("folder", ["variants", "pavilion", "duel", "sintra", "garden"])
def test_legal_games_are_valid_and_faulty_ones_fail_at_their_place(shared, folder):
    paths = sorted((shared / "games" / folder).glob("*.jsonl"))
    assert paths
    for path in paths:
        for replayed in azul.validate(path):
            if path.name != "faulty.jsonl":
                assert (replayed.status, replayed.scores) == ("valid", replayed.record.result.scores)
                continue
            expected = replayed.record.meta["expect"]
            if expected["code"] == "bag-mismatch":  # their name for it in a sequel
                expected["code"] = "supply-mismatch"
            first = replayed.errors[0]
            assert replayed.status == "invalid"
            assert {"round": first.round, "move": first.move, "code": first.code} == expected


@pytest.mark.parametrize("name", ["variants/bga.tsv", "pavilion/bga/expected.tsv"])
def test_logs_of_board_game_arena_give_their_scores(shared, name):
    listing = shared / "games" / name
    rows = list(csv.DictReader(listing.read_text("utf-8").splitlines(), delimiter="\t"))
    assert rows
    for row in rows:
        replayed = azul.replay(listing.parent / row["file"], game=int(row["index"]))
        assert (replayed.status, ",".join(map(str, replayed.scores))) == (row["status"], row["scores"])
        assert replayed.problems == []
