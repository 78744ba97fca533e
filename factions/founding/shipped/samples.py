"""The rulebook's factions. Their dice and first aims are its facts; the words are our own."""

from factions.founding.rules import Blueprint, Bond, Chief, Means, arc

IRON_HAWKS = Blueprint(
    "The Iron Hawks",
    "Five swords for hire, who finish what they are paid for.",
    "Be the first name spoken when a town is in trouble",
    (Chief("Captain Mira Stonefist"),),
    (
        Means("Camp Supplies", "asset", "2d4"),
        Means("Reputation in Local Towns", "influence", "1d6"),
    ),
    (Bond("The Merchant Guild", "allied", "1d6"), Bond("The City Watch", "tense", "1d4")),
    arc(
        "Drive the dead from the Western Mines",
        ("Map the upper galleries", "Chalk arrows lead into the old mine, and some lead out."),
        ("Seal the flooded shaft", "The knocking under the west road has stopped."),
        (
            "Put down the dead foreman",
            "A brass shift whistle, green with age, is nailed over the inn door.",
        ),
        (
            "Bring the miners back",
            "Ore carts are rolling again. The miners will not work the night shift.",
        ),
        done=1,
    )
    + arc(
        "Find a home for the company",
        (
            "Win the deed to a ruined watchtower",
            "A landowner left the card table last night without his coat.",
        ),
        ("Evict what nests in the tower", "Feathers as long as oars are for sale in the market."),
        (
            "Hold the tower against the old owner's heirs",
            "Bailiffs came down from the hill on foot, carrying their boots.",
        ),
        (
            "Raise the company's banner",
            "There is a light in the old watchtower, and a queue at its door.",
        ),
    ),
    kind="Adventuring party",
)

VELVET_GUILD = Blueprint(
    "The Velvet Guild",
    "Thieves with manners. They leave a square of velvet where the valuables were.",
    "Take a cut of everything that enters the city",
    (
        Chief("Shadowmaster Vex", "Wits", "2d8", "Stealth", "2d6"),
        Chief("The Fence Network", sub_faction=True),
    ),
    (
        Means("Safehouse Network", "facility", "2d6"),
        Means("Thieves & Cutpurses", "personnel", "3d6"),
        Means("Informants", "personnel", "2d6"),
        Means("Stolen Goods Stockpile", "asset", "2d4"),
    ),
    (
        Bond("The City Watch", "war", "1d4", rival=True),
        Bond("The Beggars' Union", "friendly", "1d8"),
    ),
    arc(
        "Get a foothold on the Dockside",
        (
            "Rent a chandler's shop as a front",
            "A new chandler has opened, and seems to own no candles.",
        ),
        ("Learn the customs rota", "The customs men have a generous new friend at the Anchor."),
        (
            "Bribe the Harbor Master",
            "The Harbor Master has a new coat, and has stopped counting crates.",
        ),
        (
            "Drive out the Wharf Rats",
            "The gang that ran the wharves was found tied to the pilings, alive and silent.",
        ),
        (
            "Collect the first month's dues",
            "Every dockside door has a scrap of velvet pinned to it, but one.",
        ),
        done=2,
    )
    + arc(
        "Rob the Royal Mint",
        (
            "Place a sweeper inside the Mint",
            "The Mint's old sweeper has come into money and gone to the country.",
        ),
        (
            "Copy the three vault keys",
            "Three officials woke on one morning with wax under their nails.",
        ),
        (
            "Tunnel in from the bathhouse",
            "The bathhouse is shut for repairs. Its plumbers carry out a great deal of earth.",
        ),
        (
            "Stage a riot across town",
            "A bread riot broke out at noon exactly, and went home at one.",
        ),
        ("Carry off the coin dies", "The Mint is closed. Nothing is missing, say forty guards."),
        (
            "Spend the new money slowly",
            "Shopkeepers have taken to biting coins. The false ones are slightly better made.",
        ),
    )
    + arc(
        "Own a magistrate",
        ("Find the judge with debts", "Someone is buying up gambling notes at full price."),
        (
            "Lose the evidence in a small case",
            "A pickpocket walked free when the purse could not be found.",
        ),
        (
            "Ruin the honest clerk of court",
            "A clerk of thirty years' standing is begging outside his own courthouse.",
        ),
        (
            "Have the Watch Captain put on trial",
            "A summons has been nailed to the door of the watch house.",
        ),
        ("Empty the cells", "Old faces are back on every corner, pale from years indoors."),
    ),
    kind="Thieves' guild",
)

ALDRATH = Blueprint(
    "The Kingdom of Aldrath",
    "An old realm with a young queen, a full treasury and a long northern border.",
    "Hand on the realm whole, and more honest than she found it",
    (
        Chief("Queen Elara the Just", "Presence", "2d10", "Statecraft", "2d8"),
        Chief("The Royal Army", sub_faction=True),
        Chief("The Court of Mages", sub_faction=True),
        Chief("High Priest Dalmar", "Intellect", "2d8", "Oratory", "2d6"),
    ),
    (
        Means("National Treasury", "asset", "3d10"),
        Means("Royal Fortresses", "facility", "3d8", stronghold=True),
        Means("Spy Network", "personnel", "2d8"),
        Means("Provincial Militias", "personnel", "3d6"),
        Means("Diplomatic Corps", "influence", "2d6"),
    ),
    (
        Bond("The Merchant Confederacy", "allied", "2d8"),
        Bond("The Northern Empire", "tense", "1d6", rival=True),
        Bond("The Iron Hawks", "friendly", "1d4"),
    ),
    arc(
        "Make the northern marches safe",
        ("Survey the passes", "Men with chains and notebooks are measuring the hills."),
        ("Levy the border shires", "One son in five has been called north."),
        ("Rebuild the beacon line", "Dry wood is stacked on every hilltop, under guard."),
        (
            "Win over the hill clans",
            "Clan chiefs ride south in new silver, not looking at each other.",
        ),
        (
            "Wake the wardstone at Harrow Pass",
            "For one night the northern sky was green, and compasses spun.",
        ),
        (
            "Dictate a treaty",
            "Foreign envoys left the palace at dawn, without waiting for breakfast.",
        ),
        done=3,
    )
    + arc(
        "Catch the merchants who buy officials",
        ("Audit the grain factors", "Counting-house chimneys are smoking in high summer."),
        (
            "Turn a guild treasurer",
            "A well-known treasurer has gone to take the waters, with six soldiers.",
        ),
        ("Arrest the ringleaders", "Seven great houses have royal seals on their doors."),
        ("Proclaim honest weights", "A loaf is suddenly larger, and the bakers are sullen."),
    )
    + arc(
        "Settle the succession",
        (
            "Search the rolls for an heir",
            "Heralds are borrowing parish registers, and not returning them.",
        ),
        (
            "Fetch a cousin from a sheep farm",
            "A closed carriage passed in the night. It smelled of sheep.",
        ),
        (
            "Make the cousin presentable",
            "Three dancing masters have resigned from the palace in a month.",
        ),
        (
            "Prove the cousin's birth",
            "An old midwife is being carried to the capital in a litter, complaining.",
        ),
        (
            "Expose a rival claimant as an actor",
            "The lost prince of the taverns is back on the stage, in smaller parts.",
        ),
        (
            "Buy off the Duke of Marl",
            "The Duke of Marl has been given a forest, and looks no happier.",
        ),
        (
            "Uncover the Duke's poisoner",
            "The palace is hiring food tasters. The pay is remarkable.",
        ),
        (
            "Find the heir a foreign match",
            "Portrait painters are crossing the border in both directions.",
        ),
        (
            "Bring back the heir, who has run away",
            "Soldiers are searching sheep farms, very politely.",
        ),
        ("Besiege the Duke in his forest", "There is smoke over Marl, and venison is cheap."),
        (
            "Have the lords swear to the heir",
            "Every lord is summoned to the capital. Two have sent word of gout.",
        ),
        (
            "Crown the heir before the people",
            "The fountains run with wine, and there is a new face on the penny.",
        ),
    )
    + arc(
        "Build the Queen's Road",
        ("Raise a road tax", "There is a new tax on wheels. Sledges are coming into fashion."),
        (
            "Clear the villages in its way",
            "Families pass on the road, carrying their own front doors.",
        ),
        ("Drain the Widow's Marsh", "Eels are crossing the fields at night, in thousands."),
        (
            "Hang the contractor who sold sand for stone",
            "Four miles of new road washed away. There is a fresh gibbet at the end of it.",
        ),
        (
            "Bridge the Sorrow gorge",
            "Masons are wanted, with a head for heights and no dependants.",
        ),
        (
            "Cut through the barrow downs",
            "The road gangs have dug something up, and are asking for priests.",
        ),
        (
            "Lay what the diggers woke",
            "Bells rang for three days on the downs. Then the work went on.",
        ),
        (
            "End the road gangs' strike",
            "Ten thousand shovels stand upright in a field, and nobody is near them.",
        ),
        (
            "Buy passage through the abbey's lands",
            "The abbey has a new gold roof, and half an orchard.",
        ),
        (
            "Garrison the post houses",
            "There is a soldier at every tenth milestone, writing down names.",
        ),
        ("Break the toll barons", "Toll gates are burning from here to the coast."),
        (
            "Ride the road from end to end",
            "The mail came in two days, and with it a great many strangers.",
        ),
    ),
    kind="Realm",
)

CITY_WATCH = Blueprint(
    "The City Watch",
    "Underpaid, outnumbered and, lately, in earnest.",
    "Make the streets safe after dark",
    (Chief("The Watch Captain", "Might", "2d8", "Tactics", "2d6"),),
    (
        Means("Guards", "personnel", "3d6"),
        Means("Patrols", "personnel", "2d6"),
        Means("Informants", "personnel", "2d6"),
        Means("Supply Stockpile", "asset", "2d6"),
    ),
    (Bond("The Velvet Guild", "war", "1d4", rival=True),),
    arc(
        "Put a name to the Shadowmaster",
        (
            "Dismiss the sergeants who take bribes",
            "Four sergeants are drinking at noon, out of uniform.",
        ),
        ("Mark a purse and follow it", "Half the pickpockets in town have blue fingers."),
        (
            "Put a recruit among the thieves",
            "A young guard was thrown out of the Watch, rather loudly.",
        ),
        (
            "Raid the masked ball",
            "Sixty people of quality spent the night in the cells, in costume.",
        ),
        (
            "Post the likeness at every gate",
            "A face is pasted on every wall. You think you have seen it.",
        ),
    ),
    kind="Watch",
)

CITY_MILITIA = Blueprint(
    "The City Militia",
    "Shopkeepers with pikes, stretched thin by a restless year.",
    "Keep the peace without calling in the army",
    (Chief("Commander Brass"),),
    (
        Means("Soldiers", "personnel", "2d6"),
        Means("Drill Yard", "facility", "1d6"),
        Means("Goodwill", "influence", "2d4"),
    ),
    (Bond("The Iron Hawks", "friendly", "1d6"), Bond("The City Watch", "allied", "1d6")),
    arc(
        "End the unrest in the Tanneries",
        (
            "Hold the bridges at night",
            "There are braziers on the bridges, and questions for whoever crosses.",
        ),
        ("Find who prints the pamphlets", "This week's pamphlet is handwritten."),
        ("Open the hoarders' granaries", "Bread is being handed from the backs of carts."),
        (
            "Talk down the barricade",
            "The barricade has gone, and people are sorting out their furniture.",
        ),
        ("Send the volunteers home", "Shops are open again. There is a pike behind every counter."),
    ),
    kind="Militia",
)

# The book only names the rest.
NORTHERN_EMPIRE = Blueprint(
    "The Northern Empire",
    "Cold and patient, and a long way off.",
    "Have a port that does not freeze",
    (Chief("The Margrave of the Snows"),),
    (
        Means("Winter Legions", "personnel", "3d8"),
        Means("Frontier Forts", "facility", "2d8", stronghold=True),
        Means("Fur Tribute", "asset", "2d8"),
        Means("Paid Friends", "influence", "2d6"),
    ),
    (Bond("The Kingdom of Aldrath", "tense", "1d6", rival=True),),
    arc(
        "Open a road to the south",
        (
            "Send traders to count the garrisons",
            "The fur traders are early this year, and bad at haggling.",
        ),
        ("Arm the border bandits", "The bandits have matching boots."),
        (
            "Invent a claim to the valley",
            "An ancient charter has come to light. The ink is hardly dry.",
        ),
        ("Seize the pass in a snowstorm", "No one has come over the pass in nine days."),
        ("Move the border stones", "A village woke to find itself in another country."),
    ),
    kind="Realm",
)
FENCE_NETWORK = Blueprint(
    "The Fence Network",
    "Pawnbrokers who never ask.",
    resources=(
        Means("Pawnshops", "facility", "2d6"),
        Means("Carters", "personnel", "2d6"),
        Means("Discreet Buyers", "influence", "1d8"),
    ),
    kind="Sub-faction",
)
ROYAL_ARMY = Blueprint(
    "The Royal Army",
    "The queen's standing regiments.",
    resources=(
        Means("Foot Regiments", "personnel", "3d8"),
        Means("Household Cavalry", "personnel", "2d8"),
        Means("Baggage Train", "asset", "2d6"),
    ),
    kind="Sub-faction",
)
COURT_OF_MAGES = Blueprint(
    "The Court of Mages",
    "Nine scholars who agree on nothing but their stipend.",
    resources=(
        Means("The Collegium", "facility", "2d8", stronghold=True),
        Means("Sealed Library", "facility", "1d10", housed_in="The Collegium"),
        Means("Adepts", "personnel", "2d6"),
    ),
    kind="Sub-faction",
)

BOOK = (IRON_HAWKS, VELVET_GUILD, ALDRATH)
PARTIAL = (CITY_WATCH, CITY_MILITIA)
SUPPORTING = (NORTHERN_EMPIRE, FENCE_NETWORK, ROYAL_ARMY, COURT_OF_MAGES)
SAMPLES = BOOK + PARTIAL + SUPPORTING
