"""Certificates for linear programmes and zero-sum games, and the checker that confirms them.

This package imports the standard library only.
"""

from proofs.certificate import Certificate
from proofs.checker import check
from proofs.decode import load
from proofs.errors import InputError, Rejected, Stopped
from proofs.render import show

__all__ = ["Certificate", "InputError", "Rejected", "Stopped", "check", "load", "show"]
