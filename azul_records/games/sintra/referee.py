"""Sintra's referee."""

from __future__ import annotations

from collections.abc import Iterator

from azul_records.core.problems import Problem
from azul_records.core.replaying import SequelReferee
from azul_records.core.words import seat_labels
from azul_records.games.sintra.notation import SintraRecord
from azul_records.games.sintra.rules.material import QUIRKS, is_printed_set
from azul_records.games.sintra.rules.position import SintraPosition


class _Referee(SequelReferee):
    def notices(self, record: SintraRecord) -> Iterator[Problem]:
        yield from super().notices(record)
        for index, strips in enumerate(record.setup.strips):
            if not is_printed_set(strips):
                name = seat_labels(record.names)[index]
                message = f"{name}'s strips are none of the four sets that we know. They are judged as written."
                yield Problem("house-rules", message, pointer=f"/setup/strips/{index}", player=index + 1)


REFEREE = _Referee(SintraPosition, QUIRKS)
