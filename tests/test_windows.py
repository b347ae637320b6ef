"""What differs on Windows, and can be tested anywhere."""

import pytest

from azul_records.core.words import as_argument
from azul_records.play.entrants import command_words
from azul_records.view.keyboard import windows_keys


@pytest.mark.parametrize(("command", "words"), [
    (r'"C:\Program Files\Python\python.exe" bots\mine.py', [r"C:\Program Files\Python\python.exe", r"bots\mine.py"]),
    (r"python C:\Users\O'Brien\bot.py --name=#1", ["python", r"C:\Users\O'Brien\bot.py", "--name=#1"]),
    (r"'C:\my bots\a.exe' 2", [r"C:\my bots\a.exe", "2"]),
])  # fmt: skip
def test_a_command_keeps_its_backslashes_and_loses_its_quotes(command, words):
    assert command_words(command, has_escapes=False) == words


@pytest.mark.parametrize(("typed", "keys"), [("\xe0M", ["\x1b[C"]), ("\x00G", ["\x1b[H"]), ("q", ["q"]), ("\x00;", [])])
def test_a_consoles_keys_come_as_a_terminals(typed, keys):
    assert windows_keys(lambda: True, iter(typed).__next__) == keys


@pytest.mark.parametrize(
    ("path", "on_windows", "typed"),
    [
        (r"C:\games\Ján.json", True, r"C:\games\Ján.json"),
        (r"My games\Tom & Mei's.csv", True, '"My games\\Tom & Mei\'s.csv"'),
        ("Mei's $5 game.csv", True, "'Mei''s $5 game.csv'"),
        ("my games/a.csv", False, "'my games/a.csv'"),
    ],
)
def test_a_suggested_command_quotes_its_path_for_the_users_shell(path, on_windows, typed):
    assert as_argument(path, on_windows) == typed
