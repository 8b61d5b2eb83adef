# Comments are for translators.
play = Play
    .hint = Starts the game
coins = { $count ->
    [one] One coin
   *[other] { $count } coins
}
greeting = Hello, { $name }!
only-english = Credits
