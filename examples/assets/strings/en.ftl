play = Play
coins = { $count ->
    [one] One coin
   *[other] { $count } coins
}
