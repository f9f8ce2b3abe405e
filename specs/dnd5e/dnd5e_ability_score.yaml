title: One ability score in D&D 5e
about: Roll four d6 and add the highest three.
vary:
  total:
    about: The ability score
    values: 3..18
let:
  score: 4d6kh3
columns:
  p:
    about: Chance of exactly this score
    value: P(score == total)
    sums_to_one: total
  p_at_least:
    about: Chance of this score or more
    value: P(score >= total)
  ways:
    about: How many of the 1,296 rolls give this score
    value: round(p * 6^4)
expect:
  - source: mygurps-4d6
    file: dnd5e_ability_score.csv
