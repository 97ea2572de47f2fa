"""The `fairdeal-server` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import typer

from fairdeal_server.cli.serve import serve

app = typer.Typer(
    help="Runs and looks after a Fairdeal server.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.callback()(lambda: None)
app.command()(serve)


def main() -> None:
    app(prog_name="fairdeal-server")
