title: Sorted pairs, 4d8 and 4d6 a side
vary: {won: 0..2*size}
let:
  size: 4
  attack: pool((size)d8, (size)d6)
  defense: pool((size)d8, (size)d6)
columns: {p: "P(wins(attack, defense) == won)"}
