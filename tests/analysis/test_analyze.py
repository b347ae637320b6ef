import azul_records as azul
from tests.games import EXAMPLES, cut_short, game, games, minimax, resumed


def test_an_endgame_is_valued_as_a_full_search_values_it(cli):
    checked = 0
    for replayed in azul.validate(games(6)):
        position = replayed.steps[-6].position
        found = cli("analyze", position.code, "--json", "--moves", 4).lines[0]
        if not found["moves"][0]["exact"]:
            continue
        checked += 1
        assert found["moves"][0]["margin"] == minimax(position, position.player) and found["played"] is None
        for move in found["moves"]:
            assert move["margin"] == minimax(position.play(move["move"]), position.player)
            assert move["scores"][position.player - 1] - move["scores"][2 - position.player] == move["margin"]
            assert move["margin"] == 0 or move["win_chance"] == (move["margin"] > 0)
    assert checked >= 3


def test_a_game_and_its_code_get_the_same_moves_and_the_game_adds_what_was_played(cli, saved):
    position = azul.replay(game()).at(3, 4)
    by_code = cli("analyze", position.code, "--json", "--nodes", 20_000).lines[0]
    in_game = cli("analyze", saved(game()), "--at", "3.4", "--json", "--nodes", 20_000).lines[0]
    assert by_code["code"] == in_game["code"] == position.code
    assert by_code["moves"][0]["move"] == in_game["moves"][0]["move"]
    assert in_game["played"]["move"] == in_game["played"]["line"][0] == game()["rounds"][2]["moves"][4]
    text = cli("analyze", saved(game()), "--at", "3.4", "--nodes", 20_000).out
    assert text.index("Bag:") < text.index(in_game["moves"][0]["text"]) < text.index("Win chance")


def test_without_at_a_game_in_progress_is_taken_at_its_end_and_a_set_one_at_its_start(cli, saved):
    for document in (cut_short(game()), resumed(game(), "3.4")):
        found = cli("analyze", saved(document), "--json", "--nodes", 100).lines[0]
        assert found["code"] == azul.replay(game()).at(3, 4).code


def test_what_cannot_be_analyzed_says_why(cli, saved):
    code = azul.replay(game()).at(3, 4).code
    cases = [
        ([saved(game())], "--at 3.4"),
        ([saved(game()), "--at", "3.end"], "Round 4 is about to be dealt"),
        ([azul.replay(game(quirks=("flat-floor",))).at(3, 4).code], "flat-floor"),
        ([code.replace("bag:", "bag:1")], "tiles add up to"),
        ([code[1:]], "A code starts with"),
        ([code, "--at", "3.4"], "do not apply"),
        (["no-such.json"], "no such file"),
    ]
    for arguments, words in cases:
        outcome = cli("analyze", *arguments)
        assert outcome.status == 2 and words in outcome.err


def test_a_fault_of_the_game_is_mentioned(cli):
    outcome = cli("analyze", EXAMPLES / "faults/color-on-wall.json", "--nodes", 100)
    assert outcome.status == 0 and "round 3, move 4: color-on-wall" in outcome.err
