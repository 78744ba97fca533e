"""Asking a faction for help (FAC-15, R64)."""

from collections.abc import Sequence
from enum import StrEnum

from characters.rolldown.checks.rules import Result
from characters.rolldown.sheet.rules import Kind, Source

PURPOSE = "aid"
FAVOURS = {7: "Small", 9: "Moderate", 11: "Major"}
MODIFIER = 2
MOST_STRESS = 2
RECENT_NIGHTS = 3
GRATITUDE = Source("", "Recent quests", Kind.BUFF, 1, 6, 6, lasting=True)
SKILLS = ("diplomacy", "persuasion")


class Reply(StrEnum):
    AGREED = "agreed"
    PARTLY = "partly"
    REFUSED = "refused"
    OFFENDED = "offended"

    @property
    def words(self) -> str:
        return {
            Reply.AGREED: "They agree",
            Reply.PARTLY: "They agree on conditions, or give less",
            Reply.REFUSED: "They refuse",
            Reply.OFFENDED: "They refuse, and take offence",
        }[self]


def target(favour: int, *, crisis: bool, aligned: bool) -> int:
    return favour + MODIFIER * (crisis - aligned)


def stress(resources: Sequence[Source]) -> int:
    """Our ruling: a group for each third of its resources that is depleted."""
    worn = sum(bool(source.steps_down) for source in resources)
    return min(MOST_STRESS, 3 * worn // len(resources)) if resources else 0


def reply(result: Result) -> Reply:
    if result.succeeded:
        return Reply.AGREED
    if result.groups:
        return Reply.PARTLY
    return Reply.OFFENDED if result.botched else Reply.REFUSED


def bond_with(faction: str, sheet: Sequence[Source]) -> Source | None:
    """The relationship on a character's sheet that names the faction."""
    name = faction.casefold().removeprefix("the ")
    bonds = (each for each in sheet if each.kind == Kind.RELATIONSHIP)
    return next((bond for bond in bonds if name in bond.name.casefold()), None)


def suggested(faction: str, sheet: Sequence[Source]) -> list[Source]:
    presence = [each for each in sheet if each.kind == Kind.STAT and each.name == "Presence"]
    skills = [each for each in sheet if each.kind == Kind.SKILL and each.name.casefold() in SKILLS]
    best = max(skills, key=lambda skill: skill.count * skill.size, default=None)
    return [each for each in (*presence, best, bond_with(faction, sheet)) if each and each.size]
