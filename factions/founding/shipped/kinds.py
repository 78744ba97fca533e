"""Common types of faction, to rename and use anywhere, and two from the starter setting."""

from factions.founding.rules import Blueprint, Chief, Means, arc

COMMON = (
    Blueprint(
        "The Tollkeepers",
        "They keep the roads mended, and never let you forget it.",
        "Be paid by everyone who goes anywhere",
        (Chief("Warden Brannock"),),
        (
            Means("Road wardens", "personnel", "3d6"),
            Means("Toll chest", "asset", "2d6"),
            Means("Friends at court", "influence", "1d8"),
        ),
        steps=arc(
            "Own every road into town",
            (
                "Buy the debts of the bridge ferrymen",
                "The ferries stand idle, and a new gate is going up on the bridge.",
            ),
            (
                "Stage a robbery on the last free road",
                "A merchant staggers in from the old road, robbed by oddly well-shod bandits.",
            ),
            (
                "Win the charter to police it",
                "The milestones have been repainted in someone's colours.",
            ),
            (
                "Starve the town into signing",
                "Carts are backed up for a mile, and the market is empty.",
            ),
            ("Set the new tolls", "There is a charge for leaving now, too."),
        ),
        kind="Guild",
    ),
    Blueprint(
        "The Town Council",
        "Twelve aldermen, one seal and a leaking roof.",
        "Answer to nobody but itself",
        (Chief("Mayor Oddny Crake"), Chief("The Town Clerk")),
        (
            Means("Guildhall", "facility", "2d6", stronghold=True),
            Means("Gaol", "facility", "1d8", housed_in="Guildhall"),
            Means("Constables", "personnel", "2d6"),
            Means("The rates", "asset", "3d6"),
            Means("Respectability", "influence", "1d8"),
        ),
        steps=arc(
            "Wall the town",
            (
                "Frighten the ratepayers",
                "Criers are reading out atrocities from places nobody has heard of.",
            ),
            (
                "Condemn the houses in the way",
                "Red crosses have been daubed on a whole street of doors.",
            ),
            (
                "Quarry the old temple for stone",
                "There is a saint's face in the new wall, upside down.",
            ),
            ("Press the vagrants into work", "The beggars are gone. At night you hear hammers."),
            ("Hang the gates and set a curfew", "A bell rings at dusk, and people run."),
        )
        + arc(
            "Put off the election",
            ("Mislay the voters' roll", "There was a small, tidy fire in the records room."),
            (
                "Buy the other candidate",
                "The people's champion has a new house, and a sore throat.",
            ),
            ("Declare an emergency", "Gatherings of more than five now need a permit."),
            ("Be sworn in for life", "The mayor is sitting for a statue."),
        ),
        kind="Government",
    ),
    Blueprint(
        "The Open Door",
        "They feed the poor, and ask only that you listen.",
        "Let in what waits outside",
        (Chief("Mother Ansel", "Presence", "2d8", "Preaching", "2d6"),),
        (
            Means("The faithful", "personnel", "3d6"),
            Means("Soup kitchen", "facility", "1d6"),
            Means("Highborn converts", "influence", "2d6"),
        ),
        steps=arc(
            "Hold the Great Welcome",
            (
                "Win the trust of the poor quarter",
                "Nobody in the poor quarter locks a door any more.",
            ),
            (
                "Steal the book of names",
                "The librarian has been found shelving blank books, and smiling.",
            ),
            (
                "Dig down to the old threshold",
                "The wells taste of cold iron. Dogs will not cross the square.",
            ),
            ("Gather seven willing hosts", "Seven people have given away everything they own."),
            ("Say the invitation", "At midnight every door in town opened by itself."),
            ("Serve the guest", "There is one more person in every crowd than you can count."),
        ),
        kind="Cult",
    ),
    Blueprint(
        "The Red Harvest",
        "Soldiers whose war ended before their pay came.",
        "Never take orders again",
        (Chief("Captain Sorrel", "Might", "2d8", "Tactics", "2d6"),),
        (
            Means("Veterans", "personnel", "2d8"),
            Means("Hill camp", "facility", "2d4", stronghold=True),
            Means("Plunder", "asset", "2d4"),
            Means("Dread", "influence", "1d6"),
        ),
        steps=arc(
            "Carve out a barony",
            (
                "Tax the outlying farms",
                "Farmers come to market with empty carts, and say the harvest was poor.",
            ),
            ("Ambush the force sent against them", "Thirty horses came home without riders."),
            ("Buy a way into the keep", "The keep's cook has been seen with a gold ring."),
            ("Take the keep by night", "A different flag flew over the keep this morning."),
            ("Extort a title", "A herald rides out with a patent of nobility, looking ill."),
        ),
        kind="Warband",
    ),
)

EBB = (
    Blueprint(
        "The Lastquay Water Company",
        "It owns the cisterns, and sells by the cup.",
        "Own every drop between Lastquay and the Drop",
        (Chief("Factor Ives", "Intellect", "2d8", "Bargaining", "2d6"),),
        (
            Means("The Great Cistern", "facility", "2d8", stronghold=True),
            Means("Water carriers", "personnel", "3d6"),
            Means("Other people's debts", "influence", "2d6"),
        ),
        steps=arc(
            "Sell the seabed before the sea comes back",
            (
                "Buy up the old tide tables",
                "Someone is paying silver for old almanacs, and burning them.",
            ),
            (
                "Silence the keeper of Gannet Light",
                "Gannet Light was dark for two nights. It has a new keeper.",
            ),
            (
                "Stake out the Pans in lots",
                "Numbered pegs run out across the salt as far as you can see.",
            ),
            (
                "Auction them to the thirsty",
                "Families are walking out to the Pans with deeds and seed corn.",
            ),
            (
                "Move the Company uphill",
                "The Company's clerks are carrying ledgers to the top floor.",
            ),
        ),
        kind="Merchant house",
    ),
    Blueprint(
        "The Wreckers of Hulk",
        "What the sea left is theirs. So is what you dropped.",
        "Keep the seabed free of landlords",
        (Chief("Old Mother Keel"),),
        (
            Means("Salvage crews", "personnel", "3d6"),
            Means("Sand yachts", "asset", "2d6"),
            Means("Knowledge of the flats", "influence", "1d8"),
        ),
        steps=arc(
            "Make Hulk float",
            ("Corner the market in pitch", "There is no pitch to be had in Lastquay at any price."),
            (
                "Carry off a shipwright",
                "The last man who remembers building ships has missed his pension day.",
            ),
            (
                "Fell masts in the Wrackwood",
                "Long drag marks lead from the Wrackwood, and something is following them.",
            ),
            (
                "Raise the flagship's anchor chain",
                "A noise like a great clock came over the flats all night.",
            ),
            (
                "Sell berths",
                "People in Hulk wear numbered tags, and some have been killed for them.",
            ),
        ),
        kind="Gang",
    ),
)
