about: >-
  Scoring in the dice game of Kingdom Come: Deliverance II. Several guides and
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

# A badge with `multiplies` changes scoring. The others are known, but not modeled.
badges:
  gold_emperors:
    name: Gold Emperor's badge
    effect: Three 1s score triple
    unverified: Four or more 1s are assumed to be multiplied too, since they double the triple
    multiplies:
      1 1 1: 3
      1 1 1 1: 3
      1 1 1 1 1: 3
      1 1 1 1 1 1: 3
  gold_tyche:
    name: Gold Tyche badge
    effect: Three 6s score double
    unverified: Four or more 6s are assumed to be multiplied too, since they double the triple
    multiplies:
      6 6 6: 2
      6 6 6 6: 2
      6 6 6 6 6: 2
      6 6 6 6 6 6: 2
  carpenters_advantage:
    name: Carpenter's Advantage badge
    effect: Extra combination 3+5
  tin_defence:
    name: Tin Defence badge
    effect: Cancels the opponent's badge of the same tier
  tin_doppelganger:
    name: Tin Doppelganger badge
    effect: Points of the latest throw x2
  tin_fortune:
    name: Tin Fortune badge
    effect: Re-throw one chosen die
  tin_headstart:
    name: Tin Headstart badge
    effect: Start the match with points
  tin_might:
    name: Tin Might badge
    effect: One more die in the throw
  tin_resurrection:
    name: Tin Resurrection badge
    effect: Throw again after a bust
  tin_transmutation:
    name: Tin Transmutation badge
    effect: Turn one thrown die into a 3
  tin_warlord:
    name: Tin Warlord badge
    effect: Turn total x1.25
  bird_kings:
    name: Bird king's badge
    effect: One more die in the throw
  executioners_advantage:
    name: Executioner's Advantage badge
    effect: Extra combination 4+5+6
  silver_defence:
    name: Silver Defence badge
    effect: Cancels the opponent's badge of the same tier
  silver_doppelganger:
    name: Silver Doppelganger badge
    effect: Points of the latest throw x2
  silver_fortune:
    name: Silver Fortune badge
    effect: Re-throw up to 2 chosen dice
  silver_headstart:
    name: Silver Headstart badge
    effect: Start the match with points
  silver_might:
    name: Silver Might badge
    effect: One more die in the throw
  silver_resurrection:
    name: Silver Resurrection badge
    effect: Throw again after a bust
  silver_swap_out:
    name: Silver Swap-out badge
    effect: Re-throw one chosen die
  silver_transmutation:
    name: Silver Transmutation badge
    effect: Turn one thrown die into a 5
  silver_warlord:
    name: Silver Warlord badge
    effect: Turn total x1.5
  gold_defence:
    name: Gold Defence badge
    effect: Cancels the opponent's badge of the same tier
  gold_doppelganger:
    name: Gold Doppelganger badge
    effect: Points of the latest throw x2
  gold_fortune:
    name: Gold Fortune badge
    effect: Re-throw up to 3 chosen dice
  gold_headstart:
    name: Gold Headstart badge
    effect: Start the match with points
  gold_might:
    name: Gold Might badge
    effect: One more die in the throw
  gold_resurrection:
    name: Gold Resurrection badge
    effect: Throw again after a bust
  gold_swap_out:
    name: Gold Swap-out badge
    effect: Re-throw two dice showing the same value
  gold_transmutation:
    name: Gold Transmutation badge
    effect: Turn one thrown die into a 1
  gold_warlord:
    name: Gold Warlord badge
    effect: Turn total x2
  gold_wedding:
    name: Gold Wedding badge
    effect: Re-throw up to 3 chosen dice
  priests_advantage:
    name: Priest's Advantage badge
    effect: Extra combination 1+3+5
