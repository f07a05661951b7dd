from concurrent.futures import BrokenExecutor

import pytest

from actions.routes import jobs
from actions.routes.planners import Planner, Sources


def spin(_atlas):
    """In compiled code, where no signal handler or other thread gets a turn."""
    return sum(range(10**18))


def test_a_job_that_never_ends_is_given_up_and_the_next_is_done(tmp_path):
    planner, sources = Planner(seconds=2), Sources(tmp_path)
    endless = planner.submit(sources, spin)
    waiting = planner.submit(sources, jobs.area_of)
    with pytest.raises(BrokenExecutor):
        endless.result(60)
    assert waiting.result(60) is None
