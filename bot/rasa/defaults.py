"""Completing a project with what it lacks of Rather's own dialogue, as after an upgrade.

Actions and buttons come from the installed Rather, so they may name intents, entities and
responses that a project's files do not have. Stories and examples are never added.
"""

from collections.abc import Iterator
from typing import Any

import yaml

from bot.project import MISSHAPEN, Project

FILE = "rather-defaults.yml"
LISTS = ("intents", "entities", "actions")

Rule = dict[str, Any]


def add_defaults(project: Project) -> None:
    """Write what the domain lacks, and each rule that something new sets off, into `project`."""
    stock, data = Project.at(None), project.folder / "data"
    if not (data / "domain").is_dir():  # it is not made from Rather's files
        return
    try:
        own, handled = project.declared(), _outcomes(project.rules())
    except MISSHAPEN:  # Rasa names the fault, with its line
        return
    lacking = {
        section: {name: entry for name, entry in entries.items() if name not in own[section]}
        for section, entries in stock.declared().items()
    }
    domain = {s: list(new.values()) if s in LISTS else new for s, new in lacking.items() if new}
    names = {*lacking["intents"], *lacking["actions"], *lacking["forms"]}
    stock_rules = stock.rules() if names else []
    # An outcome is new only for an action on which the project's own rules branch.
    outcomes = {each for each in _outcomes(stock_rules) - handled if each[0] in dict(handled)}
    rules = [*_set_off_by(names | outcomes, stock_rules)]
    for path, content in {
        data / "domain" / FILE: domain,
        data / FILE: rules and {"rules": rules},
    }.items():
        if content:
            path.write_text(yaml.safe_dump({"version": "3.1", **content}, sort_keys=False))


def _set_off_by(new: set[Any], rules: list[Rule]) -> Iterator[Rule]:
    """Each with just those of its alternative beginnings that involve something `new`."""
    for rule in rules:
        first, *rest = rule["steps"]
        forms = {each.get("active_loop") for each in rule.get("condition", ())}
        setting = forms | _outcomes([rule])
        ways = [
            step
            for step in first.get("or", [first])
            if new & {step.get("intent", step.get("action")), *setting}
        ]
        if ways:
            yield rule | {"steps": [{"or": ways} if ways[1:] else ways[0], *rest]}


def _outcomes(rules: list[Rule]) -> set[tuple[str, str]]:
    """The actions that rules begin with, each with the stage that it has set."""
    found = set()
    for rule in rules:
        match rule["steps"]:
            case [{"action": action}, {"slot_was_set": [{"stage": stage}]}, *_]:
                found.add((action, stage))
    return found
