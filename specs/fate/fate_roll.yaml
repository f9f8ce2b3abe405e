title: The four dice of Fate
about: Add four dice, each of which shows -1, 0 or +1 with equal chance.
vary:
  total:
    about: The sum of the four dice
    values: -4..4
columns:
  p:
    about: Chance of exactly this total
    value: P(4dF == total)
    sums_to_one: total
  p_at_most:
    about: Chance of this total or less
    value: P(4dF <= total)
  p_at_least:
    about: Chance of this total or more
    value: P(4dF >= total)
expect:
  - source: freexenon-fudge
    file: fate_roll.csv
    unit: percent
