"""A replayed game of Azul."""

from __future__ import annotations

from azul_records.core import game
from azul_records.games.classic.notation.record import ClassicRecord
from azul_records.games.classic.referee.steps import Step
from azul_records.games.classic.rules.position import ClassicPosition

Game = game.Game[ClassicRecord, Step, ClassicPosition]
