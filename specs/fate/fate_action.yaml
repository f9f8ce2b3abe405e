title: An action in Fate
about: >-
  Roll four Fate dice, add the modifier, and subtract the opposition to get the shifts. Fewer than
  0 fail, 0 is a tie, 1 or more succeed, and 3 or more succeed with style, as in Fate Core. Active
  opposition rolls four dice of its own and adds them to the target. Nothing is rerolled.
vary:
  mode:
    about: Whether the opposition is a fixed number (passive) or also rolls (active)
    values: [passive, active]
  modifier:
    about: The skill plus all bonuses
    values: -2..10
  target:
    about: The difficulty, or the opponent's skill plus bonuses
    values: -2..10
let:
  shifts: 4dF + modifier - target - (4dF if mode == 'active' else 0)
columns:
  p_failure:
    about: Chance of falling short of the opposition
    value: P(shifts < 0)
  p_tie:
    about: Chance of a tie
    value: P(shifts == 0)
  p_success:
    about: Chance of beating the opposition, with or without style
    value: P(shifts > 0)
  p_style:
    about: Chance of a success with style
    value: P(shifts >= 3)
