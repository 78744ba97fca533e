"""Beginning a fight, filling it, and ending it."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import Q

from campaigns.core.context import Context, subscribe
from campaigns.core.editing import edit
from campaigns.core.forms import (
    Chips,
    CommandForm,
    EditForm,
    Line,
    Number,
    Picks,
    Prose,
    Ref,
    about,
)
from campaigns.core.runner import command
from campaigns.core.visibility import EVERYONE
from characters.party.facts import CharacterRetired
from characters.rolldown import game
from characters.rolldown.checks.commands.calling import check_withdraw
from characters.rolldown.checks.models import CALLED, OPEN, Check
from characters.rolldown.combat import fights
from characters.rolldown.combat.enemies import muster
from characters.rolldown.combat.facts import CombatantLeft, CombatantsCame, FightEnded
from characters.rolldown.combat.forms import fighter, shown_field
from characters.rolldown.combat.models import (
    UNDER_WAY,
    Block,
    Combatant,
    Creature,
    CreatureAttack,
    Fight,
    Harm,
    Shown,
    Side,
    block_of,
)
from characters.rolldown.combat.models.numbers import MOST_WOUNDS
from characters.rolldown.rest.facts import WatchDisturbed
from characters.rolldown.rest.rules.night import Event
from characters.rolldown.scenes.commands import wind_up
from characters.rolldown.sheet.forms import Dice
from characters.rolldown.sheet.models import IN_PARTY, Actor
from characters.rolldown.sheet.rules import written

from .initiative import INITIATIVE

COUNTS = (1, 2, 3, 4, 6)
SURPRISE = [("", "Nobody"), *Side.choices]


class Arrival(CommandForm):
    """How newcomers enter, whether from the bestiary or made up on the spot."""

    shown = shown_field(required=False, empty_value=Shown.NOTHING)
    ally = forms.BooleanField(label="On the party's side", required=False)

    def prepare(self) -> None:
        last = Block.visible_to(self.seat).last()
        self.initial["shown"] = last.shown if last else Shown.NOTHING

    def arguments(self) -> dict[str, Any]:
        data = dict(self.cleaned_data)
        return {"side": Side.PARTY if data.pop("ally") else Side.ENEMY, **data}


class MusterForm(Arrival):
    submit = ""
    template_name = "rolldown/combat/muster.html"

    only = Ref(Creature, required=False)  # When it is opened from one entry's card.
    pick = forms.ChoiceField(
        error_messages={
            "required": "Tap how many of which to add.",
            "invalid_choice": "That is no longer in the bestiary.",
        }
    )
    name = Line("Call them", 60, "Shapes in the fog", required=False)

    def prepare(self) -> None:
        super().prepare()
        only, self.counts = self.subject("only"), COUNTS
        self.creatures = {each.key: each for each in ([only] if only else self.choices("only"))}
        picks = [f"{key}:{count}" for key in self.creatures for count in COUNTS]
        self.fields["pick"].choices = zip(picks, picks, strict=True)  # type: ignore[attr-defined]

    def arguments(self) -> dict[str, Any]:
        data = super().arguments()
        key, count = data.pop("pick").split(":")
        del data["only"]
        return {"creature": self.creatures[key], "count": int(count), **data}


@command("Add enemies", MusterForm, game.gm)
def enemies_add(ctx: Context, *, creature: Creature, count: int, **how: Any) -> list[Combatant]:
    return muster(ctx, creature, count, **how)


class ImprovisedForm(Arrival):
    intro = "A simplified enemy, for this fight only."
    submit = "Add to the fight"
    field_order = ["name", "count", "initiative", "wounds", "target", "minimum", "fend", "fend_by"]

    name = Line("Name", 60, "Dockhand", half=True)
    count = Number("How many", 1, 12, initial=1)
    initiative = Dice("Initiative", "2d6")
    wounds = Number("Wounds", 1, MOST_WOUNDS, initial=1)
    target = Number("Target to hit", 2, 30, initial=7)
    minimum = Number("Minimum to hit", 0, 20, initial=0)
    fend = Number("Target to defend", 2, 30, initial=7)
    fend_by = Number("Minimum to defend", 1, 20, initial=1)


@command("Make up an enemy", ImprovisedForm, game.gm)
def enemies_improvise(
    ctx: Context,
    *,
    count: int,
    initiative: tuple[int, int],
    fend: int,
    fend_by: int,
    side: Side,
    shown: str,
    **numbers: Any,
) -> list[Combatant]:
    creature = Creature(initiative=written(*initiative), **numbers)
    attack = CreatureAttack(name="Attack", target=fend, minimum=fend_by)
    return muster(ctx, creature, count, attacks=[attack], side=side, shown=shown)


class JoinForm(CommandForm):
    submit = "Bring them in"

    fight = Ref(Fight, UNDER_WAY)
    actors = Picks(
        Actor, IN_PARTY, label="Who joins?", error_messages={"required": "Tick someone."}
    )

    def prepare(self) -> None:
        present = Combatant.visible_to(self.seat).filter(fights.FIGHTING)
        self.narrow("actors", ~Q(pk__in=present.values("actor")))


@command("Join the fight", JoinForm, game.gm)
def fight_join(ctx: Context, *, fight: Fight, actors: Iterable[Actor]) -> None:
    came = [str(fights.join(ctx, actor, Side.PARTY)) for actor in actors]
    ctx.announce(CombatantsCame(came), EVERYONE)


@subscribe(WatchDisturbed)
def fight_in_the_night(ctx: Context, fact: WatchDisturbed) -> None:
    """REST-8, R14: a watch that noticed nothing costs the party the first round."""
    if fact.event == Event.ATTACK:
        fights.begin(ctx, "" if fact.noticed else Side.PARTY)


@subscribe(CharacterRetired, game.KEY)
def go_on_without_them(ctx: Context, fact: CharacterRetired) -> None:
    if fight := fights.current(ctx.seat):
        fights.move_on(ctx, fight)


class FightForm(EditForm):
    fight = Ref(Fight, UNDER_WAY)
    surprised = Chips(
        label="Surprised", choices=SURPRISE, required=False, help_text="They lose the first round."
    )
    round = Number("Round", 1, 999)

    def prepare(self) -> None:
        fight = self.subject("fight")
        del self.fields["round" if fight and not fight.round else "surprised"]


@command("Change the fight", FightForm, game.gm)
def fight_edit(ctx: Context, *, fight: Fight, changes: dict[str, Any]) -> None:
    edit(ctx, fight, changes)


def dismiss(ctx: Context, combatant: Combatant) -> None:
    """Nothing goes on waiting for one who has left. An enemy leaves for good."""
    actor = combatant.actor
    moot = Q(actor=actor, purpose=INITIATIVE)
    if block_of(actor):
        moot = Q(actor=actor) | CALLED & Q(details__foe=actor.key)
        for harm in Harm.objects.filter(victim=actor, archived=False):
            harm.archive()
    for check in Check.objects.filter(OPEN, moot, room=ctx.room, archived=False):
        check_withdraw(ctx, check=check)
    if block_of(actor):
        actor.record.as_enemy.archive()
    combatant.acting = False
    combatant.archive()


@command("Take out of the fight", about(combatant=fighter()), game.gm)
def combatant_remove(ctx: Context, *, combatant: Combatant) -> None:
    dismiss(ctx, combatant)
    ctx.announce(CombatantLeft(combatant.actor.key, str(combatant)), EVERYONE, topics=["pools"])
    fights.move_on(ctx, combatant.fight)


class EndForm(CommandForm):
    submit = "End the fight"

    fight = Ref(Fight, UNDER_WAY)
    loot = Prose(
        "What the party finds", 1000, required=False, help_text="It goes in the log, for everyone."
    )
    end_scene = forms.BooleanField(
        label="End the scene too, and its momentum", required=False, initial=True
    )

    def prepare(self) -> None:
        if fight := self.subject("fight"):
            fallen = (c for c in fight.order() if c.down and c.side == Side.ENEMY)
            loot = Counter(
                block.loot for c in fallen if (block := block_of(c.actor)) and block.loot
            )
            self.initial["loot"] = "; ".join(
                f"{text} (×{times})" if times > 1 else text for text, times in loot.items()
            )


@command("End the fight", EndForm, game.gm)
def fight_end(ctx: Context, *, fight: Fight, loot: str, end_scene: bool) -> None:
    for combatant in fight.order():
        dismiss(ctx, combatant)
    fight.over = True
    fight.save()
    ctx.announce(FightEnded(fight.round, loot), EVERYONE)
    if end_scene:
        wind_up(ctx)
