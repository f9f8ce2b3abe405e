# The publications that tables are checked against. Their values are model-transcribed.

dice-and-math:
  title: dice and math
  year: 2012
  note: A blog post of 8 June 2012 that compares the success rolls of role-playing systems.

dice-of-war:
  title: dice-of-war
  author: Jeroen van Wijgerden
  url: https://github.com/jeroenvanwijgerden/dice-of-war
  note: Commit c3e8964428. The single-round table is in test/jvw/data_test.clj.

hoehle-2025:
  title: Risky Risk Results
  author: Michael Höhle
  year: 2025
  url: https://mhoehle.github.io/blog/2025/02/21/risk.html
  note: The author says that the single-round figures match Table 2 of Osborne (2003).

kcd2-dice-calculator:
  title: kcd2-dice-calculator
  author: Gaetarra
  url: https://github.com/Gaetarra/kcd2-dice-calculator
  note: README.md at commit 3000829.

kcd2-dice-solver:
  title: kcd2_dice_solver
  author: kuhyx
  url: https://github.com/kuhyx/testsAndMisc
  note: The message and test evidence of commit 4aae92ae09.

opend6-rulebook:
  title: OpenD6 rules, AsciiDoc edition
  url: https://github.com/open-ttrpg-library/opend6-adoc
  note: >-
    A community copy of the Open Game License rules, at commit 883178d. The tables are
    die_code_simplification.csv and spell_measures.csv. No printed book was checked.

settlersboard-catan:
  title: Catan Probability Reference
  author: settlersboard.com
  url: https://settlersboard.com/catan-probability

tan-1997:
  title: Markov Chains and the RISK Board Game, Mathematics Magazine 70(5)
  author: Baris Tan
  year: 1997
  url: https://mhoehle.github.io/blog/2025/02/21/risk.html
  note: Second-hand, as Höhle (2025) quotes it at this address.
