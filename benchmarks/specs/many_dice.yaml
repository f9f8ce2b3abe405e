title: 1000d6
vary: {total: outcomes(roll)}
let: {size: 1000, roll: (size)d6}
columns: {p: P(roll == total)}
