# The name of the dataset, and of its release archives.
name: my-odds
title: My odds
# `pipeline diff` says how far the version must move after a change.
version: 0.1.0
