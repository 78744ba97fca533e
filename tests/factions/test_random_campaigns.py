"""Seeded campaigns of Darkness Reforged, played at random through the real commands."""

from collections import Counter
from random import Random

import pytest

from campaigns.core import context
from campaigns.core.models import Event, Job
from campaigns.core.runner import Rejected
from characters.party.models import Character
from characters.reforged.acts.models import current_act
from characters.reforged.downtime.models import Move, Round, current_round
from characters.reforged.downtime.shop import Shop
from characters.reforged.loops.models import Loop, Sheet
from characters.reforged.marks.models import Mark
from characters.reforged.traces.models import Trace
from factions.briefing.models import HELD, PENDING, Draft, DraftItem
from factions.ledger.models import Entry
from tests.characters.reforged.cast import make_character
from tests.table import Table

pytestmark = pytest.mark.once

SEEDS, ACTS = (1, 2), 5


class Campaign:
    """Legal and illegal choices alike are sent, never overridden, and the rules are left to it."""

    def __init__(self, seed, done):
        self.table, self.rng, self.done = Table("reforged"), Random(seed), done
        self.gm, self.resonance = self.table.gm, 0
        for seat in self.table.players:
            # Enough Scars to run into the caps within a few Acts.
            self.table.set(make_character(self.table, seat, seat.name).reforged_sheet, scars=40)
        self.send("plan_add", faction="The Board", reach=3, text="Flood it", segments=4)

    def pick(self, rows):
        return self.rng.choice(list(rows) or [None])

    def any(self, model, *where, **lookup):
        return self.pick(model.visible_to(self.gm).filter(*where, **lookup))

    def send(self, command, seat=None, **data):
        reviewing = command.startswith(("draft_", "item_"))
        before, result = reviewing and self.lasting(), None
        try:
            result = self.table.do(seat or self.gm, command, **data)
            self.done[command] += 1
        except Rejected as rejection:
            self.done["at a cap"] += "cannot go past" in str(rejection)
        if reviewing:
            assert self.lasting() == before, "A proposal went past its limits."
        self.check()
        return result

    def lasting(self):
        room = self.table.room
        return (
            list(
                Loop.objects.filter(room=room).values_list(
                    "dice", "source_level", "holder__archived"
                )
            ),
            list(Sheet.objects.filter(room=room).values_list("scars")),
            list(Trace.visible_to(self.gm).filter(permanent=True).values_list("phrase")),
        )

    def check(self):
        """GRP-2, GRP-5, GRP-6, GRP-7, D13"""
        group, *personal = Loop.visible_to(self.gm).select_related("holder")
        assert 0 <= group.source <= 10 - group.dice == group.source_level
        assert group.dice >= self.resonance
        self.resonance = group.dice
        for loop in personal:
            assert 0 <= loop.source <= loop.source_level <= group.dice + 2
            assert (1 if loop.holder.archived else group.dice) <= loop.dice <= group.dice + 2

    def play_act(self):
        self.send("act_begin", goal="Get out")
        assert current_act(self.gm), "The Downtime could not be left."
        self.send("resonance_raise", change="The river turns")
        self.send("entry_add", kind=self.pick(["omen", "activity"]), text="A whisper")
        for _ in range(3):
            self.act(self.any(Character))
            self.send("trace_distil", phrase="A glimpse")
        if away := self.pick(Character.retired(self.gm)):
            self.send("character_return", character=away)
        elif self.rng.random() < 0.4:
            self.send("character_retire", character=self.any(Character))
        self.send("act_end")

    def act(self, character):
        loop = self.pick([self.any(Loop, holder=character), self.any(Loop, kind="group")])
        self.send("stakes_once", risk=self.rng.randint(1, 2), cost=self.rng.randint(2, 4))
        faces = [self.rng.randint(1, 6) for _ in range(loop.dice)]
        action = self.send("action_roll", character=character, loop=loop, faces=faces)
        paying = {self.pick(["sleeper", "awakened", "group"]): max(1, action.cost - action.total)}
        choice = self.pick(["action_pay", "action_push_through", "action_take_mark"])
        for command in (choice, "action_take_mark", "action_accept_failure"):
            self.send(command, character.player, action=action, **paying)

    def play_downtime(self):
        for _ in range(self.rng.randint(1, 2)):
            round = current_round(self.gm)
            if round.state != "moving":
                break
            for _ in range(4):
                self.move(self.any(Character))
            self.send("round_close", round=round)
            self.table.work()
            self.review()
        for round in Round.visible_to(self.gm).filter(act__isnull=False):
            spent = Counter(move.character_id for move in round.standing)
            assert max(spent.values(), default=0) <= (2 if round.number == 1 else 1)

    def move(self, character):
        offers = Shop(self.gm, character).levels
        purchase = self.pick([offers[2], offers[2], *offers]).code
        command, data = self.pick(
            [
                *[("move_spend", {"purchase": purchase})] * 4,
                ("move_reset", {"loop": self.any(Loop, holder=character)}),
                ("move_gather", {"name": "Cash", "shape": self.pick(["pool", "trace"])}),
                ("move_resolve", {"debt": self.any(Mark, is_debt=True), "how": "I pay"}),
            ]
        )
        self.send(command, character.player, character=character, **data)
        if self.rng.random() < 0.15:
            self.send("event_undo", event=Event.visible_to(self.gm).latest("pk"))

    def review(self):
        if self.rng.random() < 0.5:
            self.send("move_reject", move=self.any(Move, round=current_round(self.gm)))
        for _ in range(3):
            if item := self.any(DraftItem, PENDING | HELD):
                self.send("draft_redo", draft=item.draft)
                ruling = self.pick(["item_accept", "item_hold", "item_veto", "item_reroll"])
                self.send(ruling, item=item)
        if draft := self.any(Draft, reviewed=False):
            self.send("draft_redo", draft=draft)
            self.send("draft_accept", draft=draft)
        debts = Entry.visible_to(self.gm).filter(kind="debt")
        assert debts.count() == Mark.visible_to(self.gm).filter(is_debt=True).count()


@pytest.mark.thorough
def test_random_campaigns_never_break_a_cap_or_the_shared_track(db, monkeypatch):
    done = Counter()
    for seed in SEEDS:
        monkeypatch.setattr(context, "live_dice", Random(seed))
        # Upkeep's dice are named after their entry's key, so the keys are seeded too.
        monkeypatch.setattr("secrets.choice", Random(f"keys {seed}").choice)
        campaign = Campaign(seed, done)
        for _ in range(ACTS):
            campaign.play_act()
            campaign.play_downtime()

    assert not Job.objects.exclude(error="", finished_at__isnull=False).exists()
    exercised = {"at a cap", "resonance_raise", "character_return", "move_spend", "move_reset"}
    exercised |= {"action_take_mark", "draft_accept", "item_accept", "item_hold", "item_reroll"}
    assert exercised <= set(+done)
