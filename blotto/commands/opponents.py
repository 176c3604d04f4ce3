"""`blotto reply` and `blotto audit`, which read a file of divisions."""

from dataclasses import asdict

from blotto import auditing, habits
from blotto.commands import rules
from blotto.commands.progress import status
from blotto.entries import Entries, read_entries
from exactlp.commands.audit import describe, verdict
from exactlp.commands.options import layout
from proofs import shell
from proofs.files import naming
from proofs.problems.blotto import Game
from proofs.render.document import Page, counted, listing, with_decimal


def _playable(entries: Entries, game: Game, path: str, arguments: shell.Arguments) -> Entries:
    with naming(path):
        entries = entries.playable(game, arguments.skip_invalid)
    for line, cause in entries.invalid:
        shell.note(f"{path}: left out line {line}: {cause}")
    return entries


def audit(arguments: shell.Arguments) -> int:
    """Audit a mixture. Exit 1 if it is not optimal within the tolerance."""
    game, side, page = rules.game(arguments), arguments.side, Page(arguments.all)
    entries = read_entries(
        arguments.mixture, game.fields, side=side, floats=arguments.floats, layout=layout(arguments)
    )
    entries = _playable(entries, auditing.side_of(game, side)[0], arguments.mixture, arguments)
    with status("Auditing"):
        found = auditing.audit(
            game,
            entries,
            side,
            tolerance=arguments.tolerance,
            skip_invalid=True,
            bland=arguments.bland,
        )
    page.say("The value of the game is {}.", with_decimal(found.value))
    describe(page, f"{side.upper()}'s", found, listing(found.exploit))
    if found.replies:
        page.say(
            "{}The guarantee is tight on {} of {} replies.",
            "The mixture is optimal. " * (not found.gap),
            found.tight,
            found.replies,
        )
    document = {**asdict(found), "optimal": not found.gap, "skipped": entries.invalid}
    del document["tolerance"]
    return verdict(arguments, page, document, found.passed, found.error, found.tolerance)


def reply(arguments: shell.Arguments) -> int:
    """Reply to a file, or rank its entries."""
    settings, page = rules.rules(arguments), Page(arguments.all, 20)
    fields = Game(arguments.a, arguments.opponent, arguments.fields, **settings).fields
    entries = read_entries(arguments.against, fields, side=arguments.side, layout=layout(arguments))
    opponent = arguments.opponent or (None if arguments.round_robin else entries.army)
    game = Game(arguments.a, opponent, fields, **settings)
    entries = _playable(entries, game.swapped, arguments.against, arguments)
    if arguments.round_robin:
        records = habits.round_robin(game, entries, skip_invalid=True)
        rows = (
            [k, r.entry.line, listing(r.entry.division), r.wins, r.ties, r.losses, r.points]
            for k, r in enumerate(records, 1)
        )
        page.table(
            ["Rank", "Line", "Division", "Wins", "Ties", "Losses", "Points"],
            rows,
            len(records),
            labels=3,
        )
        ranking = [
            {
                "line": r.entry.line,
                "division": r.entry.division,
                "wins": r.wins,
                "ties": r.ties,
                "losses": r.losses,
                "points": r.points,
            }
            for r in records
        ]
        shell.answer(arguments, {"round_robin": ranking, "skipped": entries.invalid}, page)
        return shell.ANSWERED
    with status("Searching for replies"):
        found = habits.reply(game, entries, arguments.top, skip_invalid=True, bland=arguments.bland)
    page.most_rows = arguments.top
    page.say(
        "{} to {} of {}:",
        "The best replies" if found.proved else "The best replies that were found",
        counted(len(entries.valid), "division"),
        counted(game.b, "soldier"),
    )
    gains = [None if found.value is None else r.score - found.value for r in found.best]
    page.table(
        ["Reply", "Score", "Gain", "Worst case", "Against"],
        (
            [listing(r.division), with_decimal(r.score), gain, r.risk, listing(r.punisher)]
            for r, gain in zip(found.best, ("unknown" if g is None else g for g in gains))
        ),
    )
    if not found.proved:
        page.say(
            "The scores are exact, but these replies are not proved best: there are too many "
            "divisions to try."
        )
    if found.value is None or found.equilibrium is None:
        page.say("The game itself is past the limits, so its value is not known.")
    else:
        page.say(
            "The gain is over the value, {}. An equilibrium mixture earns {} against this habit.",
            with_decimal(found.value),
            with_decimal(found.equilibrium),
        )
    replies = [{**asdict(r), "gain": gain} for r, gain in zip(found.best, gains)]
    document = {
        "replies": replies,
        "proved": found.proved,
        "value": found.value,
        "equilibrium": found.equilibrium,
    }
    shell.answer(arguments, {**document, "opponent": game.b, "skipped": found.skipped}, page)
    return shell.ANSWERED
