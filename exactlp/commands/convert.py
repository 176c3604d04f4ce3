"""`exactlp convert`."""

from exactlp.commands.inputs import named_problem
from exactlp.formats.writers import has_quotients
from exactlp.games.export import export
from proofs import shell
from proofs.problems.lp import LinearProgramme


def convert(arguments: shell.Arguments) -> int:
    """Write FILE again as OUTPUT."""
    problem = named_problem(arguments)
    export(problem, arguments.output, fixed=arguments.fixed, outcomes=not arguments.payoff_form)
    if isinstance(problem, LinearProgramme) and has_quotients(problem):
        shell.note(f"{arguments.output}: like the input it holds p/q, which float solvers misread")
    return shell.ANSWERED
