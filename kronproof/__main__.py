"""`python -m kronproof` is the `kronproof` command."""

from kronproof.cli import main

if __name__ == "__main__":
    main()
