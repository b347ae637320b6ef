"""Where the functions' remarks go: to the `azul_records` logger."""

import logging

from azul_records.core.listener import Listener

log_remark = logging.getLogger("azul_records").warning


class LogListener(Listener):
    def remark(self, text: str) -> None:
        log_remark(text)
