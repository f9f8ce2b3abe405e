"""Computed tables become files: validated, written, described, and read back."""
