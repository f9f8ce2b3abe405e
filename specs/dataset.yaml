name: tabletop-odds
version: 1.0.0
title: Tabletop Odds
about: Exact odds for tabletop dice games, computed from their rules and checked against published values.
