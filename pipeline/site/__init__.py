"""The static site, and the charts that it shares with `show --plot`."""
