"""Checks a reason as a player would: by reading its English, and counting on the board.

Nothing here may use the code that writes reasons, the evaluations or the rules' helpers. There are only the plain
fields of a position, `play`, `legal_moves`, the steps' sentences, the tables and the scene.
"""

import pytest

for module in ("cases", "classic", "duel", "garden", "pavilion", "reading", "sintra", "sums", "table", "whole"):
    pytest.register_assert_rewrite(f"{__name__}.{module}")
