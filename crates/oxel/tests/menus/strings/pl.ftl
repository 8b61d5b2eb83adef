play = Graj
coins = { $count ->
    [one] Jedna moneta
    [few] { $count } monety
   *[many] { $count } monet
}
greeting = Cześć, { $name }!
