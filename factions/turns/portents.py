"""What travellers hear when the GM has written nothing better. None names a faction or its aim."""

STEP_DONE = (
    "A bell rings at the wrong hour, and by morning three households have packed and gone.",
    "Someone is paying off old tavern debts all over town, in new coin, and will not say why.",
    "The notices in the square have been torn down overnight and replaced with a single seal.",
    "Bonfires on the ridge. Whoever lit them is celebrating something.",
)
PROGRESS = (
    "Wagons pass after dark with their wheels wrapped in sacking.",
    "A stranger has been asking careful questions at the well, and writing down the answers.",
    "Rope, lamp oil and salt pork have doubled in price. One buyer took the lot.",
    "The ferryman has been paid to forget last night's passengers, and mentions it to everyone.",
    "Fresh chalk marks have appeared on certain doors.",
)
SETBACK = (
    "A rider limps in without a horse, and leaves again before anyone learns their name.",
    "There is a burnt-out cart on the north road. Nobody has come to claim it.",
    "Raised voices in a shuttered house, then a slammed door and running feet.",
)
RECOVERY = (
    "Word goes round that someone is hiring, with no questions asked.",
    "The smithy has been working through the night on an order that nobody placed.",
)
