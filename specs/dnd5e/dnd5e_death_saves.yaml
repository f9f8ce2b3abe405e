title: Death saving throws in D&D 5e
about: >-
  At 0 hit points, roll a d20 each round: 10 or more is a success, and less is a failure. A 1 is two
  failures, and a 20 wakes the character. Three successes make the character stable, and three
  failures kill. There is no bonus to the roll, and no healing or further damage.
use: [_death_saves.yaml]
vary:
  mode:
    about: One d20, the higher of two (advantage) or the lower of two (disadvantage)
    values: [normal, advantage, disadvantage]
  successes:
    about: Successes already marked
    values: 0..2
  failures:
    about: Failures already marked
    values: 0..2
columns:
  p_conscious:
    about: Chance of waking on a 20
    value: P(dying.awake)
  p_stable:
    about: Chance of becoming stable
    value: P(dying.passed == 3)
  p_dead:
    about: Chance of dying
    value: P(dying.failed == 3)
  p_survive:
    about: Chance of waking or becoming stable
    value: p_conscious + p_stable
  mean_rounds:
    about: The mean number of saves rolled
    value: mean(dying.steps)
expect:
  - source: stackexchange-death-saves
    rows:
      - {mode: normal, successes: 0, failures: 0, p_survive: 59.5125%}
