"""Exact, certified answers to the discrete Colonel Blotto game. Figures are in `blotto.plot`."""

from typing import TYPE_CHECKING

from exactlp import lazy

if TYPE_CHECKING:
    from blotto import plot as plot
    from blotto.auditing import audit as audit
    from blotto.closed_forms import continuous_value as continuous_value
    from blotto.closed_forms import lotto_value as lotto_value
    from blotto.conjectures import conjecture as conjecture
    from blotto.entries import read_entries as read_entries
    from blotto.exploring import explore as explore
    from blotto.exporting import allocation_graph as allocation_graph
    from blotto.exporting import export as export
    from blotto.exporting import flow as flow
    from blotto.exporting import matrix as matrix
    from blotto.habits import reply as reply
    from blotto.habits import round_robin as round_robin
    from blotto.reducer import expand as expand
    from blotto.reducer import members as members
    from blotto.reducer import orbit_payoffs as orbit_payoffs
    from blotto.reducer import orbit_size as orbit_size
    from blotto.sampling import sample as sample
    from blotto.solution import Solution as Solution
    from blotto.solver import solve as solve
    from blotto.tables.build import table as table
    from blotto.tables.views import Style as Style
    from blotto.tables.views import Table as Table
    from blotto.tidying import tidy as tidy
    from proofs.errors import InputError as InputError
    from proofs.problems.blotto import Game as Game
    from proofs.problems.orbits import count as count
    from proofs.problems.orbits import orbits as orbits
else:
    __getattr__, __dir__, __all__ = lazy.exports(
        __name__,
        {
            ".auditing": "audit",
            ".closed_forms": "continuous_value lotto_value",
            ".conjectures": "conjecture",
            ".entries": "read_entries",
            ".exploring": "explore",
            ".exporting": "allocation_graph export flow matrix",
            ".habits": "reply round_robin",
            ".reducer": "expand members orbit_payoffs orbit_size",
            ".sampling": "sample",
            ".solution": "Solution",
            ".solver": "solve",
            ".tables.build": "table",
            ".tables.views": "Style Table",
            ".tidying": "tidy",
            "proofs.errors": "InputError",
            "proofs.problems.blotto": "Game",
            "proofs.problems.orbits": "count orbits",
            ".plot": "",
        },
    )
