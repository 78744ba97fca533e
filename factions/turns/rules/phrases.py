"""The briefing's sentences, for the GM alone.

They keep to the past and the future, where a verb need not know whether a name is one or many.
`aim`, `arc`, `behind` and `next` each follow "to". A sentence is passed over if it needs a word
that is missing.
"""

PHRASES = {
    # Arcs
    "done!": (
        "{us} managed to {aim}",
        "{us} found a way to {aim}",
        "{us} set out to {aim}, and did",
        "Nobody stopped the move by {us} to {aim}",
        "The bid by {us} to {aim} paid off",
        "{us} had to {aim}. Now it is done",
        "A win for {us} in the push to {aim}",
    ),
    "arc-done!": (
        "{us} reached the end of the plan to {arc}",
        "{us} played the last card in the bid to {arc}",
        "The long campaign by {us} to {arc} is over",
    ),
    "verdict": (
        "It waits for your verdict. Did they get what they wanted?",
        "Win or lose, they are now free to turn on {rival}.",
        "You decide whether it brought them any nearer their aim, to {goal}.",
    ),
    "done-at-once": (
        "{who} needed only one try, with the {means} doing the heavy work.",
        "It was over before anyone thought to object. {who} had the {means} ready.",
        "{who} made it look easy.",
        "They had been right to {behind} first. {who} found the door already open.",
        "Last time the task was to {behind}. {who} did not pause to celebrate.",
        "With {rival} busy trying to {rival_aim}, {who} had a free hand.",
        "Still smarting from the attack by {attacker}, {who} pressed on regardless.",
        "{who} committed the {means}, and that settled it.",
        "A few people objected, but {who} had expected more.",
        "While {rival} looked elsewhere, {who} got it done.",
    ),
    "done-at-last": (
        "It took {tries} tries, but {who} saw it through.",
        "{who} finished what {starter} had begun.",
        "The groundwork held, and {who} had only to bring in the {means}.",
        "{who} went back to it a {nth} time, and this time it gave.",
        "Patience did it: {who} closed the matter on the {nth} attempt.",
        "{who} tied off the last loose end before {rival} could pull on it.",
    ),
    "done-after-failing": (
        "After the earlier fiasco nobody expected it, but {who} came back with the {means}.",
        "{who} made good the earlier failure.",
    ),
    "arc-done": (
        "It fell to {who} to {aim}, and after that there was nothing more to do.",
        "One thing was left, to {aim}, and {who} did it.",
        "{who} needed {tries} tries to {aim}, with the end in sight the whole time.",
    ),
    "progress!": (
        "{us} moved to {aim}",
        "{us} came closer in the bid to {aim}",
        "{us} laid the ground to {aim}",
    ),
    "progress": (
        "{who} put the {means} to work, and made a start.",
        "Having managed to {behind}, {who} turned to this, and found it slower going.",
        "{who} is not there yet, but the pieces are moving.",
        "{who} worked quietly, with one eye on {rival}.",
        "It is a beginning, and {who} wanted no more than that.",
        "{who} sounded out the ground, and kept the {means} close.",
    ),
    "more-progress": (
        "{who} kept at it for a {nth} turn, and it is starting to give.",
        "{who} took over from {starter}, and gained a little more.",
        "Another push from {who}, with the {means} behind it.",
    ),
    "standstill!": ("{us} made no headway in the bid to {aim}",),
    "standstill": (
        "Nothing went wrong, but {who} ended the turn no nearer.",
        "{who} kept the plan alive, and no more.",
    ),
    "setback!": (
        "{us} failed to {aim}",
        "A bid by {us} to {aim} came to nothing",
        "{us} tried to {aim}, and stumbled",
    ),
    "setback": (
        "{who} misjudged it, and the {means} could not make up the difference.",
        "{who} came away with nothing but a list of people who now know too much.",
        "It had seemed simple after managing to {behind}. {who} knows better now.",
        "{who} got nowhere, to the delight of {rival}.",
    ),
    "setback-again": (
        "That was the {nth} try, and {who} is running out of excuses.",
        "{who} could not build on the earlier work, and the delay is being noticed.",
    ),
    "next": (
        "Next, {us} will try to {next}.",
        "That clears the way to {next}.",
        "Unless someone steps in, the next move is to {next}.",
        "{left} steps remain in the plan to {arc}, starting with a move to {next}.",
        "It is now a race: they mean to {next}, and {rival} to {rival_aim}.",
        "The next move is to {next}, and behind it all is the wish to {goal}.",
    ),
    "next-is-last": (
        "Only one step is left in the plan to {arc}: to {next}.",
        "If {us} can now {next}, the plan to {arc} is complete.",
        "This is the party's last chance to interfere. All that remains is to {next}.",
    ),
    "nearly": (
        "One good turn will finish it, and then {us} can {next}.",
        "The party has about a turn in which to stop it.",
        "It is nearly done, and it all serves the plan to {arc}.",
    ),
    "early": (
        "There is still time to spoil it.",
        "It is one piece of the plan to {arc}.",
        "Small in itself, but the aim is to {goal}.",
        "{rival} would pay to hear of it.",
    ),
    "hook": (
        "An opening: {us} may pay outsiders to {aim}, and {rival} may pay more to stop them.",
        "An opening: {us} could use someone deniable to {aim}.",
        "An opening: the botched attempt left a trail that leads to the plan to {arc}.",
    ),
    # Attacks
    "hit!": ("{us} struck at {them}", "{us} raided {them}", "{us} drew blood from {them}"),
    "revenge!": (
        "{us} struck back at {them}",
        "{us} made {them} pay",
        "{us} answered {them} in kind",
    ),
    "repelled!": (
        "{them} held off {us}",
        "An attack by {us} broke against {them}",
        "{them} saw {us} coming",
    ),
    "collapse!": ("{fallen} fell",),
    "grudge": (
        "{enemy} had gone for the {wound}, and that could not be let pass.",
        "Nobody had forgotten the attack on the {wound}.",
        "This was for the {wound}.",
        "{enemy} might have expected an answer.",
    ),
    "first-blood": (
        "It had been coming for a long time.",
        "With nothing else pressing, there was time for an old score.",
        "The quarrel is in the open now.",
    ),
    "siege": (
        "That makes the {raid} attack without an answer.",
        "There was to be no time to recover.",
        "The raid on the {last} had only whetted their appetite.",
        "They mean to finish it.",
        "It has become a habit.",
    ),
    "feud": (
        "The feud goes on, blow for blow.",
        "Neither side can now afford to be the one that stops.",
        "The last quarrel was over the {last}, and it settled nothing.",
    ),
    "hit": (
        "{who} sent the {means} against {their} {struck}, and it told.",
        "{who} caught {their} {struck} unready.",
        "{who} found the weak place in {their} {struck}.",
        "{their} {struck} took the worst of what {who} had planned.",
        "{who} came at {their} {struck} from the side that nobody was watching.",
    ),
    "hit-again": (
        "{who} went for {their} {struck} again, knowing the way by now.",
        "Once more, {who} made for {their} {struck}.",
    ),
    "wrecked": (
        "{who} put {their} {ruined} out of action.",
        "When {who} had finished, {them} could no longer count on the {ruined}.",
    ),
    "wrecked-again": (
        "{them} had barely recovered when {who} put the {ruined} out of action.",
        "{who} let {them} start mending, and then came back to wreck the {ruined}.",
        "{who} knows the way to {their} {ruined} by now, and left only wreckage.",
    ),
    "repelled": (
        "{who} went for {their} {struck}, and found them waiting.",
        "{who} threw the {means} at {their} {struck}, to no purpose.",
        "{their} {struck} stood firm, and {who} called it off.",
        "Someone talked, and {who} got nowhere near {their} {struck}.",
    ),
    "reprisal": (
        "{them} will be looking for a way to answer.",
        "Expect a reprisal, with bystanders in between.",
        "Every turn that {them} must spend on this is one not spent trying to {their_aim}.",
        "{them} may want hired help for the reply.",
    ),
    "reeling": (
        "{them} must now stop and rebuild, and the plan to {their_aim} will wait.",
        "{them} will have to mend before hitting back, and would welcome any friend.",
        "A few more turns of this could be the end of {them}.",
        "{them} cannot hope to {their_aim} like this, and may come to the party for help.",
    ),
    # Everything else
    "mended": (
        "{who} spent the turn restoring the {things}.",
        "{who} called in favours to make good the {things}.",
        "{who} saw to the {things}, still suffering from the attack by {attacker}.",
        "Other plans waited while {who} patched up the {things}.",
    ),
    "unmended": ("{who} went looking for help, and found none.", "{who} could mend nothing."),
    "recruited": (
        "{who} took on new people: the {thing}.",
        "{who} went hiring, and came back with the {thing}.",
        "With {rival} in mind, {who} signed up the {thing}.",
    ),
    "built": (
        "{who} added the {thing} to what {us} can call on.",
        "{who} spent the lull getting the {thing} ready.",
        "{who} wanted something in hand against {rival}, and now has the {thing}.",
    ),
    "no-gain": (
        "{who} tried to add to what {us} can call on, and has nothing to show for it.",
        "{who} found the price too high, and came home empty-handed.",
    ),
    "work": (
        "{who} kept the {means} at it, and the work went forward.",
        "The {nth} turn of work under {who} went well enough.",
        "{who} can now show visitors something, if any were allowed.",
    ),
    "no-work": ("{who} lost the turn to delays.", "Under {who}, the work stood still."),
    "work-done": (
        "After {tries} turns of work, {who} declared it finished.",
        "{who} saw the last of the work done.",
    ),
    "cost": (
        "Their own {cost} came out of it the worse.",
        "It left their {cost} badly worn.",
        "The strain told on their {cost}.",
        "The bill fell on their {cost}.",
    ),
    "spent": (
        "The effort exhausted their own {spent}.",
        "They will have to do without their {spent} for a while.",
        "It took everything that their {spent} had to give.",
    ),
    "idle": ("{who} had nothing to do.", "{who} waited for a purpose."),
    "rest": (
        "A quiet spell restored the {things}.",
        "Time did its work on the {things}.",
        "The {things} had a chance to recover.",
    ),
}
