title: Hits in Shadowrun
about: >-
  Roll a pool of d6: each 5 or 6 is a hit. No limit applies, and sixes do not explode.
use: [_rules.yaml]
vary:
  dice:
    about: The size of the pool, with every modifier
    values: 1..30
  successes:
    about: A number of hits
    values: 0..dice
let:
  hits: hits_in((dice)d6)
columns:
  p:
    about: Chance of exactly this many hits
    value: P(hits == successes)
    sums_to_one: successes
  p_at_least:
    about: Chance of at least this many hits, which is the chance to meet this threshold
    value: P(hits >= successes)
  p_at_least_with_reroll:
    about: Chance of at least this many hits if Edge is spent to reroll every miss once
    value: P(hits_rerolling_misses(dice) >= successes)
expect:
  - source: m4po5-shadowrun
    file: shadowrun_hits.csv
    unit: percent
