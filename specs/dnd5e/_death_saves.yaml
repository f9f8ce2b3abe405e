title: Death saving throws in D&D 5e
use: [_rules.yaml]
let:
  dying:
    about: One save a round, until the character wakes, is stable or is dead
    start: {passed: successes, failed: failures, awake: false}
    let:
      save: test_die
    next:
      passed: passed + (save in 10..19)
      failed: min(failed + (2 if save == 1 else 1 if save < 10 else 0), 3)
      awake: save == 20
    until: awake or passed == 3 or failed == 3
