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
    b = conjectures.linear(arguments.b, a)
    fields = arguments.fields and conjectures.linear(arguments.fields, a)

    def family(n: int) -> Game:
        with naming(f"n = {n}"):
            return Game(a(n), b(n), fields(n) if fields else None, **settings)

    with status("Solving the family"):
        found = conjectures.conjecture(
            family, arguments.first, arguments.members, bland=arguments.bland
        )
    formula = None if found.formula is None else str(found.formula)
    fitted, checked = (
        [span[0], span[-1]] if span else [] for span in (found.fitted, found.checked)
    )
    if formula:
        page.say("Conjecture, not proved: for n >= {} the value is {}", checked[0], formula)
        page.say(
            "It was fitted to n = {} to {}, and gives the exact value for every n from {} to {}.",
            *fitted,
            *checked,
        )
    else:
        page.say(
            "No rational function of n fits these values and predicts the last ones. More "
            "--members may show one, and so may a family that keeps to even n or to odd n."
        )
    page.table(
        ["n", "A", "B", "Value"],
        ([n, a(n), b(n), value] for n, value in found.values.items()),
        labels=0,
    )
    shell.answer(
        arguments,
        {"conjecture": formula, "fitted": fitted, "checked": checked, "values": found.values},
        page,
    )
    return shell.ANSWERED
