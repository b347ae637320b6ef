"""Where a long run's remarks and progress go."""


class Listener:
    """Hears how a run is going. This one says nothing."""

    def remark(self, text: str) -> None:
        pass

    def progress(self, games: int, fraction: float | None) -> None:
        pass
