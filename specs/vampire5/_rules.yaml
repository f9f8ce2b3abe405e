title: Dice pools in Vampire, 5th edition
let:
  normal_roll: (dice - hunger)d10
  hunger_roll: (hunger)d10
  tens: count(normal_roll, ==10) + count(hunger_roll, ==10)
  rolled:
    about: Each 6 or more is a success, and each pair of 10s adds two more
    value: count(normal_roll, >=6) + count(hunger_roll, >=6) + 2 * (tens // 2)
  critical_kind:
    about: Two 10s make a critical, which is messy if any Hunger die shows a 10
    value: "'none' if tens < 2 else 'messy' if count(hunger_roll, ==10) > 0 else 'clean'"
  hunger_one: count(hunger_roll, ==1) > 0
