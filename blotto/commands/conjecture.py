"""`blotto conjecture`."""

from blotto import conjectures
from blotto.commands import rules
from blotto.commands.progress import status
from proofs import shell
from proofs.files import naming
from proofs.problems.blotto import Game
from proofs.render.document import Page


def conjecture(arguments: shell.Arguments) -> int:
    """Fit a formula to a family, and print it as a conjecture."""
    a, settings, page = conjectures.linear(arguments.a), rules.rules(arguments), Page(arguments.all)
    b, fields = (
        conjectures.linear(arguments.b, a),
        arguments.fields and conjectures.linear(arguments.fields, a),
    )

    def family(n: int) -> Game:
        with naming(f"n = {n}"):
            return Game(a(n), b(n), fields(n) if fields else None, **settings)

    with status("Solving the family"):
        found = conjectures.conjecture(
            family, arguments.first, arguments.members, bland=arguments.bland
        )
    formula = None if found.formula is None else str(found.formula)
    spans = [[span[0], span[-1]] if span else None for span in (found.fitted, found.tested)]
    if formula:
        page.say("Conjecture, not proved: for n >= {} the value is {}", found.fitted[0], formula)
        page.say(
            "It was fitted to n = {} to {}, and gave the exact value for n = {} to {}.",
            *(spans[0] or ()),
            *(spans[1] or ()),
        )
    else:
        page.say("No rational function of n fits these values and predicts the last ones.")
    page.table(
        ["n", "A", "B", "Value"],
        ([n, a(n), b(n), value] for n, value in found.values.items()),
        labels=0,
    )
    shell.answer(
        arguments,
        {"conjecture": formula, "fitted": spans[0], "tested": spans[1], "values": found.values},
        page,
    )
    return shell.ANSWERED
