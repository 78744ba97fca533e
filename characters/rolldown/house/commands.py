from typing import Any

from django import forms

from campaigns.core.context import Context, subscribe
from campaigns.core.editing import edit
from campaigns.core.facts import CampaignFounded
from campaigns.core.forms import Chips, EditForm, Number, Ref
from campaigns.core.runner import command
from characters.rolldown import game

from .models import DebuffTargets, FactionRest, HouseRules, Momentum, OpposedAttacks


@subscribe(CampaignFounded, game.KEY)
def set_default_house_rules(ctx: Context, fact: CampaignFounded) -> None:
    HouseRules.objects.create()


class HouseRulesForm(EditForm):
    intro = "The book leaves these open. Changes hold from the next roll, character or camp."

    rules = Ref(HouseRules)
    debuff_targets = Chips(
        label="A debuff",
        choices=DebuffTargets.choices,
        help_text="A debuff that rolls 1, 2 and 3 takes dice worth 6, or three separate covers.",
    )
    momentum = Chips(
        label="Momentum that a character keeps",
        choices=Momentum.choices,
        help_text="Either way, it ends with the scene.",
    )
    opposed_attacks = Chips(
        label="An attack on someone with stats",
        choices=OpposedAttacks.choices,
        help_text="Either way, the side with more groups deals the difference.",
    )
    starting_xp = Number("Starting XP", 0, 1000, help_text="The book suggests 30.")
    faction_rest = Chips(
        label="A faction's rest",
        choices=FactionRest.choices,
        help_text="A whole turn of rest restores every resource and relationship by a step.",
    )
    scarcity = forms.BooleanField(
        label="Count food and water",
        required=False,
        help_text="Without it, every camp has a meal, and sheets show no supplies.",
    )


@command("House rules", HouseRulesForm, game.gm)
def house_rules_set(ctx: Context, *, rules: HouseRules, changes: dict[str, Any]) -> None:
    edit(ctx, rules, changes)
