"""The prompts that every campaign starts with. No portent gives its cause away (LED-3)."""

from dataclasses import dataclass

PHRASE = 80  # Short enough to become a Trace.


@dataclass(frozen=True)
class Stock:
    title: str
    lines: tuple[str, ...]
    longest: int = 500


STOCK = {
    "consequence": Stock(
        "Consequences",
        (
            "A stranger filmed the whole thing",
            "Left something personal at the scene",
            "The way back is locked now",
            "A friend waited up, and has questions",
            "Hands that will not stop shaking",
            "The witness has changed her mind",
            "An hour gone, and no memory of it",
            "Owes the doorman a favour",
            "A name in a constable's notebook",
            "Smells of the place, however much they wash",
            "Missed the shift, again",
            "Somebody else got there first",
            "A limp that is worse near water",
            "Said one true thing too many",
            "Dogs cross the road to avoid them",
            "The wrong person is grateful",
            "Their phone rings back by itself",
            "A promise made in a hurry",
        ),
        PHRASE,
    ),
    "consequence-low-veil": Stock(
        "Consequences at low Veil",
        (
            "It knows where they sleep",
            "Their face is on the morning news",
            "A loved one saw what they really are",
            "Their reflection stayed behind",
            "The safe house has a new tenant",
            "Someone innocent was taken instead",
            "A wound that whispers",
            "No record that they were ever born",
            "Every camera turns to follow",
            "Something came home wearing their coat",
            "The street closed behind them, for good",
            "Their oldest friend is informing",
            "Cannot cross a threshold uninvited",
            "The City has learned their voice",
        ),
        PHRASE,
    ),
    "sign": Stock(
        "Portents of a Sign",
        (
            "Every clock on the platform is four minutes slow, and nobody else has noticed.",
            "The same grey car has been outside for three days. The rain does not bead on it.",
            "A busker plays a tune that one of you has only ever heard in a dream.",
            "The pigeons have left the square.",
            "Someone has chalked a tally on your kerb. This morning it is one longer.",
            "The lift stops at an empty floor, and waits politely, and sinks a little.",
            "All the lost-cat posters on your street show the same cat, under different names.",
            "Your change includes a coin that is still warm, dated next year.",
            "The launderette's machines are all running. Each holds a single glove.",
            "Children have a new skipping rhyme. It has your house number in it.",
            "For one whole minute at noon, nobody in the market says a word.",
            "Moths cover one window of the tower opposite, in the shape of someone standing.",
        ),
    ),
    "stir": Stock(
        "Portents of a Stir",
        (
            "A street you walked down last week is not on the map, and the map is not new.",
            "Someone has been through your post, and resealed it with great care.",
            "The late news runs the same story twice, with a different ending.",
            "Your neighbour greets you by a name that you have not used in years.",
            "Roadworks ring your block. Nobody digs; the crews just stand and listen.",
            "The corner shop has sold out of salt, candles and padlocks, and will not say who to.",
            "Your usual café has your order waiting. You came in ten minutes ago, they say.",
            "The night bus takes a diversion through a district where every curtain is the same.",
            "Three colleagues call in sick with the same words, in the same voice.",
            "Scaffolding has gone up around the old baths. It faces inward.",
            "A wrong number rings each night, a little earlier, and asks if you are ready yet.",
            "The river is running backwards under one bridge only.",
        ),
    ),
    "strike": Stock(
        "Portents of a Strike",
        (
            "The lights fail across nine blocks. When they return, the furniture has moved.",
            "Sirens all night, circling, never arriving.",
            "Your key no longer fits, and then, after a long moment, it does.",
            "Every window on the high street cracks at the same height: yours, to the inch.",
            "A tram pulls in with its doors open and forty coats in its seats.",
            "The flat above yours is empty by morning. The dust in it is years deep.",
            "It rains ash for an hour. The flakes have handwriting on them.",
            "Your photographs are all still there. In each, you are looking behind you.",
            "The hospital has closed a wing, and bricked it up from the inside.",
            "Dawn comes twenty minutes late, and the radio apologises for the delay.",
        ),
    ),
    "act": Stock(
        "Portents of a reactive Act",
        (
            "Every phone in the carriage rings at once, and everyone turns to look at you.",
            "Three knocks, at every door you have ever lived behind.",
            "The street lamps go out one by one, from both ends, towards you.",
            "The tannoy asks for you by name. Then it asks the other passengers to hold you.",
            "You come home to find the table laid, and one more chair than you own.",
            "The traffic stops. The drivers get out, leave their doors open, and start walking.",
            "A text from your own number: “Don't go to the window.” The window opens.",
            "The stairs have gone on for too long, and there are footsteps keeping up.",
        ),
    ),
    "plan-done": Stock(
        "Portents of a finished Plan",
        (
            "Fireworks over the river, though it is nobody's holiday.",
            "The skyline has one more tower than it had yesterday.",
            "A new by-law is pasted on every lamp post. People say that it has always been so.",
            "Every bell in the City rings once. Strangers shake hands, and look relieved.",
            "The papers all lead with the weather, in exactly the same words.",
            "There is a new uniform on the streets, and everyone else knows to step aside.",
        ),
    ),
    "debt-called": Stock(
        "Portents of a called debt",
        (
            "An envelope with no stamp. Inside is a receipt, marked paid, in your own handwriting.",
            "You wake up tired, with the feeling of having been counted.",
            "The cash machine shows no balance, only the words THANK YOU, and keeps the card.",
            "There is a clean rectangle on your wall. You cannot think what hung there.",
            "A ticket inspector clips something just beside your ear, nods, and moves on.",
            "Your shadow is a little shorter than it should be at this hour.",
        ),
    ),
    "debt-trace": Stock(
        "Traces of an unpaid debt",
        (
            "In arrears with the City",
            "No door opens first time",
            "Followed by a man with a ledger",
            "Sleep has been repossessed",
            "Their name is on the list",
            "Everything costs a little more",
        ),
        PHRASE,
    ),
    "activity-trace": Stock(
        "Traces of an Activity that strikes",
        (
            "Caught in the City's unrest",
            "Checkpoints on every bridge",
            "Nobody is answering the door",
            "The streets will not keep still",
            "Strangers know our faces",
            "Our usual places are watched",
        ),
        PHRASE,
    ),
}
