import os
import time
from xml.etree import ElementTree

import pytest
from PIL import Image

import azul_records as azul
from azul_records.core.words import width_of
from azul_records.view.frames import frames_of
from tests.games import COMMAND, EXAMPLES, HOSTILE_NAMES, game

pexpect, pyte, termios = map(pytest.importorskip, ("pexpect", "pyte", "termios"))


@pytest.mark.parametrize("leave", ["q", "\x03"])
def test_the_stepper_follows_keys_and_restores_the_terminal(saved, leave):
    path = saved(game(players="greedy " * 4))
    child = pexpect.spawn(
        COMMAND[0],
        [*COMMAND[1:], "replay", str(path)],
        dimensions=(24, 80),
        env={**os.environ, "TERM": "xterm"},
        encoding="utf-8",
    )
    screen = pyte.Screen(80, 24)
    stream = pyte.Stream(screen)

    def sees(words):
        deadline = time.monotonic() + 60
        while words not in "\n".join(screen.display) and time.monotonic() < deadline:
            stream.feed(child.read_nonblocking(10_000, 60))
        return words in "\n".join(screen.display)

    assert sees("Round 1 is dealt") and sees("greedy-4")
    assert not termios.tcgetattr(child.child_fd)[3] & termios.ECHO
    steps = {
        "\x1b[C": "Round 1, move 1 ",
        "j": "Round 2 is dealt",
        "g3.4\r": "Round 3, move 4 ",
        "g9.9\r": "no position 9.9",
        "e": "The game is over",
        "?": "previous round",
        " ": "The game is over",
    }
    for keys, words in steps.items():
        child.send(keys)
        assert sees(words)
    child.send(leave)
    child.expect_exact("\x1b[?25h\x1b[?1049l")
    child.expect(pexpect.EOF)
    assert termios.tcgetattr(child.child_fd)[3] & termios.ECHO and "Traceback" not in child.before
    child.close()
    assert child.exitstatus == (0 if leave == "q" else 130)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_positions_fit_80_columns(seats):
    replayed = azul.replay({**game(players="random " * seats), "players": ["李明" * 20 + str(n) for n in range(seats)]})
    assert max(width_of(line) for step in replayed.steps for line in str(step.position).splitlines()) <= 80


def test_piped_it_prints_plain_text_up_to_the_fault(cli, monkeypatch):
    outcome = cli("replay", path := EXAMPLES / "faults/color-on-wall.json")
    assert "\x1b" not in outcome.out and "Round 2 is scored" in outcome.out and "is already on" in outcome.out
    assert "The replay stops at round 3" in cli("replay", path, "--at", "5.1").err
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "\x1b[" in cli("replay", path, "--at", "1.1").out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in cli("replay", path, "--at", "1.1").out


def test_svg_png_and_gif(cli, saved, tmp_path):
    path = saved(document := {**game(players="greedy " * 4), "players": HOSTILE_NAMES})
    for name, at in (("a.svg", "3.4"), ("a.png", "3.4"), ("a.gif", f"{len(document['rounds'])}.9")):
        assert cli("replay", path, "--at", at, "-o", tmp_path / name).status == 0
    for svg in ((tmp_path / "a.svg").read_text("utf-8"), azul.replay(path).at(3, 4)._repr_svg_()):
        assert "=1+1" in [text.text for text in ElementTree.fromstring(svg).iterfind("{*}text")]
    assert (42, 107, 181) in {color for _, color in Image.open(tmp_path / "a.png").getcolors(10**6)}
    assert Image.open(tmp_path / "a.gif").n_frames == len(document["rounds"][-1]["moves"]) - 8 + 2


def test_an_impossible_deal_is_shown_on_the_table():
    document = game()
    document["rounds"][1]["factories"] = ["BBBB"] * 5
    fault = frames_of(azul.replay(document))[-1]
    assert (fault.kind, fault.position.round, fault.position.factories) == ("fault", 2, ("BBBB",) * 5)
