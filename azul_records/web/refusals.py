"""Why a request is not carried out, in words that the page shows as they are."""

from __future__ import annotations

from azul_records.core.errors import AzulError


class Refusal(AzulError):
    """`status` is the HTTP status of the answer."""

    def __init__(self, message: str, status: int = 400):
        super().__init__(message)
        self.status = status
