"""Characters to pick up and play. Their answers are also the examples in the first scenes."""

from .rules import SPLITS

PARTS = ("", "_scene", "_hook", "_edge", "_source", "_reset")


def _answers(name: str, concept: str, split: int, sleeper: str, awakened: str) -> dict[str, str]:
    words = {"name": name, "concept": concept, "split": SPLITS[split]}
    for kind, loop in (("sleeper", sleeper), ("awakened", awakened)):
        words |= {kind + part: word for part, word in zip(PARTS, loop.split(" | "), strict=True)}
    return words


CHARACTERS = (
    _answers(
        "Ines Calloway",
        "A coroner whose patients keep appointments",
        0,
        "Night coroner | The mortuary at 3 a.m., with one drawer too many"
        " | An unclaimed body | Nothing shocks me | Nerve | Sunday lunch",
        "The Last Listener | The cold room, where a drowned man asked me the time"
        " | A voice in the drawer | The dead owe me | Warmth | A long bath",
    ),
    _answers(
        "Tomasz Wick",
        "A signalman who has seen the other timetable",
        0,
        "Signalman | The signal box at Gallow Junction, sixteen hours into a shift"
        " | Double shifts | Keys to every door | Sleep | The allotment",
        "Switcher of Ways | A platform that is on no plan, with a train due"
        " | A train out of time | Change the points | Bearings | Old maps",
    ),
    _answers(
        "Juno Okafor",
        "A pirate DJ with one listener too many",
        0,
        "Pirate DJ | A tower-block kitchen, on air, with the police on the stairs"
        " | The request line | Everyone's friend | Cash | A packed dance floor",
        "Voice of Static | The studio, still broadcasting with the plug pulled"
        " | Dead air | Speak on any speaker | Silence | The roof at dawn",
    ),
    _answers(
        "Marguerite Ash",
        "A bailiff who collects more than furniture",
        1,
        "Bailiff | A stranger's hallway, with a clipboard and a crying child"
        " | A hard-luck story | A foot in the door | Self-respect | Paying someone's rent",
        "The Repossessor | An emptied flat that had started to grow its tenants back"
        " | Something overdue | Take back a moment | Years | Winding her clocks",
    ),
    _answers(
        "Ravi Thorne",
        "A window cleaner who knows what looks out",
        2,
        "Window cleaner | A cradle on the fortieth floor, outside the wrong meeting"
        " | Saw too much | Nobody looks at me | Grip | Five-a-side",
        "Glasswalker | A shopfront whose reflection showed a different street"
        " | A face behind mine | Step through glass | Likeness | Sitting for a portrait",
    ),
    _answers(
        "Sister Odile",
        "A soup-kitchen nun who feeds the streets themselves",
        0,
        "Soup-kitchen nun | The church steps in sleet, with ten bowls for forty people"
        " | One more mouth | Shame the powerful | Faith | Night prayers",
        "Mother of Alleys | A dead end that whimpered when the diggers came"
        " | A street in pain | The City hides its own | Blood | Walking barefoot",
    ),
)

GROUPS = (
    {
        "group_scene": "A closed station, waiting for a train that we all heard",
        "group_hook": "The 00:41 is calling",
        "group_edge": "We hold the doors",
    },
    {
        "group_scene": "The funeral of someone none of us knew, with our names in the book",
        "group_hook": "Letters from the deceased",
        "group_edge": "One memory between us",
    },
    {
        "group_scene": "A lift, stuck between the twelfth and fourteenth floors",
        "group_hook": "The bell only we hear",
        "group_edge": "Find the missing floor",
    },
)


def examples(key: str) -> list[str]:
    return [answers[key] for answers in (*CHARACTERS[3:], *GROUPS) if key in answers]
