"""`python -m pipeline` is the `pipeline` command."""

from pipeline.cli.entry import main

if __name__ == "__main__":
    main()
