about: >-
  Scoring in the dice game of Kingdom Come: Deliverance II, with no badge. Several guides and
  solvers agree on the combinations. They were not checked in the running game.

# Nothing else scores: no three pairs, no full house, no bonus for two triples.
combinations:
  1: 100
  5: 50
  # Dice alike, with the points for 1s, 2s, 3s, 4s, 5s and 6s.
  a a a: [1000, 200, 300, 400, 500, 600]
  a a a a: [2000, 400, 600, 800, 1000, 1200]
  a a a a a: [4000, 800, 1200, 1600, 2000, 2400]
  a a a a a a: [8000, 1600, 2400, 3200, 4000, 4800]
  1 2 3 4 5: 500
  2 3 4 5 6: 750
  1 2 3 4 5 6: 1500

jokers:
  combo:
    about: >-
      The Devil's head and Tengri's die. Any face among dice alike or in a straight, but never a
      single 1 or 5. That one combination may hold several jokers is assumed.
    smallest_combination: 3
  free:
    about: >-
      Balatro's die. The same, and it may be held alone. This is second-hand, as kcd2_dice_solver
      quotes the game's wiki.
    smallest_combination: 3
    alone: 100
    counts_as_real: true
