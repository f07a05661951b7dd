import pytest

from bot.errors import SetupError
from bot.rasa import environment
from bot.rasa.environment import RasaEnvironment


@pytest.fixture
def pins(tmp_path, monkeypatch):
    """Pins of nothing at all, so that the real uv needs no network."""
    monkeypatch.setattr(environment, "REQUIREMENTS", tmp_path / "requirements.txt")
    monkeypatch.setenv("UV_OFFLINE", "1")
    environment.REQUIREMENTS.write_text("")
    return environment.REQUIREMENTS


async def test_an_install_that_was_cut_short_is_made_again_and_a_whole_one_is_not(pins, tmp_path):
    rasa = RasaEnvironment(tmp_path / "cache")
    leftover = rasa.folder / "venv" / "half-written"
    leftover.parent.mkdir(parents=True)
    leftover.touch()
    await rasa.install()
    assert not leftover.exists()
    leftover.touch()
    await rasa.install()
    assert leftover.exists()


async def test_a_failed_install_names_the_cause_and_is_tried_again(pins, tmp_path):
    pins.write_text("./no-such-package\n")
    for _ in range(2):
        with pytest.raises(SetupError, match="no-such-package"):
            await RasaEnvironment(tmp_path / "cache").install()
