"""What travellers hear when the GM has written nothing better. None names a faction or its aim."""

PORTENTS = {
    "step-done": (
        "A bell rings at the wrong hour, and by morning three households have packed and gone.",
        "Someone is paying off old tavern debts all over town, in new coin, and will not say why.",
        "The notices in the square have been torn down overnight and replaced with a single seal.",
        "Bonfires on the ridge. Whoever lit them is celebrating something.",
        "A back room was hired for a supper last night. There was one toast, and nobody stayed.",
        "People who would not give you the time of day last month are suddenly in a generous mood.",
    ),
    "progress": (
        "Wagons pass after dark with their wheels wrapped in sacking.",
        "A stranger has been asking careful questions at the well, and writing down the answers.",
        "Rope, lamp oil and salt pork have doubled in price. One buyer took the lot.",
        "The ferryman has been paid to forget last night's passengers, and tells everyone so.",
        "Fresh chalk marks have appeared on certain doors.",
        "The same rider has passed three times this week, each time on a fresh horse.",
        "A light burns all night over the notary's. He says that he has been sleeping badly.",
        "Every map of the district has been bought, even the wrong ones.",
        "Two people who are known to hate each other were seen sharing a table.",
        "The children have a new skipping rhyme, with a date in it.",
        "Rooms overlooking the square have all been taken, and paid for a month ahead.",
        "The dogs barked along the whole east road last night, one farm after another.",
    ),
    "setback": (
        "A rider limps in without a horse, and leaves again before anyone learns their name.",
        "There is a burnt-out cart on the north road. Nobody has come to claim it.",
        "Raised voices in a shuttered house, then a slammed door and running feet.",
        "Someone well dressed is asking where capable, discreet strangers might be found.",
        "A feast was ordered, cooked and never sent for. The whole street ate well.",
        "A satchel of half-burnt letters has washed up at the weir.",
    ),
    "struck-personnel": (
        "The bonesetter has worked two nights running, and has been paid not to count.",
        "There are boots for sale in the market, a dozen pairs, hardly worn.",
        "Familiar faces are missing from their usual corners. Nobody will say since when.",
        "Someone has been sluicing down the alley behind the chandler's since dawn.",
        "A queue of women waits at a side door for wages that they did not earn themselves.",
        "Hard men are leaving town in ones and twos, by the small gate.",
    ),
    "struck-facility": (
        "Smoke stood over the rooftops all night, and the bucket line was told to go home.",
        "A door that was always guarded hangs by one hinge.",
        "Every carpenter for miles has been hired at once, and told to bring nails.",
        "Travellers are being turned back on the road. They say that the sky was red beyond it.",
        "Furniture is being carried through the streets at night, some of it scorched.",
    ),
    "struck-asset": (
        "Broken crates are coming down the river, with the brands cut off.",
        "Goods are going suspiciously cheap off the back of a cart.",
        "Someone who always paid in gold has asked for credit.",
        "A strongbox lies open in a ditch. Whoever emptied it left the key in the lock.",
        "A convoy that was due on market day has not come, and its buyers have stopped asking.",
    ),
    "struck-influence": (
        "A rude song is going round, and it is much too well informed.",
        "Invitations are being returned unopened all over the better part of town.",
        "A name has been chiselled off the list of benefactors.",
        "Pamphlets lie on every doorstep, and the paper is expensive.",
    ),
    "repelled": (
        "Shouts and whistles in the night, and in the morning only a dropped cudgel.",
        "The sentries have been doubled, and are looking pleased with themselves.",
        "A ladder was found against a wall, two rungs too short.",
        "Two tables at the inn have stopped speaking. The landlord has put away the good glasses.",
        "A party rode out at dusk in high spirits, and came back by the lanes.",
        "Somebody has been buying locks, all of them, and a large dog.",
    ),
    "collapse": (
        "A sign has been taken down, and the people who worked under it are asking for work.",
        "Creditors are carrying chairs out of a house that they once entered bowing.",
    ),
    "recruit": (
        "Word goes round that someone is hiring, with no questions asked.",
        "The idlers have vanished from the square, and their mothers have new shawls.",
        "There is drilling behind a high wall. It is not going well, but there is a lot of it.",
    ),
    "build": (
        "The smithy has been working through the night on an order that nobody placed.",
        "Scaffolding has gone up behind a fence with no knotholes.",
        "Carts go out loaded with timber and come back with the drivers sworn to silence.",
        "An empty building has new shutters, and smoke in its chimney.",
    ),
    "craft": (
        "There is a smell of hot metal and something worse, whenever the wind is in the west.",
        "Scholars are being offered lodging, good wages and no visitors.",
        "Something heavy was moved last night under a sheet, with a guard at each corner.",
    ),
    "aid": (
        "A column went by in one livery, taking its orders from someone in another.",
        "People who were desperate last week have found a friend, and will not say who.",
    ),
    "befriend": (
        "Gifts are going back and forth between two houses that never used to visit.",
        "An envoy who came for one night has sent home for more shirts.",
    ),
}
# Added when every player has heard of the faction.
BLAME = (
    "People say that it is the work of {us}.",
    "Talk in the taverns points to {us}.",
    "More than one person mentions {us}, and then changes the subject.",
    "Those who claim to know are naming {us}.",
)
