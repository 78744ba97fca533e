"""What a faction's arc pays (FAC-12, R60). The rest is a character's ledger."""

from characters.rolldown.advancement.rules import Stage

STEP_SEGMENTS = 3
ABANDONED_REWARD = 2
MOST_QUEST_BONUS = 3


def stages(count: int) -> list[Stage]:
    """The stages of an arc that is written out whole. A short one is left open to more steps."""
    if count < 3:
        return [Stage.OPENING, Stage.MIDDLE][:count]
    return [Stage.OPENING, *[Stage.MIDDLE] * (count - 3), Stage.CLIMAX, Stage.RESOLUTION]
