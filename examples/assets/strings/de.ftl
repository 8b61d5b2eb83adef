play = Spielen
coins = { $count ->
    [one] Eine Münze
   *[other] { $count } Münzen
}
