"""The checker. It shares no code with the solvers beyond the definitions of the problems."""

from collections.abc import Mapping
from typing import Any

from proofs.certificate import BlottoCertificate, Certificate, LPCertificate, MatrixCertificate
from proofs.checker.blotto import BlottoReport, check_blotto
from proofs.checker.lp import LPReport, check_lp
from proofs.checker.matrix import MatrixReport, check_matrix
from proofs.decode import decode, load
from proofs.files import PathLike

Report = LPReport | MatrixReport | BlottoReport
Checkable = Certificate | Mapping[str, Any] | PathLike


def check(source: Checkable) -> Report:
    """Check a certificate, its JSON document or its file. Raises `Rejected` if it is false."""
    if not isinstance(source, Certificate):
        source = decode(source) if isinstance(source, Mapping) else load(source)
    if isinstance(source, LPCertificate):
        return check_lp(source)
    if isinstance(source, MatrixCertificate):
        return check_matrix(source)
    assert isinstance(source, BlottoCertificate)
    return check_blotto(source)
