from campaigns.core.facts import Fact
from campaigns.core.words import listed
from characters.rolldown.sheet.rules import Change


def _xp(amount: int) -> str:
    return f" ({amount:+} XP)".replace("-", "−") if amount else ""


class XpAwarded(Fact):
    topics = ("pools", "botches")
    icon = "star"

    actors: list[str]
    amount: int
    reason: str

    def sentence(self) -> str:
        names = listed(self.actors)
        if self.amount < 0:
            return f"took {-self.amount} XP from {names}: {self.reason}"
        return f"awarded {self.amount} XP to {names}: {self.reason}"


class XpSpent(Fact):
    topics = ("pools", "arcs")
    icon = "trending-up"

    actor: str
    bought: str
    price: int
    why: str

    def sentence(self) -> str:
        why = f". {self.why}" if self.why else ""
        return f"advanced {self.actor}: {self.bought}{_xp(-self.price)}{why}"


class MilestoneReached(Fact):
    topics = ("pools",)
    icon = "award"
    notable = True

    actor: str
    skill: str
    uses: int

    def sentence(self) -> str:
        return f"brought {self.actor}'s {self.skill} to {self.uses} successes: a free advance"


class RelationshipShaken(Fact):
    topics = ("pools",)
    icon = "heart-crack"

    actor: str
    change: Change
    learned: str
    xp: int

    def sentence(self) -> str:
        return f"shook {self.actor}'s faith: {self.change}{_xp(self.xp)}. {self.learned}"


class ArcFact(Fact):
    topics = ("arcs", "pools")
    icon = "route"
    notable = True

    actor: str
    title: str
    xp: int

    @property
    def arc(self) -> str:
        return f"{self.actor}'s arc “{self.title}”"


class ArcBegun(ArcFact):
    def sentence(self) -> str:
        return f"began {self.arc}{_xp(self.xp)}"


class ArcAdvanced(ArcFact):
    done: str
    coming: str

    def sentence(self) -> str:
        coming = f"Next: {self.coming}" if self.coming else "It waits for the GM's verdict"
        return f"completed “{self.done}” in {self.arc}{_xp(self.xp)}. {coming}"


class ArcJudged(ArcFact):
    succeeded: bool

    def sentence(self) -> str:
        return f"judged {self.arc} a {'success' if self.succeeded else 'failure'}{_xp(self.xp)}"


class ArcAbandoned(ArcFact):
    def sentence(self) -> str:
        return f"abandoned {self.arc}"


class ArcBonded(ArcFact):
    name: str

    def sentence(self) -> str:
        return f"drew a new relationship from {self.arc}: {self.name} 1d4"
