"""Exact mathematics: distributions, pools and chains. No files, and no game's name."""
