title: OpenD6 totals, 1D..50D
vary: {dice: 1..size, total: 0..6*dice+30}
let:
  size: 50
  wild: d6!
  rest: (dice-1)d6
  roll: rest - highest(rest) if wild == 1 else rest + wild
columns: {p: P(roll == total)}
