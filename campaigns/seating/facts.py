from campaigns.core.facts import Fact


class SeatTaken(Fact):
    topics = ("seats", "claims")
    icon = "door-open"

    seat: str
    role: str
    returning: bool = False

    def sentence(self) -> str:
        if self.returning:
            return "took their seat on a new device"
        return "is watching" if self.role == "spectator" else "joined the table"


class SeatLinkMade(Fact):
    icon = "link"

    name: str

    def sentence(self) -> str:
        return f"made a seat link for {self.name}"


class SeatRemoved(Fact):
    topics = ("seats", "claims")
    icon = "door-closed"

    seat: str
    name: str

    def sentence(self) -> str:
        return f"removed the seat of {self.name}"
