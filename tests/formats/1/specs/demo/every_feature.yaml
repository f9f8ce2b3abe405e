format: 1
title: Every part of the first spec format
use: [_rules.yaml]
vary:
  edition: {values: [1977], type: text}
  share: [0.5, 2/3]
  dice: 1..3 by 2
  total: outcomes(roll)
where: total < 3 or dice == 1
let:
  roll: (dice)d2kh1
  race:
    start: {square: 0}
    let: {step: d2}
    next: {square: square + step}
    until: square >= dice
columns:
  p: {value: P(roll == total), about: Chance of this total, sums_to_one: total}
  p_hit: P(hits(dice) >= 1)
  turns: mean(race.steps)
  spread: sd(d6)
  symbols_shown: mean(count(repeat(dice, symbols), 'hit')) + mean(deal(cards, 2))
  is_high: total > share * 2
  label: "'=' + text(total)"
expect:
  - source: An example
    rows:
      - {edition: 1977, share: 0.5, dice: 3, total: 2, p: 87%, rounding: down}
      - {edition: 1977, share: 0.5, dice: 1, total: 2, p: 0.6, erratum: An example of a wrong figure.}
