"""The questions of the first scenes (LOOP-4). Each answer is one part of a Loop."""

from dataclasses import dataclass, replace

from campaigns.core.refusal import Refused
from characters.reforged.loops.rules import STARTING_DICE


@dataclass(frozen=True)
class Question:
    key: str
    scene: str
    ask: str
    becomes: str  # What the answer is in the rules, so that answering teaches them.
    longest: int = 80
    choices: tuple[str, ...] = ()

    @property
    def loop(self) -> str:
        kind = self.key.partition("_")[0]
        return kind if kind in ("sleeper", "awakened", "group") else ""

    def put_to(self, name: str) -> "Question":
        return replace(self, scene=self.scene.format(name=name), ask=self.ask.format(name=name))

    def check(self, answer: str) -> None:
        if not answer:
            raise Refused("Answer in a few words, or borrow one of the examples.")
        if self.choices and answer not in self.choices:
            raise Refused("Choose one of the answers on offer.")
        if len(answer) > self.longest:
            raise Refused(f"Keep it to {self.longest} characters. That is {len(answer)}.")


SPLITS = tuple(f"Sleeper {day}, Awakened {night}" for day, night in STARTING_DICE)

CHARACTER = (
    Question(
        "name",
        "Nine million people live in the City, and nobody remembers arriving. One of them has "
        "just looked up.",
        "What are they called?",
        "Two short scenes follow, one for each of their lives. Say your answers aloud.",
    ),
    Question(
        "sleeper",
        "The City has a use for {name}. It need not be safe or legal, only easy to overlook.",
        "What does everyone take you for?",
        "This names your Sleeper Loop: the life that fits in.",
        60,
    ),
    Question(
        "sleeper_scene",
        "It is late on an ordinary day, and {name} should have gone home an hour ago.",
        "Where do we find you?",
        "Your Hook and Edge will recall this scene. They apply when a moment feels like it.",
        300,
    ),
    Question(
        "sleeper_hook",
        "You promised yourself that last time was the last time. Yet here you are.",
        "What pulled you in again?",
        "Your Hook: a negative Trace that keeps leading you into trouble.",
    ),
    Question(
        "sleeper_edge",
        "It goes wrong, quickly. Anyone else would be finished.",
        "What gets you out?",
        "Your Edge: a positive Trace that lets you try what others cannot.",
    ),
    Question(
        "sleeper_source",
        "You walk away, but lighter by something.",
        "What did you run low on?",
        "Your Source: spend it to Pay the Cost when a roll falls short.",
        40,
    ),
    Question(
        "sleeper_reset",
        "A few days later you are nearly yourself. The habit that mends you will lead you back.",
        "How do you recover?",
        "Your Reset: in Downtime it refills the Source, and this one restores 1 Veil too.",
    ),
    Question(
        "awakened_scene",
        "Once, the City slipped, and {name} saw what it is made of. Tonight it slips again.",
        "Where are you, and what is wrong with the place?",
        "The second scene. Your other Hook and Edge will recall it.",
        300,
    ),
    Question(
        "awakened_hook",
        "Everyone else walks past. You never can.",
        "What calls to you?",
        "The Hook of your Awakened Loop.",
    ),
    Question(
        "awakened_edge",
        "It has noticed you, and the way out is a wall now.",
        "What impossible thing do you do?",
        "The Edge of your Awakened Loop.",
    ),
    Question(
        "awakened_source",
        "Power here is only ever borrowed.",
        "What part of you does it burn?",
        "The Source of your Awakened Loop.",
        40,
    ),
    Question(
        "awakened_reset",
        "Morning comes. There is one thing that helps, and your other life has no room for it.",
        "How do you get it back?",
        "The Reset of your Awakened Loop. The City will set your two Loops against each other.",
    ),
    Question(
        "awakened",
        "Word gets around, behind the Veil.",
        "What do they call you there?",
        "This names your Awakened Loop.",
        60,
    ),
    Question(
        "split",
        "Two lives, and not enough of {name} for both.",
        "Which is winning?",
        "Your Loop Dice: how many you roll for each life. These numbers are a house rule.",
        choices=SPLITS,
    ),
    Question(
        "concept",
        "Someone who knew both halves is asked about {name}.",
        "How do they sum you up?",
        "One line for the top of your sheet.",
        120,
    ),
)

GROUP = (
    Question(
        "group_scene",
        "None of you arranged it, but on the same night you all end up in the same place.",
        "Where do you meet?",
        "The Call and the Bond will recall this scene. Talk it over; anyone may type.",
        300,
    ),
    Question(
        "group_hook",
        "Each of you tried to stay away, and each of you was brought by the same thing.",
        "What can none of you ignore?",
        "The Call: the Group's Hook, a negative Trace for all of you.",
    ),
    Question(
        "group_edge",
        "The trail ends at something that none of you could get past alone.",
        "What can you do only together?",
        "The Bond: the Group's Edge. You also share Resonance to roll, and Veil to burn.",
    ),
)
