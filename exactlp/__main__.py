"""`python -m exactlp`."""

from exactlp.commands import main

if __name__ == "__main__":
    raise SystemExit(main())
