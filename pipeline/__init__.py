"""Exact dice odds, and the pipeline that builds a dataset of them."""

__version__ = "0.1.0"
