"""Counts the money that leaves the purse, for as long as a budget stands."""

SETTLES = 0.5  # seconds. A server may take a large coin before it gives the change


class Outlay:
    def __init__(self) -> None:
        self.settled: int | None = None  # the purse, when it was last reckoned
        self._seen, self._since = 0, 0.0

    def reckon(self, purse: int | None, now: float) -> int:
        """What has been spent since the last call. With no purse to be seen, the count begins afresh."""
        if purse is None or self.settled is None:
            self.settled = purse
            return 0
        if purse != self._seen:
            self._seen, self._since = purse, now
        if now - self._since < SETTLES:
            return 0
        spent, self.settled = max(0, self.settled - purse), purse
        return spent
