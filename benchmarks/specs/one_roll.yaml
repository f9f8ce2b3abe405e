title: One small roll, 3d6
vary: {total: outcomes(roll)}
let: {size: 3, roll: (size)d6}
columns: {p: P(roll == total)}
