"""Training, and Rasa's own command line."""

import logging
import sys
from pathlib import Path

import rasa.__main__
from rasa.cli.utils import validate_files
from rasa.model_training import train as train_model
from rasa.shared.exceptions import RasaException
from rasa.shared.importers.importer import TrainingDataImporter
from rasa.utils.common import configure_logging_and_warnings
from rasa.utils.log_utils import configure_structlog

from dialogue.patches import listen_on_loopback_only


def train(model: str, domain: str, config: str, *data: str) -> None:
    """Validate the files and train `model` from them, or exit with the cause."""
    configure_logging_and_warnings(logging.WARNING)
    configure_structlog(logging.WARNING)
    target = Path(model)
    try:
        importer = TrainingDataImporter.load_from_config(config, domain, list(data))
        validate_files(fail_on_warnings=False, max_history=None, importer=importer)
        result = train_model(
            domain, config, list(data), str(target.parent), fixed_model_name=target.name
        )
    except RasaException as error:
        sys.exit(str(error))
    sys.exit(result.code)


def run_rasa(*arguments: str) -> None:
    listen_on_loopback_only()
    sys.argv = ["rasa", *arguments]
    rasa.__main__.main()
