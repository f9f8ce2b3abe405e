about: >-
  The scoring of the Patch Products edition of Farkle, as given at
  possiblywrong.wordpress.com/2013/04/07/analysis-of-farkle/. The points of a single 1 and a
  single 5 are unverified.

# Different letters are different faces.
combinations:
  1: 100
  5: 50
  a a a: [300, 200, 300, 400, 500, 600]
  a a a a: 1000
  a a a a a: 2000
  a a a a a a: 3000
  1 2 3 4 5 6: 1500
  a a b b c c: 1500
  a a a a b b: 1500
  a a a b b b: 2500
