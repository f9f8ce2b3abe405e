title: Keep k of n d10, up to 20
vary: {n: 1..size, k: 1..n, total: k..10*k}
let: {size: 20}
columns: {p: P((n)d10kh(k) == total)}
