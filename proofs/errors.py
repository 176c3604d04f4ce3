"""The three ways in which a job ends without an answer."""


class InputError(ValueError):
    """The input is malformed, ambiguous or past a stated limit. Commands exit with 2."""


class Rejected(Exception):
    """A certificate does not prove its claim. Commands exit with 1."""


class Stopped(Exception):
    """The time limit passed before there was anything to report. Commands exit with 3."""
