# A translator's note.
-name = AV
greeting = A { -name } { $count ->
    [one] gé
   *[other] { "\u00e9" }{ NUMBER($count) }
}
    .hint = V
