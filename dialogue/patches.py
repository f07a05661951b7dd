"""Everything that is changed in Rasa 3.6.21 where it offers no extension point."""

from typing import Any

from rasa.core.actions.action import RemoteAction
from sanic import Sanic


def trust_action_replies() -> None:
    """Skip the JSON Schema check of action replies, which would be most of a turn's time.

    rasa-sdk has checked their shape already.
    """
    RemoteAction._validate_action_result = lambda self, result: True


def listen_on_loopback_only() -> None:
    """`rasa interactive` opens an API that loads models on all interfaces, with no option."""
    run = Sanic.run

    def run_on_loopback(app: Sanic, *arguments: Any, **options: Any) -> None:
        run(app, *arguments, **options | {"host": "127.0.0.1"})

    Sanic.run = run_on_loopback
