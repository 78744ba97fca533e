from typing import Any

from django.db.models import Q

from campaigns.core.context import Context, subscribe
from campaigns.core.editing import edit, put_away
from campaigns.core.facts import Edited, Fact
from campaigns.core.forms import CommandForm, EditForm, Line, Pick, Ref, about
from campaigns.core.runner import command
from characters.party.facts import CharacterLent, CharacterRetired, CharacterReturned
from characters.rolldown import game
from characters.rolldown.sheet.forms import Dice
from characters.rolldown.sheet.models import IN_PARTY, Actor
from factions.roster.facts import FactionGiven
from factions.roster.forms import FactionForm
from factions.roster.models import Faction
from factions.turns.models import Leader

from .appointing import admit, appoint, stat_block


class StatFields(CommandForm):
    headings = {"stat": "Statistics, if any"}

    stat = Line("Best stat", 60, "Wits", half=True, required=False)
    stat_dice = Dice("Its dice", "2d8", required=False)
    skill = Line("Best skill", 60, "Stealth", half=True, required=False)
    skill_dice = Dice("Its dice", "2d6", required=False)

    def arguments(self) -> dict[str, Any]:
        data = dict(self.cleaned_data)
        stat, skill = ((data.pop(name), data.pop(f"{name}_dice")) for name in ("stat", "skill"))
        if not (stat[0] or skill[0]):
            return {**data, "stat": None, "skill": None}
        return {**data, "stat": (stat[0] or "Presence", stat[1]), "skill": skill[0] and skill}


class LeaderForm(FactionForm, StatFields):
    intro = "Each leader takes one action a turn. One with no statistics rolls 2d8 + 2d6."
    submit = "Add the leader"
    field_order = ["name"]

    name = Line("Name", 80, "Captain Orrin")


@command("New leader", LeaderForm, game.gm)
def leader_add(
    ctx: Context, *, faction: Faction, name: str, stat: Any = None, skill: Any = None
) -> Leader:
    return _welcome(ctx, faction, stat_block(name, stat, skill) if stat else name)


class PlayerForm(FactionForm):
    intro = "Their player sees all of the faction, spends its XP and gives its orders."
    submit = "Put them in charge"

    actor = Pick(Actor, IN_PARTY, label="Character")


@command("Let a player lead", PlayerForm, game.gm)
def leader_add_player(ctx: Context, *, faction: Faction, actor: Actor) -> Leader:
    return _welcome(ctx, faction, actor)


def _welcome(ctx: Context, faction: Faction, who: str | Actor) -> Leader:
    leader = appoint(ctx, faction, who)
    ctx.announce(FactionGiven(faction.name, f"a leader: {leader}"), faction.insiders)
    return leader


class LeaderEditForm(EditForm):
    removal = "leader_remove"
    removal_label = "Stand down"

    leader = Ref(Leader)
    name = Line("Name", 80)

    def prepare(self) -> None:
        if leader := self.subject("leader"):
            self.initial["name"] = str(leader)
            if leader.branch or leader.is_player:
                self.intro, self.submit = f"{leader} is a leader of {leader.faction}.", ""
                del self.fields["name"]


@command("Change a leader", LeaderEditForm, game.gm)
def leader_edit(ctx: Context, *, leader: Leader, changes: dict[str, Any]) -> None:
    if leader.actor is None:
        edit(ctx, leader, changes)
    elif changes:
        before, leader.actor.record.name = str(leader), changes["name"]
        leader.actor.record.save()
        fact = Edited(before, [f"name {before} → {leader}"])
        ctx.announce(fact, leader.watchers, topics=[leader.topic])


class StatsForm(StatFields):
    headings = {}
    submit = "Give them these dice"

    leader = Ref(Leader, Q(actor=None, branch=None))
    stat = Line("Best stat", 60, "Wits", half=True)


@command("Give a leader statistics", StatsForm, game.gm)
def leader_stat(ctx: Context, *, leader: Leader, stat: Any, skill: Any) -> None:
    leader.actor, leader.name = stat_block(leader.name, stat, skill), ""
    leader.save()
    admit(ctx, leader.faction)
    ctx.announce(FactionGiven(str(leader), "statistics"), leader.watchers)


@command("Put a leader away", about(leader=Leader), game.gm)
def leader_remove(ctx: Context, *, leader: Leader) -> None:
    put_away(ctx, leader)
    admit(ctx, leader.faction)


def follow_the_players(ctx: Context, fact: Fact) -> None:
    """A faction's secrets go with its leader when the character changes hands or retires."""
    led = Q(leaders__archived=False, leaders__actor__record__as_character__isnull=False)
    for faction in Faction.objects.filter(led, room=ctx.room).distinct():
        admit(ctx, faction)


for kind in (Edited, CharacterLent, CharacterRetired, CharacterReturned):
    subscribe(kind, game.KEY)(follow_the_players)
