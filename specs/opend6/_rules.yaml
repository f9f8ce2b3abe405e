title: The dice of OpenD6
about: A die code such as 3D+1 rolls three dice, one of which is the wild die, and adds one pip.
let:
  pips: {value: 0, about: "Added to the total, so 2 for 3D+2"}
  character_points: {value: 0, about: Each buys a die that explodes on a 6 and cannot fail}

  code_total(n, rule): dice_total(d6, (n - 1)d6, rule) + (character_points)d6! + pips

  # A wild 6 counts and is tossed again, for as long as 6s come. A later 1 is a plain 1.
  dice_total(wild, others, rule): >-
    after_failure(others, rule) if wild == 1
    else others + wild + (d6! if wild == 6 else 0)

  # The last line is `cancel_highest_keep_1`. A lone wild die is itself the highest, and is dropped.
  after_failure(others, rule): >-
    others + 1 if rule == 'complication'
    else others if rule == 'wild_counts_0'
    else without_highest(others) if rule == 'cancel_both'
    else without_highest(others) + (size(others) > 0)
  without_highest(others): lowest(others, max(size(others) - 1, 0))
