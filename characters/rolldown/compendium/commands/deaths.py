"""Death, resurrection and what passes to a successor (SET-11). Only a GM says that anyone dies."""

from django.db.models import Q

from campaigns.core.context import Context, subscribe
from campaigns.core.editing import put_away
from campaigns.core.forms import CommandForm, Line, Number, Pick, Ref, about
from campaigns.core.models import Seat
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from characters.party.commands import character_retire, character_return
from characters.party.facts import CharacterReturned
from characters.party.models import Character
from characters.rolldown import game
from characters.rolldown.compendium import rules
from characters.rolldown.compendium.facts import CharacterDied, CharacterRaised
from characters.rolldown.compendium.models import Death, DeathRule
from characters.rolldown.compendium.models.goods import MOST_COIN
from characters.rolldown.gear.commands import ITEMS, gear_pass, pay
from characters.rolldown.sheet.forms import SheetForm
from characters.rolldown.sheet.models import IN_PARTY, Actor

MOST_LEGACY = 9999


def _legacy(seat: Seat, actor: Actor) -> int:
    rule = DeathRule.in_force(seat)
    gains = actor.xp_entries.filter(amount__gt=0).exclude(reason="Starting XP")
    earned = sum(gains.values_list("amount", flat=True))
    return min(rules.legacy(earned, rule.legacy if rule else 0), MOST_LEGACY)


class DeathForm(SheetForm):
    submit = "Confirm the death"

    epitaph = Line("Epitaph", 120, "Went back for the water", required=False)
    legacy = Number(
        "Successor's XP", 0, MOST_LEGACY, required=False, help_text="On top of the usual."
    )
    heir = Pick(Actor, IN_PARTY, label="Who takes their things?", empty_label="Nobody", initial="")

    def prepare(self) -> None:
        if self.owner:
            self.intro = f"{self.owner} leaves the party, and their player can make a successor."
            self.initial["legacy"] = _legacy(self.seat, self.owner)
            self.narrow("heir", ~Q(pk=self.owner.pk))


@command("Record a death", DeathForm, game.gm)
def death_record(
    ctx: Context,
    *,
    actor: Actor,
    epitaph: str = "",
    legacy: int | None = None,
    heir: Actor | None = None,
) -> Death:
    items = list(actor.pools.filter(ITEMS, archived=False, kept_for=""))
    supplies = {"money": actor.money, "rations": actor.rations, "water": actor.water}
    if heir and (items or any(supplies.values())):
        gear_pass(ctx, actor=actor, taker=heir, items=items, **supplies)
    character = Character.objects.get(pk=actor.record_id)
    character_retire(ctx, character=character)
    ctx.announce(CharacterDied(character.name, epitaph), character.readers)
    legacy = _legacy(ctx.seat, actor) if legacy is None else legacy
    return Death.objects.create(character=character, epitaph=epitaph, legacy=legacy)


class RaiseForm(CommandForm):
    submit = "Raise them"

    death = Ref(Death)
    payer = Pick(Actor, IN_PARTY, label="Who pays?", empty_label="Nobody")
    price = Number("Price in coin", 0, MOST_COIN, initial=0)

    def prepare(self) -> None:
        self.initial["payer"] = self.choices("payer").order_by("-money").first()
        if rule := DeathRule.in_force(self.seat):
            self.intro, self.initial["price"] = rule.description, rule.raising_price or 0


@command("Raise the dead", RaiseForm, game.gm)
def death_raise(ctx: Context, *, death: Death, payer: Actor | None, price: int) -> None:
    rule = DeathRule.in_force(ctx.seat)
    with ctx.overridable(death.readers):
        if rule is None or rule.raising_price is None:
            raise Refused("In this setting, the dead stay dead.")
    paid = pay(ctx, payer, price) if payer else 0
    character_return(ctx, character=death.character)
    ctx.announce(CharacterRaised(death.character.name, str(payer or ""), paid), death.readers)


@command("Lay the dead to rest", about(death=Death), game.gm)
def death_close(ctx: Context, *, death: Death) -> None:
    put_away(ctx, death)


@subscribe(CharacterReturned, game.KEY)
def end_the_death(ctx: Context, fact: CharacterReturned) -> None:
    for death in Death.visible_to(ctx.seat).filter(character__key=fact.character):
        death.archive()
