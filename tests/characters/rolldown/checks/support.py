"""Sources, hands and a hero to make checks with."""

from campaigns.core.visibility import EVERYONE
from characters.party.models import Character
from characters.rolldown.checks import rules
from characters.rolldown.checks.models import Difficulty
from characters.rolldown.house.models import HouseRules
from characters.rolldown.sheet.models import Actor, Pool
from characters.rolldown.sheet.rules import STATS, Kind, Source, read_dice


def source(name="Might", dice="2d6", kind="stat", **nature):
    count, size = read_dice(dice)
    return Source(name, name, Kind(kind), count, size, size, **nature)


def showing(*faces, name="Might", size=20, kind="stat"):
    return rules.Throw(source(name, f"{len(faces)}d{size}", kind), faces=faces)


def hand_of(faces, debuff=(), contested=(), **house):
    debuffs = (showing(*debuff, name="Sprain", size=6, kind="debuff"),) if debuff else ()
    against = (showing(*contested, name="Ice", kind="debuff"),) if contested else ()
    return rules.Hand((showing(*faces),), debuffs, against, **house)


class Hero:
    """The book's goblin-slayer, with 3d8 in every stat."""

    def __init__(self, table, name="Hero", player=None):
        self.table, self.player = table, player or table.sam
        with table.arranging():
            record = Character.objects.create(name=name, player=self.player, audience=EVERYONE)
            self.actor = Actor.objects.create(record=record, audience=EVERYONE)
        for stat in STATS:
            self.give(stat, "3d8", "stat")
        self.give("Sword", "1d10", "skill")
        self.give("Zweihander", "2d6", "item")
        self.give("Sister", "4d6", "relationship")
        self.give("Guided Strike", "1d12", "buff")

    def __getitem__(self, name):
        return Pool.objects.get(actor=self.actor, name=name)

    def give(self, name, dice, kind, **nature):
        count, size = read_dice(dice)
        with self.table.arranging():
            return self.actor.pools.create(
                name=name, kind=kind, count=count, size=size, maximum=size, **nature
            )

    def pool(self, *names, effort=None):
        data = {"actor": self.actor.key, "buffs": []}
        for pool in map(self.__getitem__, names):
            if pool.kind == Kind.BUFF:
                data["buffs"].append(pool.key)
            else:
                data[pool.kind] = pool.key
        return data | {f"effort_{self[name].key}": by for name, by in (effort or {}).items()}

    def roll(self, *names, effort=None, by=None, **more):
        data = self.pool(*names, effort=effort) | more
        return self.table.do(by or self.player, "check_roll", **data)

    def apply(self, check, **more):
        self.table.do(self.player, "check_settle", check=check, **more)

    def worn(self):
        pools = self.actor.pools.all()
        return {pool.name: pool.size for pool in pools if pool.size != pool.maximum}

    def momentum(self):
        return sorted(pool.size for pool in self.actor.pools.filter(momentum=True, archived=False))


def set_difficulty(table, **changes):
    table.amend("difficulty_set", "difficulty", table.find(Difficulty), **changes)


def set_house_rules(table, **changes):
    table.amend("house_rules_set", "rules", table.find(HouseRules), **changes)
