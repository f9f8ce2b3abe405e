title: Trait and aptitude rolls in Deadlands Classic
let:
  bust(thrown):
    about: More than half of the dice show 1. A die that has aced can never total 1
    value: 2 * count(thrown, ==1) > size(thrown)
  makes(thrown, number):
    about: The highest die reaches the number, and the roll is no bust
    value: count(thrown, >=number) > 0 and not bust(thrown)
