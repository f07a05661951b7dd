"""`rather init`, `rather train` and `rather rasa`: working on the dialogue."""

import sys
from pathlib import Path

import click

from bot.commands.common import catalogue_option, project_option, run_until_stopped
from bot.errors import SetupError


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def init(folder: Path) -> None:
    """Copy the dialogue files into DIR, to edit, with an example of an action."""
    from bot.project import Project

    Project.at(None).copy_to(folder, with_example=True)
    click.echo(f"Copied the dialogue to {folder}. Run it with: rather serve --project {folder}")


@click.command()
@project_option
def train(project: Path | None) -> None:
    """Validate and train the dialogue, if it has changed, and fetch the sentence encoder."""
    from bot.home import encoder
    from bot.home.catalogues import STARTER
    from bot.project import Project
    from bot.rasa.environment import RasaEnvironment
    from bot.rasa.training import trained_model
    from bot.settings import Settings
    from bot.turn.project_actions import check_actions, runner_for

    settings = Settings.from_environment()
    chosen = Project.at(project)
    environment = RasaEnvironment(settings.cache).suited_to(chosen)
    check_actions(chosen, runner_for(chosen))
    model = run_until_stopped(trained_model(environment, chosen))
    if model is None:
        raise click.Abort
    encoder.set_up(settings, STARTER)
    click.echo(f"The dialogue is trained: {model}")


@click.command(context_settings={"allow_interspersed_args": False, "ignore_unknown_options": True})
@catalogue_option
@project_option
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def rasa(catalogue: str, project: Path | None, arguments: tuple[str, ...]) -> None:
    """Run one of Rasa's own commands, such as test, shell or interactive."""
    from bot.commands.rasa_cli import run_rasa
    from bot.project import Project
    from bot.settings import Settings

    chosen = Project.at(project)
    if not chosen.editable:
        raise SetupError(
            "Rasa writes into its project. Run `rather init DIR`, then give --project."
        )
    status = run_until_stopped(run_rasa(Settings.from_environment(), chosen, catalogue, arguments))
    if status is None:
        raise click.Abort
    sys.exit(status)
