title: Farkle, 462 sets of loaded dice
vary:
  n1: 0..size
  n2: 0..size-n1
  n3: 0..size-n1-n2
  n4: 0..size-n1-n2-n3
  n5: 0..size-n1-n2-n3-n4
let:
  size: 6
  throw: >-
    pool((n1)d6, (n2)d{1:10, 2..6}, (n3)d{1:4, 2, 3:4, 4, 5:4, 6},
    (n4)d{1:2, 2:8, 3:2, 4:8, 5:2, 6:8}, (n5)d{1:3, 2:3, 3:3, 4:3, 5:3, 6:6},
    (size-n1-n2-n3-n4-n5)d{1, 2:5, 3:5, 4:5, 5:5, 6})
  kind(face, triple, single): >-
    triple * 2^(count(throw, face) - 3) if count(throw, face) >= 3 else single * count(throw, face)
  score: >-
    1500 if longest_run(throw) == 6 else kind(1, 1000, 100) + kind(2, 200, 0) + kind(3, 300, 0)
    + kind(4, 400, 0) + kind(5, 500, 50) + kind(6, 600, 0)
columns: {mean_score: mean(score), p_bust: P(score == 0)}
