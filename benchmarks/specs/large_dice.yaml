title: 100d100
vary: {total: outcomes(roll)}
let: {size: 100, roll: (size)d(size)}
columns: {p: P(roll == total)}
