"""What a blow can harm, and where its steps would best go."""

from collections.abc import Collection, Iterable, Sequence

from characters.rolldown.sheet.rules import MENTAL, STATS, Kind, Source, unconscious

PHYSICAL = "physical"
CATEGORIES = (
    "Any of physical, mental, equipment, armour and skills, or a source's name, with commas."
)
DISABLED_AT = 3
ARMOUR = (
    "armour",
    "armor",
    "mail",
    "plate",
    "shield",
    "buckler",
    "helm",
    "hide",
    "leather",
    "vest",
)
# R13: the book's other names for two stats.
_STATS = {
    PHYSICAL: STATS[:3],
    "mental": MENTAL,
    "stats": STATS,
    "strength": ("Might",),
    "will": ("Presence",),
    # VEH-9: called shots.
    **dict.fromkeys(["wheels", "legs"], ("Finesse",)),
    **dict.fromkeys(["engine", "heart"], ("Might",)),
    "hull": ("Grit",),
}
_KINDS = {"equipment": Kind.ITEM, "skills": Kind.SKILL, "relationships": Kind.RELATIONSHIP}


def _is_in(source: Source, term: str) -> bool:
    name = source.name.casefold()
    if term in _STATS:
        return source.kind == Kind.STAT and source.name in _STATS[term]
    if term in _KINDS:
        return source.kind == _KINDS[term]
    if term in ARMOUR[:2]:
        return source.kind == Kind.ITEM and any(word in name for word in ARMOUR)
    return source.kind != Kind.DEBUFF and term.removesuffix("s") in name


def eligible(sheet: Iterable[Source], category: str, rolled: Collection[str] = ()) -> list[Source]:
    """CBT-7, R18: whatever is in the category, like "armour, physical", or was rolled.

    A term that is not one of the broad ones is looked for in the sources' names.
    """
    terms = [term for part in category.casefold().split(",") if len(term := part.strip()) > 1]
    return [
        source
        for source in sheet
        if not source.exhausted
        and (source.key in rolled or any(_is_in(source, term) for term in terms))
    ]


def spread(sources: Sequence[Source], steps: int, *, to_hurt: bool) -> list[str]:
    """R17: a key for each step. STAT-2: steps with nowhere left to go are lost.

    Only exhausted stats bring anyone down. So whoever deals the steps goes for the weakest stat,
    and whoever takes them gives up the largest die.
    """
    left, keys = {each.key: each for each in sources}, []
    for _ in range(steps):
        if not (standing := [each for each in left.values() if not each.exhausted]):
            break
        if to_hurt:
            source = min(standing, key=lambda each: (each.kind != Kind.STAT, each.size))
        else:
            source = max(standing, key=lambda each: (each.size, each.kind != Kind.STAT))
        left[source.key] = source.stepped(-1)
        keys.append(source.key)
    return keys


def shortfall(groups: int, minimum: int) -> int:
    """CBT-6, R16: the steps that a defender loses to a simplified enemy."""
    return max(0, minimum - groups)


def downed(sheet: Sequence[Source]) -> str:
    """STAT-3. VEH-9, R50: what has fewer than six stats is a vehicle, and gives out sooner."""
    stats = [each for each in sheet if each.kind == Kind.STAT]
    if len(stats) < len(STATS):
        return "disabled" if sum(each.exhausted for each in stats) >= DISABLED_AT else ""
    return "unconscious" if unconscious(stats) else ""
