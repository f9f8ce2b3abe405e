title: Enlisting in Classic Traveller
about: >-
  Roll two dice for each characteristic, then throw to enlist, with the DMs that those scores earn.
  The throws are the same in the 1977 and 1981 editions.
kind: traveller
data:
  rules: _rules.yaml
vary:
  service:
    about: The service applied to
    values: all
    type: text
columns:
  p_enlist:
    about: Chance that a newly rolled character is accepted
    value: enlist_chance
