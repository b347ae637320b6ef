"""What a frame's scene draws attention to, in the example games."""

import pytest

import azul_records as azul
from azul_records import games
from azul_records.view.frames import frames_of
from tests.games import EXAMPLES


def frames(name):
    return frames_of(azul.replay(EXAMPLES / name))


def items(frame):
    panels = games.of(frame.position).view.lay_out(frame.position, frame.marks).panels
    return [(panel.outline.name, item) for panel in panels for group in panel.groups for item in group.items]


@pytest.mark.parametrize(
    "name", ["games/two-players.json", "family/pavilion.json", "family/duel.json", "family/sintra.json"]
)
def test_a_take_rings_its_source_and_leaves_its_tiles_there_as_ghosts(name):
    takes = [frame for frame in frames(name) if frame.chip and frame.chip.words.startswith("×")]
    assert len(takes) > 30
    for frame in takes:
        on_table = [item for panel, item in items(frame) if not panel.startswith("board")]
        count = int(frame.chip.words[1:].split()[0]) + frame.chip.words.endswith("+ wild")
        assert sum(item.style == "taken" for item in on_table) == count
        assert sum("source" in item.style for item in on_table) == 1


def test_a_completed_strip_is_shown_full_and_only_then_turned():
    shown = frames("family/sintra.json")
    index = next(index for index, frame in enumerate(shown) if "completes the strip" in " ".join(frame.text))
    board = f"board{shown[index].marks.seat}"

    def pieces_on_strip(frame):
        own = [item for panel, item in items(frame) if panel == board]
        strip = next(item for item in own if getattr(item, "part", "") == f"strip{shown[index].entry.move[2]}")
        inside = [item for item in own if 0 < item.x - strip.x < 9 and 0 < item.y - strip.y < strip.height]
        return sum(hasattr(item, "art") and item.style != "printed" for item in inside)

    assert (pieces_on_strip(shown[index]), pieces_on_strip(shown[index + 1])) == (5, 0)


def test_only_a_player_who_may_pass_has_the_button():
    for frame in frames("family/pavilion.json")[:40]:
        position = frame.position
        may_pass = [f"board{position.player}"] if any("pass" in move for move in position.legal_moves()) else []
        assert [panel for panel, item in items(frame) if getattr(item, "part", "") == "pass"] == may_pass
