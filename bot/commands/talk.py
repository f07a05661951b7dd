"""`rather serve` and `rather chat`."""

from pathlib import Path

import click

from bot.commands.running import catalogue_option, project_option, run_until_stopped


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
@catalogue_option
@project_option
def serve(host: str, port: int, catalogue: str, project: Path | None) -> None:
    """Serve web chat and Telegram, after any set-up that is still missing."""
    from bot.startup import running_bot
    from bot.web import server

    run_until_stopped(server.serve(running_bot(project, catalogue), host, port))


@click.command()
@catalogue_option
@project_option
def chat(catalogue: str, project: Path | None) -> None:
    """Chat in this terminal."""
    from bot.startup import running_bot
    from bot.terminal import chat as terminal

    run_until_stopped(terminal.chat(running_bot(project, catalogue)))
