"""The Rasa project: the files that make up the dialogue."""

import hashlib
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import yaml

from bot.errors import SetupError

_PACKAGE = Path(__file__).parent
INSTALLED = (_PACKAGE / "stock").is_dir()
# A wheel carries Rather's own files inside this package. In a checkout they lie at the root.
STOCK = _PACKAGE / "stock" if INSTALLED else _PACKAGE.parent
EXAMPLE = STOCK / "example"
SECTIONS = ("intents", "entities", "slots", "forms", "actions", "responses")
MISSHAPEN = AttributeError, TypeError, LookupError  # from reading YAML that is no domain or rule


@dataclass(frozen=True)
class Project:
    folder: Path

    @classmethod
    def at(cls, folder: Path | None) -> Self:
        """The project in `folder`, or Rather's own."""
        project = cls((folder or STOCK).resolve())
        for path in (project.domain, project.config, project.folder / "data"):
            if not path.exists():
                raise SetupError(
                    f"{project.folder} has no {path.name}. `rather init DIR` makes a project."
                )
        return project

    @property
    def editable(self) -> bool:
        return not (INSTALLED and self.folder == STOCK.resolve())

    @property
    def domain(self) -> Path:
        return self.folder / "domain.yml"

    @property
    def config(self) -> Path:
        return self.folder / "config.yml"

    def training_files(self) -> list[Path]:
        return [self.domain, self.config, *self._yaml_in("data")]

    def fingerprint(self) -> str:
        """Changes whenever a training file does, or one of Rather's own, which may complete it."""
        stock = Project.at(None)
        own = self._digests()
        return hashlib.sha256(own + (own if self == stock else stock._digests())).hexdigest()[:16]

    def copy_to(self, folder: Path, *, with_example: bool = False) -> None:
        """Copy the dialogue files and test stories, overwriting nothing."""
        sources = self.training_files() + self._yaml_in("tests/stories")
        targets = [folder / path.relative_to(self.folder) for path in sources]
        for path in sorted(EXAMPLE.rglob("*")) if with_example else ():
            if path.suffix in (".py", ".yml"):
                sources.append(path)
                targets.append(folder / path.relative_to(EXAMPLE))
        if existing := next((path for path in targets if path.exists()), None):
            raise SetupError(f"{existing} exists already. Nothing was copied.")
        for source, target in zip(sources, targets, strict=True):
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)

    def components(self) -> list[str]:
        """The names in config.yml. None at all where it leaves some to Rasa's choice."""
        try:
            parts = [_read(self.config)[part] for part in ("pipeline", "policies")]
            return [str(each["name"]) for part in parts for each in part] if all(parts) else []
        except (KeyError, TypeError):
            return []

    def responses(self) -> dict[str, Any]:
        return self.declared()["responses"]

    def declared(self) -> dict[str, dict[str, Any]]:
        """Each section of the domain, from all its files: the entries by their names."""
        found: dict[str, dict[str, Any]] = {section: {} for section in SECTIONS}
        for path in (self.domain, *self._yaml_in("data/domain")):
            domain = _read(path)
            for section, entries in found.items():
                entries.update(_by_name(domain.get(section) or {}))
        return found

    def rules(self) -> list[dict[str, Any]]:
        files = map(_read, self._yaml_in("data/rules"))
        return [rule for file in files for rule in file.get("rules") or ()]

    def _digests(self) -> bytes:
        files = self.training_files()
        return b"".join(hashlib.sha256(path.read_bytes()).digest() for path in files)

    def _yaml_in(self, subfolder: str) -> list[Path]:
        found = (self.folder / subfolder).rglob("[!.]*")  # editors keep their drafts in dot files
        return sorted(path for path in found if path.suffix in (".yml", ".yaml"))


def _read(path: Path) -> Any:
    try:
        return yaml.load(path.read_bytes(), yaml.CSafeLoader) or {}
    except yaml.YAMLError as error:
        raise SetupError(f"{path} cannot be read: {error}") from error


def _by_name(section: list[Any] | dict[str, Any]) -> dict[str, Any]:
    """A list's entry is a name, or a mapping from one name to its options."""
    if isinstance(section, dict):
        return section
    return {(each if isinstance(each, str) else next(iter(each))): each for each in section}
