"""What the characters notice when the GM has written nothing better. None gives the cause away."""

BY_TIER = {
    "Sign": (
        "Every clock on the platform is four minutes slow, and nobody else has noticed.",
        "The same grey car has been parked outside for three days. The rain does not bead on it.",
        "A busker plays a tune that one of you has only ever heard in a dream.",
        "The pigeons have left the square.",
    ),
    "Stir": (
        "A street you walked down last week is not on the map, and the map is not new.",
        "Someone has been through your post, and resealed it with great care.",
        "The late news runs the same story twice, with a different ending.",
        "Your neighbour greets you by a name that you have not used in years.",
    ),
    "Strike": (
        "The lights fail across nine blocks. When they return, the furniture has moved.",
        "Sirens all night, circling, never arriving.",
        "Your key no longer fits, and then, after a long moment, it does.",
    ),
    "Reactive Act": (
        "Every phone in the carriage rings at once, and everyone turns to look at you.",
        "Three knocks, at every door you have ever lived behind.",
    ),
}
PLAN_DONE = (
    "Fireworks over the river, though it is nobody's holiday.",
    "The skyline has one more tower than it had yesterday.",
)
DEBT_CALLED = (
    "An envelope with no stamp. Inside is a receipt, marked paid, in your own handwriting.",
    "You wake up tired, with the feeling of having been counted.",
)
