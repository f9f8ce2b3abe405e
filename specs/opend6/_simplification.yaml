title: Die code simplification in OpenD6
about: The table that uses this file supplies `dice`.
let:
  # Each die that is not rolled is worth 3.5, and the sum is rounded up.
  bonus(rolled): ceil(3.5 * max(dice - rolled, 0))
