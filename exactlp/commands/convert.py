"""`exactlp convert`."""

from exactlp.commands.inputs import named_problem
from exactlp.games.export import export
from proofs.shell import ANSWERED, Arguments


def convert(arguments: Arguments) -> int:
    """Write FILE again as OUTPUT."""
    export(
        named_problem(arguments),
        arguments.output,
        fixed=arguments.fixed,
        outcomes=not arguments.payoff_form,
    )
    return ANSWERED
