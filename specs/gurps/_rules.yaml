title: Success rolls in GURPS, fourth edition
let:
  critical_success(total, level):
    about: A 3 or 4 always, a 5 at level 15 or more, and a 6 at level 16 or more
    value: total <= 4 or (total == 5 and level >= 15) or (total == 6 and level >= 16)
  critical_failure(total, level):
    about: An 18 always, a 17 at level 15 or less, and any roll 10 or more over the level
    value: total == 18 or (total == 17 and level <= 15) or total >= level + 10
  succeeds(total, level):
    about: At or under the level, except that a 3 or 4 always succeeds and a 17 or 18 always fails
    value: total <= min(max(level, 4), 16)
