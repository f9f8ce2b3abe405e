"""The command line: read flags, call one function, print."""
