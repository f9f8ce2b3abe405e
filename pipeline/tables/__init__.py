"""One spec becomes one typed table."""
