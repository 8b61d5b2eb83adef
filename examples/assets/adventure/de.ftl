title = Wickhollow
subtitle = Die Nacht, in der das Feuer erlosch
how-to-play = { $left }, { $right }, { $up }, { $down }: gehen.  { $interact }: reden und benutzen.
new-game = Neues Spiel
continue = Fortsetzen
options = Optionen
leave = Verlassen
back = Zurück
resume = Weiter
to-title = Zum Titel
skip = Esc: überspringen
save-unreadable = Der Spielstand ist nicht lesbar.
language = Sprache
volume = Lautstärke
music = Musik
second-player = Zweite Person
nobody = Keine
keyboard = Tastatur
gamepad = Gamepad
keys = Tasten
up = Hoch
down = Runter
left = Links
right = Rechts
sword = Schwert
use = Benutzen
dash = Sprint
talk = reden
read = lesen
open = öffnen
light = anzünden
rest = rasten und speichern
unlock = aufschließen
pick-up = aufheben
bag = Beutel
bag-empty = Nichts als Fussel.
saved = Du bist ausgeruht. Das Spiel ist gespeichert.
not-saved = Du bist ausgeruht, aber das Spiel wurde nicht gespeichert.
needs-lantern = Du hast kein Feuer zum Anzünden.
needs-key = Es ist verschlossen.
solved = Irgendwo öffnet sich ein Tor.
ambush = Ein Hinterhalt!
fallen = Dein Licht ist erloschen.
rise = Am Schrein erwachen
the-end = Ende
time-taken = { $minutes ->
    [one] Du hast eine Minute gebraucht.
   *[other] Du hast { $minutes } Minuten gebraucht.
}

## Rooms

village = Wickhollow
meadow = Die Lange Wiese
marsh = Das Schmollmoor
ruins = Die Alte Lampenschmiede
hall = Die Halle der Dochte
chapel = Die Kalte Kapelle
cistern = Die Zisterne
vault = Das Gewölbe
lair = Der Kokon

## Items

item-sword = Ein Schwert! { $sword } schwingt es. Es schneidet auch Büsche.
item-lantern = Eine Laterne! Sie leuchtet dir und zündet Feuerschalen an.
item-boots = Flinke Stiefel! Mit { $dash } sprintest du, und nichts kann dich treffen.
item-key = Ein Schlüssel! Er passt in ein Tor in der Halle der Dochte.
item-potion = Ein Trank! Wähle ihn im Beutel (Esc), und alle Wunden heilen.
item-coin = { $count ->
    [one] Eine Münze!
   *[other] { $count } Münzen!
} Tobb im Dorf wird sich freuen.
item-heart = Ein Herz! Du hältst einen Schlag mehr aus.
item-cat = Keks, die Katze von Nel. Sie schnurrt und riecht nach Spinnweben.

## Signs

sign-village = Osten: die Lange Wiese. Bitte die Schleime nicht füttern.
sign-meadow = Norden: die Alte Lampenschmiede. Süden: das Schmollmoor und ein Einsiedler, der keinen Besuch will.
sign-ruins = Geschlossen. Das Personal zünde bitte beide Feuerschalen an.
sign-hall = Zwei Tore, zwei Schlüssel. Einer liegt im Westen, einer im Osten.
sign-chapel = Vier Flammen müssen zugleich brennen, und es zieht furchtbar. Beeil dich.
sign-cistern = Kisten gehören auf die Platten. Klemmt eine, geh hinaus und komm wieder.

## What people say. Each id starts with that of the speaker.

elder = Maud
elder-dusk = Dreihundert Jahre, Wren, und unser Leuchtfeuer ist nicht ein Mal erloschen.
elder-stolen = ...Ich musste es ja sagen. Komm her, Kind, schnell!
elder-quest = Ohne das Feuer finden die Boote heute Nacht nicht heim. Holst du unsere Flamme zurück?
will-do = Ja.
why-me = Warum ich?
elder-why = Weil ich neunzig bin und Tobb sie unterwegs verkaufen würde.
elder-hermit = Er nistet unter der Alten Lampenschmiede. Dort brauchst du Feuer. Geh also zuerst zum Einsiedler im Moor.
elder-onward = Fen hat dir seine Laterne gegeben? Dann geh von der Wiese nach Norden, und raste an jedem Schrein.
elder-home = Sieh nur, da sind die Boote! Alle miteinander.
elder-shared = Und einen neuen Feuerwächter haben wir auch. Nun, der verlässt seinen Posten nie.
elder-banished = Eine kalte Nacht da draußen in den Hügeln. Aber du hast getan, worum wir baten. Danke, Wren.
trader = Tobb
trader-offer = Finstere Zeiten! Herrlich fürs Geschäft. Was darf es sein?
buy-potion = Ein Trank für 10 Münzen
buy-heart = Ein Herz für 30 Münzen
buy-nothing = Nichts
trader-poor = Komm mit vollerem Beutel wieder. Schau in die Büsche, das tun alle.
child = Nel
child-lost = Keks ist der großen Motte nachgelaufen, zur Lampenschmiede. Sie versteckt sich immer hinter Büschen.
child-found = Keks! Du böse, böse, beste Katze! Hier, nimm meinen Schatz.
child-happy = Keks sagt, sie hatte die Motte fast gefangen.
hermit = Fen
hermit-greeting = Besuch. Wie grässlich. Du willst wohl meine Laterne? Dann sag mir eins.
hermit-riddle = Jung bin ich groß, und alt bin ich klein. Was bin ich?
a-tree = Ein Baum
a-candle = Eine Kerze
a-hermit = Ein Einsiedler
hermit-wrong = Nein. Hast du je einen Baum gesehen? Noch mal.
hermit-hurt = Das ist wahr, und sehr unhöflich. Noch mal.
hermit-advice = In der Luft erreicht kein Schwert den Mottenkönig. Aber an einer Flamme kommt er nicht vorbei.
king = Der Mottenkönig
king-theft = Oh, wie sie leuchtet. Wie sie LEUCHTET. Ich verwahre sie, wo niemand sonst sie ansehen kann.
king-challenge = Sie gehört mir! Und weg mit der Laterne. Zünde ja NICHT diese Feuerschalen an.
king-beaten = Genug! Nimm sie. Es ist nur so dunkel hier unten, und so furchtbar kalt.
share = Komm und wohne beim Leuchtfeuer.
banish = Geh, und komm nie wieder.
king-shared = Beim Leuchtfeuer? Jede Nacht? Ich... hole meine Sachen.
king-banished = Dann versuche ich es mit dem Mond. Weit kann er nicht sein.
