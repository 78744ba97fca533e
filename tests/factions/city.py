"""A Darkness Reforged table at the moment its first Act ends, and a City whose dice are set."""

from random import Random

from characters.reforged.downtime.models import current_round
from characters.reforged.group.models import group_loop
from characters.reforged.loops.models import Loop
from factions.briefing.models import Draft, DraftItem
from factions.briefing.rules import Slot
from factions.ledger.models import Entry
from meanwhile.demo.stage import LoadedDice
from tests.characters.reforged.cast import make_character, sleeper

SIGN, STIR, STRIKE, ACT = (4,), (4, 4), (6, 5, 4, 2), (6, 6)


class City:
    """Sam plays Drake, who owes a Severity 2 debt on his Sleeper Loop. Kit plays Mara."""

    def __init__(self, table, monkeypatch):
        self.table, self.gm, self.monkeypatch = table, table.gm, monkeypatch
        self.drake = make_character(table, table.sam)
        self.mara = make_character(table, table.kit, "Mara")
        self.do("act_begin", goal="Escape")
        self.do("stakes_once", risk=1, cost=3)
        shot = table.do(
            table.sam,
            "action_roll",
            faces=(4, 2, 3, 5),
            character=self.drake,
            loop=sleeper(self.drake),
            intent="Shoot the lock",
        )
        self.mark = table.do(table.sam, "action_take_mark", action=shot)
        self.do("act_end")
        self.debt = table.find(Entry, kind="debt")
        self.rig(SIGN)

    def do(self, command, **data):
        return self.table.do(self.gm, command, **data)

    def rig(self, roll, ticket=1, plan=()):
        """Dice that are not given show 1."""

        def dice(slot, name):
            faces = {"roll": roll, "draw": [ticket], "pool": plan}.get(name.split()[0])
            return Random(0) if faces is None else LoadedDice([*faces, *[1] * 20])

        self.monkeypatch.setattr(Slot, "dice", dice)

    @property
    def round(self):
        return current_round(self.gm)

    @property
    def veil(self):
        return group_loop(self.gm)

    def awakened(self, character):
        return Loop.objects.get(holder=character, kind="awakened")

    def plan(self, filled=0):
        entry = self.do("plan_add", faction="The Board", reach=2, text="Flood it", segments=8)
        self.table.set(entry.clock, filled=filled)
        return entry

    def roll(self, *faces, **more):
        """Everyone with a Move left passes, and the worker rolls."""
        if faces:
            self.rig(*faces, **more)
        for character in (self.drake, self.mara):
            if self.round.left_to(character):
                self.do("move_pass", character=character)
        self.table.work()
        return self.table.find(Draft, reviewed=False)

    def result(self, entry=None):
        """The latest roll, or the latest upkeep of `entry`."""
        slot = f"upkeep {entry.key}" if entry else "roll"
        return DraftItem.visible_to(self.gm).filter(slot=slot).last()

    def edit(self, row, **changes):
        self.table.amend("item_edit", "item", row, **changes)


def changes(row):
    return [effect.describe() for effect in row.item.effects]
