"""`python -m blotto`."""

from blotto.commands import main

if __name__ == "__main__":
    raise SystemExit(main())
