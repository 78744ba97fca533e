"""A wizard to cast with."""

import json
from pathlib import Path

from characters.rolldown.checks.models import CALLED, Check
from characters.rolldown.combat.models import Combatant
from characters.rolldown.magic.models import Known, Spell
from characters.rolldown.rest.facts import CampLeft
from tests.characters.rolldown.checks.support import Hero
from tests.table import fresh

EXAMPLES = json.loads(Path(__file__).with_name("examples.json").read_text())


class Wizard(Hero):
    """3d8 in every stat, 10 XP and 500 coin."""

    def __init__(self, table, name="Ada", player=None):
        super().__init__(table, name, player)
        table.set(self.actor, xp=10, money=500)
        self.actor = fresh(self.actor)

    def spell(self, name):
        return Spell.named(self.table.gm, name)

    def page(self, name):
        return Known.objects.get(actor=self.actor, name=name, archived=False)

    def knows(self, name, **mastery):
        known = self.table.do(
            self.table.gm, "spell_grant", actor=self.actor, spell=self.spell(name)
        )
        self.table.set(known, **mastery)
        return fresh(known)

    def cast(self, name, faces, *pool, **more):
        data = self.pool(*pool or ["Intellect"]) | more
        return self.table.do(self.player, "spell_cast", known=self.page(name), faces=faces, **data)

    def call(self):
        return Check.objects.get(CALLED, actor=self.actor, archived=False)

    def answer(self, faces):
        """Roll the pool that a call suggests."""
        return self.table.do(self.player, "check_answer", check=self.call(), faces=faces)

    def passing(self):
        pools = self.actor.pools.filter(kind__in=["buff", "debuff"], momentum=False, archived=False)
        return {pool.name: pool.source.dice for pool in pools if pool.name != "Guided Strike"}

    def sleep(self):
        with self.table.arranging() as ctx:
            ctx.announce(CampLeft("", slept=True), self.actor.audience)


def fighter(name):
    return Combatant.objects.get(actor__record__name=name, archived=False)


def line_up(table, *names):
    """Give the fight its order, which starts round one."""
    for place, name in enumerate(names):
        table.amend("combatant_edit", "combatant", fighter(name), initiative=20 - place)
