about: >-
  The simple scoring of Busche and Neller, Optimal Play of the Farkle Dice Game (2017). These
  rules are second-hand, from a summary of the paper.

# Nothing else scores. Six alike are two triples.
combinations:
  1: 100
  5: 50
  a a a: [1000, 200, 300, 400, 500, 600]
