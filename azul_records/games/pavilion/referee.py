"""Summer Pavilion's referee."""

from azul_records.core.replaying import SequelReferee
from azul_records.games.pavilion.rules.position import PavilionPosition

REFEREE = SequelReferee(PavilionPosition)
