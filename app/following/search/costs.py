"""How unlikely each thing is that people and cameras do. A cost is in nats: 2.3 is ten times less likely.

These are judgements of how often real players do each thing, which no simulator can tell.
"""

from __future__ import annotations

import math

SUREST_GROUP = 9.0  # no evidence of motion counts for more, so that the rules can overrule it
SUREST_DIE = 7.0
TEMPERED = 0.8  # what a die's odds are taken times, since no table is just like the simulator's

# Keeps
LOWER_KEEP = 3.0  # a 5 is kept and a 1 thrown on
OVERLOOKED, MUCH = 4.0, 500  # this many more points could have been kept, as with a straight that nobody saw
NOT_AS_PICKED = 2.5  # the keep differs from the one that was picked, on a screen or off the table
AS_TAPPED = -1.5  # the count of dice bears out the keep that was picked on a screen
KEEPER_JOINS = -0.5  # what comes with a throw, and shows the face of a die that was taken, is just a die that scores
FROM_NOWHERE = 0.7  # a keeper comes with a throw, and no die with its face had been seen to leave
KNOCKED_OVER = 0.3  # a keeper that thrown dice have moved shows a new face
MIXED_UP = 2.5  # another die of the throw is the knocked keeper, and not the one that was taken for it
MIXED_UP_ALIKE = 4.0  # the same, though that one shows the keeper's face
STRANGER = 3.0  # a die in view that no keep accounts for; it may be a keeper that turned over unseen
MOST_STRANGERS = 2  # that are paid for; more are another set of dice
LEFT_OUT = 5.0  # a die of the last throw that was moved, and neither kept nor thrown
LEFT_LYING = 7.0  # and one that was not even touched
KEEPER_ASTRAY = 1.0  # some keepers are in view, and others not
ILLEGAL_KEEP = 5.5
IDLE_DIE = 1.0  # for each further die in it that does not score
FORFEIT = 3.0  # and the players take the turn as lost

# Turns
GAMBLE = 1.7  # the most for throwing on against the odds
JUST_OPENS = 0.7  # and for banking the first sum that opens
HOT_BANKED = 3.0  # the most for banking hot dice, which some families always do
HOT_AT_THE_END = 0.5  # hot dice are banked where the totals decide
GAVE_UP = 2.5  # the dice are passed on short of the opening or the least bank
GAVE_UP_HOT = 4.0  # more, if all of them could have been thrown again
TAKEN_OVER = 0.5  # the last player's points, where the rules allow it
OUT_OF_TURN = 6.0  # a player's whole turn is passed over
ONE_MORE = 1.0  # and each further player's
AFTER_THE_END = 2.0  # dice are thrown for fun once the game is over
TOO_SOON, SOON = 2.0, 0.25  # a throw comes within this share of the table's usual time from the one before

# Dice that are not thrown
TURNED_OVER = 1.0  # for each die that is put down with a new face, and is no keeper from the palm
PUT_BACK = 1.0  # just those that do not score are picked up, as for a throw, and put down unturned
LAID_DOWN = 1.0  # keepers from the palm look like a hand-over
AFTER_HAND_OVER = 3.5  # a turn goes on though the dice seemed to be passed on
BEFORE_THE_GAME = 1.5  # dice are handed over before anyone has thrown
HANDED_AGAIN = 3.0  # or once more, with no throw between
KEEPERS_LEFT = 2.0  # or just those that do not score, while a legal keep lies beside them
FROM_ANOTHER = 1.5  # the most for its not being done by whoever threw last
PICKED_FROM = 2.5  # a legal keep is picked out of dice that were not thrown
PRACTICE = 5.5  # a throw that does not count
FEW = 1.0  # more, if it is of some of the dice only

# Dice that are not seen
DIE_UNSEEN = 3.7  # a thrown die is out of sight
NEVER_SHOWED = 0.5  # more, if play goes on and it has not been fetched or uncovered
THROW_UNSEEN = 6.5
UNFOLLOWED = 1.5  # each further throw of such a turn, since any count of dice would have done
IN_A_GAP = 2.5  # any of those unseen, when the pictures had stopped

# Dice that come late
AT_ONCE = 0.5  # one shows before anybody can have kept and thrown again
LATE_DIE = 2.0  # one that rolled away is thrown again, or one that was hidden shows
LONG_AFTER, LATE_S = 2.0, 12.0  # more, from so many seconds on
NOT_ROLLED = 1.5  # it is not seen to roll
WAS_COCKED = 0.5  # it takes the place of one that looked cocked
THROWN_AGAIN = 1.0  # more than a late die: it takes the place of one that seemed to lie well
KEPT_EARLY = 3.0  # a keeper is picked out before the late die has come
KEPT_OVER = 0.7  # or before a die shows that was hidden behind it


def of_odds(log_odds: float, most: float) -> float:
    """The cost of a thing with these log odds, over that of the likelier of it and its opposite."""
    return min(max(-log_odds, 0.0), most)


def chance_of(cost: float) -> float:
    return math.exp(-cost)
