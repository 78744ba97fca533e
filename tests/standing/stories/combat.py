"""Goblins and an ogre on the causeway."""

from campaigns.core.context import acting
from characters.rolldown.checks.models import OPEN, Check
from characters.rolldown.combat.models import Combatant, Creature, Fight, Harm

GAME = "rolldown"
FEATURES = ["characters.rolldown.combat", "characters.rolldown.checks.commands.answering"]


def clear_the_table(stage):
    for check in Check.visible_to(stage.gm).filter(OPEN):
        stage.do(stage.gm, "check_withdraw", check=check)


def play(stage):
    gm, dev = stage.gm, stage.players[0]
    clear_the_table(stage)

    def add(name, count, **how):
        return stage.do(gm, "enemies_add", pick=f"{Creature.named(gm, name).key}:{count}", **how)

    def called(actor):
        return Check.objects.get(OPEN, actor=actor, archived=False)

    [goblin], [ogre] = add("Goblin", 1), add("Reef ogre", 1, shown="everything")
    for block in (goblin.actor.block, ogre.actor.block):
        stage.secret(block.notes), stage.secret(block.loot)
    fight = stage.find(Fight, over=False)
    maren, *others = (each for each in fight.order() if each.actor.is_character)
    for other in others:
        stage.do(gm, "combatant_remove", combatant=other)
    stage.do(gm, "initiative_roll", fight=fight, faces=[4, 4, 4, 6, 6, 6])
    stage.do(dev, "check_answer", check=called(maren.actor), faces=[6, 6, 6])
    stage.do(gm, "initiative_hurry", fight=fight)

    stage.do(dev, "turn_delay", combatant=maren, after=ogre)
    stage.do(gm, "attack_repeat", actor=ogre.actor, victim=maren, faces=[2] * 7)
    stage.do(dev, "check_forgo", check=called(maren.actor))
    stage.do(dev, "harm_assign", harm=stage.find(Harm))
    stage.do(dev, "turn_end", combatant=maren)
    stage.do(gm, "enemy_attack", strike=goblin.actor.strikes.get(), victim=maren)

    with acting(gm, "story"):  # As when everyone was down, and then someone came round.
        stalled = stage.find(Combatant, acting=True)
        stalled.acting = False
        stalled.save()
    stage.do(gm, "fight_resume", fight=fight)
