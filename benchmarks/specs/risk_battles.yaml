title: Risk battles, 100 by 100
vary:
  attackers: 1..size
  defenders: 1..size
let:
  size: 100
  battle:
    start: {a: attackers, b: defenders}
    let:
      attack: (min(a, 3))d6
      defense: (min(b, 2))d6
    next:
      a: a - wins(defense, attack) - ties(attack, defense)
      b: b - wins(attack, defense)
    until: a == 0 or b == 0
columns:
  p_win: P(battle.b == 0)
