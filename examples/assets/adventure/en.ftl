title = Wickhollow
subtitle = The night that the beacon went out
how-to-play = { $left }, { $right }, { $up }, { $down }: walk.  { $interact }: talk and use.
new-game = New game
continue = Continue
options = Options
leave = Leave
back = Back
resume = Go on
to-title = To the title
skip = Esc: skip
save-unreadable = The save cannot be read.
language = Language
volume = Volume
music = Music
second-player = Second player
nobody = None
keyboard = Keyboard
gamepad = Gamepad
keys = Keys
up = Up
down = Down
left = Left
right = Right
sword = Sword
use = Use
dash = Dash
talk = talk
read = read
open = open
light = light
rest = rest and save
unlock = unlock
pick-up = pick up
bag = Bag
bag-empty = Nothing but lint.
saved = You feel rested. The game is saved.
not-saved = You feel rested, but the game could not be saved.
needs-lantern = You have no fire to light it with.
needs-key = It is locked.
solved = Somewhere, a gate opens.
ambush = An ambush!
fallen = Your light has gone out.
rise = Wake at the shrine
the-end = The end
time-taken = { $minutes ->
    [one] It took you one minute.
   *[other] It took you { $minutes } minutes.
}

## Rooms

village = Wickhollow
meadow = The Long Meadow
marsh = Sulk Marsh
ruins = The Old Lamp Works
hall = The Hall of Wicks
chapel = The Cold Chapel
cistern = The Cistern
vault = The Vault
lair = The Cocoon

## Items

item-sword = A sword! { $sword } swings it. It cuts bushes too.
item-lantern = A lantern! It lights your way, and any brazier.
item-boots = Swift boots! { $dash } dashes, and nothing can touch you meanwhile.
item-key = A key! It fits a gate in the Hall of Wicks.
item-potion = A potion! Choose it in your bag (Esc) to heal all wounds.
item-coin = { $count ->
    [one] One coin!
   *[other] { $count } coins!
} Tobb in the village will be pleased.
item-heart = A heart! You can take one more blow.
item-cat = Biscuit, Nel's cat. She purrs, and smells of cobwebs.

## Signs

sign-village = East: the Long Meadow. Please do not feed the slimes.
sign-meadow = North: the Old Lamp Works. South: Sulk Marsh, and a hermit who wants no visitors.
sign-ruins = Closed. Staff will kindly light both braziers.
sign-hall = Two gates, two keys. One lies to the west, and one to the east.
sign-chapel = Four flames must burn at once, and the draught is terrible. Be quick.
sign-cistern = Crates belong on the plates. If one gets stuck, go out and come back.

## What people say. Each id starts with that of the speaker.

elder = Maud
elder-dusk = Three hundred years, Wren, and our beacon has not gone out once.
elder-stolen = ...I had to say it. Come here, child, quickly!
elder-quest = Without the beacon, the boats will not find home tonight. Will you bring back our flame?
will-do = I will.
why-me = Why me?
elder-why = Because I am ninety, and Tobb would sell it on the way.
elder-hermit = He nests under the Old Lamp Works. You will need fire there, so see the hermit in the marsh first.
elder-onward = Old Fen gave you his lantern? Then go north from the meadow, and rest at every shrine.
elder-home = Look, there are the boats! Every one of them.
elder-shared = And we have a new keeper of the beacon, I see. Well, he will never leave his post.
elder-banished = It is a cold night to be out in the hills. Still, you did what we asked. Thank you, Wren.
trader = Tobb
trader-offer = Dark times! Wonderful for business. What will it be?
buy-potion = A potion, for 10 coins
buy-heart = A heart, for 30 coins
buy-nothing = Nothing
trader-poor = Come back with a heavier purse. Try the bushes; everyone else does.
child = Nel
child-lost = Biscuit ran off after the big moth, to the Old Lamp Works. She always hides behind bushes.
child-found = Biscuit! You bad, bad, best cat! Here, have my treasure.
child-happy = Biscuit says that she had the moth nearly caught.
hermit = Fen
hermit-greeting = A visitor. How dreadful. You want my lantern, I suppose? Then answer me this.
hermit-riddle = I am tall when I am young, and short when I am old. What am I?
a-tree = A tree
a-candle = A candle
a-hermit = A hermit
hermit-wrong = No. Have you ever seen a tree? Again.
hermit-hurt = That is true, and very rude. Again.
hermit-advice = No sword can reach the Moth King in the air. But he cannot pass a flame. None of his kind can.
king = The Moth King
king-theft = Oh, how it shines. How it SHINES. I shall keep it safe, where nobody else can look at it.
king-challenge = It is mine! And put that lantern away. Do NOT light those braziers.
king-beaten = Enough! Take it. It is only that it is so dark down here, and so very cold.
share = Come and live by the beacon.
banish = Go, and never come back.
king-shared = By the beacon? Every night? I... shall fetch my things.
king-banished = Then I shall try the moon. It cannot be far.
