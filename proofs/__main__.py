"""`python -m proofs`."""

from proofs.commands import main

if __name__ == "__main__":
    raise SystemExit(main())
