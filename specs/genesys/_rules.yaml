title: The narrative dice of Genesys and Star Wars
about: >-
  S is a success, A an advantage, F a failure and T a threat. A triumph, X, is also a success, and a
  despair, Y, is also a failure, so those faces list both symbols.
dice:
  boost_die: {faces: {'': 2, S: 1, S A: 1, A A: 1, A: 1}}
  ability_die: {faces: {'': 1, S: 2, S S: 1, A: 2, S A: 1, A A: 1}}
  proficiency_die: {faces: {'': 1, S: 2, S S: 2, A: 1, S A: 3, A A: 2, X S: 1}}
  setback_die: {faces: {'': 2, F: 2, T: 2}}
  difficulty_die: {faces: {'': 1, F: 1, F F: 1, T: 3, T T: 1, F T: 1}}
  challenge_die: {faces: {'': 1, F: 2, F F: 2, T: 2, F T: 2, T T: 2, Y F: 1}}
let:
  positive: >-
    pool(repeat(ability, ability_die), repeat(proficiency, proficiency_die),
    repeat(boost, boost_die))
  negative: >-
    pool(repeat(difficulty, difficulty_die), repeat(challenge, challenge_die),
    repeat(setback, setback_die))
  net_successes: count(positive, 'S') - count(negative, 'F')
  net_advantages: count(positive, 'A') - count(negative, 'T')
