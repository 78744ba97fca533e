"""What an action meant: its headline, its truth and what it threatens, with the past in view."""

from dataclasses import dataclass
from typing import TypeVar

from campaigns.core.words import listed
from characters.rolldown.sheet.rules import Kind
from factions.briefing.rules import choose

from . import effects as fx
from .acting import Act
from .deciding import Why, in_crisis, rivals
from .effects import Board, Change
from .phrases import PHRASES
from .state import Action, Deed, Faction
from .wording import ORDINALS, Voice, aim, bare, capital, possessive, spelled, the

C = TypeVar("C", bound=Change)
OLD_NEWS = 15  # One more blow in a long feud gives way to fresher headlines.


@dataclass
class Story:
    headline: str
    truth: str
    weight: int  # How much it matters, from 0 to 100.
    threat: str = ""
    omen: str = ""  # The deck of its portent,
    portent: str = ""  # unless the GM has written one.
    about: str = ""  # What later stories will know it by: a key and a name.
    name: str = ""
    succeeded: bool = True


class Narrator:
    def __init__(self, act: Act, before: Board, voice: Voice) -> None:
        self.act, self.before, self.voice = act, before, voice
        self.us, self.words = act.faction, voice.words
        foes = [before[key] for key in rivals(self.us) if key in before and before[key].in_play]
        rolled = act.roll.own if act.roll else []
        means = [bare(each.name) for each in rolled if self.us.resource(each.key)]
        self.words.update(
            us=the(self.us.name),
            who=the(act.leader.name),
            goal=aim(self.us.goal),
            rival=the(foes[0].name) if foes else "",
            rival_aim=_in_hand(foes[0]) if foes else "",
            attacker=next((the(before[key].name) for key in self.us.grudges if key in before), ""),
            means=means[voice.rng.randint(0, len(means) - 1)] if means else "",
        )

    def say(self, *decks: str) -> str:
        return " ".join(filter(None, (self.voice.say(PHRASES, deck) for deck in decks if deck)))

    def found(self, kind: type[C]) -> list[C]:
        return [effect for effect in self.act.effects if isinstance(effect, kind)]

    def story(self) -> Story:
        order = self.act.order
        tell = {
            Action.ADVANCE: self._advance,
            Action.ATTACK: self._attack,
            Action.REPLENISH: self._replenish,
            Action.AID: self._aid,
            Action.BEFRIEND: self._befriend,
            Action.REST: self._rest,
            Action.IDLE: self._idle,
        }.get(order.action, self._project if order.project else self._gain)
        story = tell()
        story.truth = f"{story.truth} {self._cost()}".strip()
        for fall in self.found(fx.Collapse):
            self.words["fallen"] = the(fall.name)
            story.headline, story.weight, story.omen = self.say("collapse!"), 100, "collapse"
            story.threat = f"{fall.name} will take no more turns, unless you bring them back."
        return story

    def _cost(self) -> str:
        """Only wear that will be felt is worth a sentence. The rest shows as before → after."""
        worn = [
            each.source.stepped(each.by)
            for each in self.found(fx.StepPool)
            if each.by < 0 and not each.owner and each.source.kind == Kind.RESOURCE
        ]
        self.words["spent"] = listed(bare(each.name) for each in worn if each.exhausted)
        self.words["cost"] = listed(bare(each.name) for each in worn if each.steps_down >= 2)
        return self.say("spent") or self.say("cost")

    def _earlier(self, about: str) -> list[Deed]:
        """Its earlier tries at the same thing, which also gives the words that count them."""
        tries = [deed for deed in self.us.memory if deed.about == about]
        starter = tries[0].leader if tries and tries[0].leader != self.act.leader.name else ""
        count = len(tries) + 1
        self.words.update(tries=spelled(count), nth=spelled(count, ORDINALS), starter=the(starter))
        return tries

    def _advance(self) -> Story:
        arc = self.us.arc(self.act.order.arc)
        assert arc
        step, *later = arc.steps
        tries = self._earlier(step.key)
        self.words.update(aim=aim(step.text), arc=aim(arc.title), behind=aim(arc.behind))
        self.words.update(next=aim(later[0].text) if later else "", left=spelled(len(later)))
        filled = step.filled + sum(each.by for each in self.found(fx.FillClock))
        if self.found(fx.FinishStep):
            if step.final and not later:
                story = Story(self.say("arc-done!"), self.say("arc-done"), 90, self.say("verdict"))
            else:
                how = "done-at-last" if tries or step.filled else "done-at-once"
                how = "done-after-failing" if tries and not tries[-1].succeeded else how
                last = len(later) == 1 and later[0].final
                threat = self.say("next-is-last" if last else "next") if later else ""
                threat = threat or "The arc has no next step, and will stall until you write one."
                story = Story(self.say("done!"), self.say(how), 70 if last else 55, threat)
            story.omen, story.portent = "step-done", step.portent
        elif filled > step.filled:
            nearly = step.segments - filled == 1
            begun = tries or step.filled
            truth = self.say("more-progress" if begun else "strides" if nearly else "progress")
            threat = self.say("nearly" if nearly else "early")
            story = Story(self.say("progress!"), truth, 25, threat, "progress")
        elif self.act.roll and self.act.roll.succeeded:  # R3: a success with a margin of 0.
            truth = self.say("standstill")
            story = Story(self.say("standstill!"), truth, 20, self.say("early"), "progress")
        else:
            truth = self.say("setback-again" if tries else "setback")
            story = Story(self.say("setback!"), truth, 50, self.say("hook"), "setback")
            story.succeeded = False
        story.about = step.key
        return story

    def _attack(self) -> Story:
        act, roll = self.act, self.act.roll
        assert roll
        foe, now = self.before[act.order.other], act.board[act.order.other]
        struck = foe.resource(roll.contested[0].key)
        assert struck
        ours, theirs = _blows(self.us, foe), _blows(foe, self.us)
        losses = [e.source.stepped(e.by) for e in self.found(fx.StepPool) if e.faction == foe.key]
        self.words.update(
            them=the(foe.name),
            their=possessive(the(foe.name)),
            their_aim=_in_hand(foe),
            our_aim=_in_hand(self.us),
            bystander=choose(_bystanders(self.before, self.us, foe), self.voice.rng),
            struck=bare(struck.source.name),
            ruined=listed(bare(each.name) for each in losses if each.exhausted),
            enemy=the(theirs[-1].leader if theirs else foe.name),
            wound=bare(theirs[-1].name) if theirs else "",
            last=bare(ours[-1].name) if ours and ours[-1].name != struck.source.name else "",
            raid=spelled(len(ours) + 1, ORDINALS) if not theirs else "",
        )
        revenge = foe.key in self.us.grudges
        feud = _feud(ours, theirs)
        past = feud or ("grudge" if revenge else "siege" if ours else "first-blood")
        if in_crisis(now):  # Mending takes one leader's turn, which is all that some have.
            threat = self.say("reeling" if len(now.leaders) < 2 else "hurt")
        else:
            threat = self.say("attrition" if feud else "reprisal")
        if not roll.margin:
            story = Story(self.say("repelled!"), self.say(past, "repelled"), 35, threat, "repelled")
        else:
            again = ours and ours[-1].succeeded and ours[-1].name == struck.source.name
            blow = ("wrecked" if self.words["ruined"] else "hit") + ("-again" if again else "")
            weight = (70 if self.words["ruined"] else 55) - (20 if again else 0)
            headline = self.say("feud!" if feud else "revenge!" if revenge else "hit!")
            story = Story(headline, self.say(past, blow), weight, threat, f"struck-{struck.sort}")
        story.weight -= OLD_NEWS * bool(feud)
        story.about, story.name, story.succeeded = foe.key, struck.source.name, roll.margin > 0
        return story

    def _restored(self) -> str:
        mended = [each.source for each in self.found(fx.StepPool) if each.by > 0]
        resources = [bare(each.name) for each in mended if each.kind == Kind.RESOURCE]
        ties = [f"tie with {the(each.name)}" for each in mended if each.kind == Kind.RELATIONSHIP]
        self.words["things"] = listed(resources + ties)
        return self.words["things"]

    def _replenish(self) -> Story:
        mended = bool(self._restored())
        headline = f"{self.us.name} {'made good some losses' if mended else 'failed to recover'}"
        story = Story(headline, self.say("mended" if mended else "unmended"), 10, succeeded=mended)
        if in_crisis(self.act.board[self.us.key]):
            story.threat = "They are still badly worn, and an enemy would find them easy prey."
        return story

    def _gain(self) -> Story:
        action, gained = self.act.order.action, self.found(fx.GainResource)
        if not gained:
            return Story(f"{self.us.name} failed to grow", self.say("no-gain"), 5, succeeded=False)
        name = gained[0].resource.source.name
        self.words["thing"] = bare(name)
        truth = self.say("recruited" if action == Action.RECRUIT else "built")
        omen = "" if self.act.why == Why.SMALL else action.value
        return Story(f"{self.us.name} gained the {bare(name)}", truth, 15, omen=omen, name=name)

    def _project(self) -> Story:
        order, us = self.act.order, self.us.name
        assert order.project
        thing, omen = bare(order.name), order.action.value
        self._earlier(order.project.clock)
        gain = sum(each.by for each in self.found(fx.FillClock))
        if self.found(fx.GainResource):
            threat = f"From now on they can bring the {thing} to bear."
            story = Story(f"{us} finished the {thing}", self.say("work-done"), 65, threat, omen)
        elif gain:
            left = order.project.segments - order.project.filled - gain
            threat = "At this pace it will be ready next turn." if left <= gain else ""
            story = Story(f"{us} worked on the {thing}", self.say("work"), 10, threat, omen)
        else:
            story = Story(f"Work stalled on the {thing}", self.say("no-work"), 10, succeeded=False)
        story.about = order.project.clock
        return story

    def _aid(self) -> Story:
        (loan,) = self.found(fx.LendResource)
        thing, them = bare(loan.copy.name), the(loan.name)
        truth = capital(f"{self.words['who']} put the {thing} at the disposal of {them}.")
        threat = f"Until the loan is closed, the {thing} cannot recover at home."
        return Story(f"{self.us.name} came to the aid of {them}", truth, 40, threat, "aid")

    def _befriend(self) -> Story:
        order, us, who = self.act.order, self.us.name, capital(self.words["who"])
        them = the(self.before[order.other].name if order.other else order.name)
        if not self.found(fx.GainTie):
            truth = f"{who} was heard out politely by {them}, and shown the door."
            return Story(f"{us} courted {them} in vain", truth, 20, succeeded=False)
        truth = f"{who} came back from {them} with an understanding."
        rival = self.words["rival"]
        threat = capital(f"{rival} will not like it.") if rival and rival != them else ""
        return Story(f"{us} made a friend of {them}", truth, 35, threat, "befriend")

    def _rest(self) -> Story:
        truth = self.say("rest") if self._restored() else "The turn ended, and its grudges with it."
        return Story(f"{self.us.name} rested", truth, 0)

    def _idle(self) -> Story:
        return Story(f"{self.us.name} waited", self.say("idle"), 0, succeeded=False)


def _in_hand(faction: Faction) -> str:
    return next((aim(arc.steps[0].text) for arc in faction.arcs if arc.steps), "")


def _blows(attacker: Faction, defender: Faction) -> list[Deed]:
    return [d for d in attacker.memory if d.action == Action.ATTACK and d.about == defender.key]


def _feud(ours: list[Deed], theirs: list[Deed]) -> str:
    """The deck for how a feud has been going, once each side has struck twice."""
    if min(len(ours), len(theirs)) < 2:
        return ""
    lead = sum(d.succeeded for d in ours[-2:]) - sum(d.succeeded for d in theirs[-2:])
    return "feud-winning" if lead > 0 else "feud-losing" if lead < 0 else "feud"


def _bystanders(board: Board, *sides: Faction) -> list[str]:
    """The factions with plans of their own, and no part in either side."""

    def parts(faction: Faction) -> set[str]:
        return {faction.key, *(each.branch for each in faction.leaders if each.branch)}

    involved = {key for side in sides for key in parts(side)}
    free = (each for each in board.values() if each.in_play and involved.isdisjoint(parts(each)))
    return [the(each.name) for each in free if each.arcs]
