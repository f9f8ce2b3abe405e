title: A set of six ability scores in D&D 5e
about: Each of the six scores is the highest three of four d6. No set is rerolled.
vary:
  target:
    about: The score to meet or beat
    values: 3..18
  scores:
    about: How many of the six scores meet or beat the target
    values: 0..6
let:
  reached: count(repeat(6, 4d6kh3), >=target)
columns:
  p:
    about: Chance that exactly this many scores reach the target
    value: P(reached == scores)
    sums_to_one: scores
  p_at_least:
    about: Chance that this many scores or more reach the target
    value: P(reached >= scores)
expect:
  - source: anydice-4d6
    file: dnd5e_six_scores.csv
