"""Dialogue models, named by the hash of the files that they were trained from."""

import re
import shutil
import tempfile
from asyncio.subprocess import PIPE, STDOUT
from contextlib import suppress
from pathlib import Path

from filelock import AsyncFileLock

from bot.errors import SetupError
from bot.project import Project
from bot.rasa.defaults import add_defaults
from bot.rasa.environment import RasaEnvironment
from bot.runtime.progress import step

COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


def model_of(rasa: RasaEnvironment, project: Project) -> Path:
    return rasa.folder / "models" / f"{project.fingerprint()}.tar.gz"


async def trained_model(rasa: RasaEnvironment, project: Project) -> Path:
    """The model of the project's files as they are now, trained first if need be.

    Loading a model can run code, so it is only ever taken from the user's own cache. The
    project's models/ gets a copy, for use with Rasa's tools.
    """
    await rasa.install()
    model = model_of(rasa, project)
    if not model.exists():
        async with AsyncFileLock(rasa.folder / "train.lock"):
            if not model.exists():
                with step("Training the dialogue"):
                    model = await _train(rasa, project)
    copy = project.folder / "models" / model.name
    if project.editable and not copy.exists():
        with suppress(OSError):  # a read-only project serves just as well
            copy.parent.mkdir(exist_ok=True)
            shutil.copyfile(model, copy)
    return model


async def _train(rasa: RasaEnvironment, project: Project) -> Path:
    models = rasa.folder / "models"
    models.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=models, prefix="training-") as scratch:
        # A copy, so that an edit during training cannot make the model differ from its name.
        snapshot = Project(Path(scratch))
        project.copy_to(snapshot.folder)
        draft = snapshot.folder / f"{snapshot.fingerprint()}.tar.gz"
        add_defaults(snapshot)
        files = [path.relative_to(scratch) for path in snapshot.training_files()]
        pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": STDOUT, "start_new_session": True}
        async with rasa.run("train", draft, *files, cwd=scratch, **pipes) as training:
            assert training.stdout
            output = (await training.stdout.read()).decode(errors="replace")
            if await training.wait() or not draft.exists():
                causes = COLOUR_CODE.sub("", output).replace(scratch, str(project.folder)).strip()
                raise SetupError(f"The dialogue in {project.folder} cannot be trained:\n{causes}")
        return draft.replace(models / draft.name)
