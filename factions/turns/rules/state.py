"""The factions as a turn sees them: frozen, and plain enough for msgspec to store."""

from enum import StrEnum

from msgspec import Struct

from characters.rolldown.sheet.rules import Kind, Source
from factions.holdings.rules import Lent, Sort, at_hand, is_spent

MOST_RESOURCES = 12
# R54: nothing of these is stored, as R53 restores them every turn.
UNSTATTED = (Source("", "Leader", Kind.STAT, 2, 8, 8), Source("", "Skill", Kind.SKILL, 2, 6, 6))


class Action(StrEnum):
    """FAC-4's eight, and the two ways to do none of them."""

    ADVANCE = "advance"
    ATTACK = "attack"
    REPLENISH = "replenish"
    RECRUIT = "recruit"
    BUILD = "build"
    CRAFT = "craft"
    AID = "aid"
    BEFRIEND = "befriend"
    REST = "rest"
    IDLE = "idle"


class Mode(StrEnum):
    REVIEW = "review"
    AUTOMATIC = "automatic"
    PAUSED = "paused"


class Resource(Struct, frozen=True):
    source: Source
    sort: Sort = Sort.ASSET
    stronghold: bool = False
    home: str = ""  # The stronghold that it needs (R63).
    lent: Lent | None = None
    borrowed_from: tuple[str, str] | None = None  # The lender, and its resource.

    @property
    def recoverable(self) -> bool:
        """R65."""
        return not (self.lent or self.borrowed_from)


class Tie(Struct, frozen=True):
    source: Source
    other: str = ""  # Empty for a relationship with an individual.
    rival: bool = False


class Leader(Struct, frozen=True):
    key: str
    name: str
    sheet: tuple[Source, ...] = ()
    branch: str = ""  # The sub-faction that it is.
    player: bool = False


class Step(Struct, frozen=True):
    key: str
    text: str
    clock: str
    filled: int = 0
    segments: int = 3
    portent: str = ""
    price: int = 1  # The XP that it costs to take up (R33).
    final: bool = False
    reserved: bool = False


class Arc(Struct, frozen=True):
    key: str
    title: str
    steps: tuple[Step, ...] = ()  # Those still to do, the one in hand first.
    behind: str = ""  # The step that was finished last.
    told: bool = False  # Its last step is done. With no steps and not told, it has stalled.


class Project(Struct, frozen=True):
    """R61: a crafting clock, and what it yields."""

    clock: str
    segments: int
    target: int
    dice: tuple[int, int]
    filled: int = 0
    stronghold: bool = False


class Order(Struct, frozen=True, omit_defaults=True):
    """What a leader is to do. Whatever is left empty is chosen as R55 and R57 would."""

    action: Action
    key: str = ""  # Empty when the autopilot chose it.
    standing: bool = False
    leader: str = ""
    other: str = ""  # The faction attacked, aided or befriended; or the character aided.
    resource: str = ""  # The one attacked, lent or mended first.
    arc: str = ""
    name: str = ""  # Of whatever is made, or of an individual.
    sort: Sort | None = None
    project: Project | None = None
    pool: tuple[str, ...] = ()
    target: int | None = None
    minimum: int | None = None


class Deed(Struct, frozen=True, omit_defaults=True):
    """What a faction remembers of one action, so that later ones can refer to it."""

    action: Action
    leader: str
    about: str  # The key of the step, project or faction.
    name: str  # What it struck, finished or gained.
    succeeded: bool
    said: tuple[str, ...] = ()  # The phrasings that told it, to be spared for a while.


class Faction(Struct, frozen=True):
    key: str
    name: str
    leaders: tuple[Leader, ...] = ()
    resources: tuple[Resource, ...] = ()
    ties: tuple[Tie, ...] = ()
    effects: tuple[Source, ...] = ()  # Buffs and debuffs.
    arcs: tuple[Arc, ...] = ()
    orders: tuple[Order, ...] = ()
    grudges: tuple[str, ...] = ()  # Who has attacked it since its last turn.
    xp: int = 0
    fallen: bool = False  # R66
    dormant: bool = False  # FAC-17
    mode: Mode = Mode.REVIEW
    reveals: bool = True
    known: bool = False  # Every player has heard of it.
    goal: str = ""
    memory: tuple[Deed, ...] = ()

    @property
    def in_play(self) -> bool:
        return not (self.fallen or self.dormant)

    @property
    def is_spent(self) -> bool:
        """R66."""
        own = [each for each in self.resources if not each.borrowed_from]
        return bool(own) and all(is_spent(each.source, each.lent) for each in own)

    def resource(self, key: str) -> Resource | None:
        return next((each for each in self.resources if each.source.key == key), None)

    def tie(self, other: str) -> Tie | None:
        return next((tie for tie in self.ties if other and tie.other == other), None)

    def arc(self, key: str) -> Arc | None:
        return next((arc for arc in self.arcs if arc.key == key), None)

    def usable(self) -> list[Source]:
        """R55, R63, R65: the dice that it can roll today, best first and ties to the oldest."""
        found = []
        for each in self.resources:
            source = each.source
            if each.lent or each.home:
                home = self.resource(each.home)
                housed = not each.home or bool(home and home.source.size)
                source = at_hand(source, each.lent, housed=housed)
            if source.size:
                found.append(source)
        found.sort(key=weakness)
        return found

    def needy(self, *, strongholds: bool = True) -> list[Source]:
        """R59: what could recover, neediest first."""
        worn = [
            each.source
            for each in self.resources
            if each.source.size < each.source.maximum
            and each.recoverable
            and (strongholds or each.source.size or not each.stronghold)
        ]
        return sorted(worn, key=need) if len(worn) > 1 else worn


class RedLine(Struct, frozen=True):
    text: str
    key: str = ""  # Of the faction, resource or arc that it protects,
    words: str = ""  # or else what must not be mentioned.


class World(Struct, frozen=True):
    factions: tuple[Faction, ...]  # Oldest first.
    red_lines: tuple[RedLine, ...] = ()
    owed: int = 1  # How many turns.
    whole_turn_rest: bool = False  # H5
    per_die: bool = False  # H1


def weakness(source: Source) -> int:
    return -source.count * source.size


def need(source: Source) -> tuple[bool, int]:
    return source.size > 0, -source.steps_down
