from campaigns.core.facts import Fact


class CharacterJoined(Fact):
    topics = ("party",)
    icon = "user-plus"
    notable = True

    name: str

    def sentence(self) -> str:
        return f"brought {self.name} into the story"


class CharacterRetired(Fact):
    topics = ("party",)
    icon = "door-open"
    notable = True

    character: str
    name: str

    def sentence(self) -> str:
        return f"retired {self.name}"


class CharacterReturned(Fact):
    topics = ("party",)
    icon = "user-check"
    notable = True

    character: str
    name: str

    def sentence(self) -> str:
        return f"brought {self.name} back into the story"


class CharacterLent(Fact):
    topics = ("party",)
    icon = "hand-helping"

    name: str
    borrower: str

    def sentence(self) -> str:
        if self.borrower:
            return f"lent {self.name} to {self.borrower} until the night ends"
        return f"handed {self.name} back"
