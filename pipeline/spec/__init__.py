"""YAML specs and published CSV files, read into checked models."""
