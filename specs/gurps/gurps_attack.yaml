title: Landing a blow in GURPS
about: >-
  The attacker makes the success roll of `gurps_roll`. The defender then avoids the blow by rolling
  3d6 at or under Dodge, but a critical hit cannot be dodged. Dodge 3 is taken at face value: to let
  a defense roll of 4 always succeed, read the row for Dodge 4. Parry and Block work as Dodge does.
use: [_rules.yaml]
vary:
  skill:
    about: The attacker's effective skill
    values: 3..18
  dodge:
    about: The defender's effective Dodge
    values: 3..16
let:
  attack: 3d6
  defense: 3d6
  gets_through: succeeds(attack, skill) and defense > min(dodge, 16)
columns:
  p_on_target:
    about: Chance that the attack roll succeeds, before any defense
    value: P(succeeds(attack, skill))
  p_hit:
    about: Chance that the blow lands
    value: P(critical_success(attack, skill) or gets_through)
  p_hit_ignoring_criticals:
    about: Chance that the blow lands if a critical hit can be dodged like any other
    value: P(gets_through)
expect:
  - source: dice-and-math
    rows:
      - {skill: 10, dodge: 8, p_hit: 38%}
      - skill: 10
        dodge: 8
        p_hit_ignoring_criticals: 38%
        erratum: >-
          The post's 50% to hit and 26% to dodge give 37%. Its 38% is right if a critical hit
          cannot be dodged, a rule that it does not mention.
