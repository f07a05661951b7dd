import asyncio
import threading

from actions import threads
from actions.threads import in_turn


async def test_quick_work_is_done_one_after_another(monkeypatch):
    monkeypatch.setattr(threads, "SLOW_SECONDS", 60)
    alone = threading.Lock()

    def work(number):
        assert alone.acquire(blocking=False)
        threading.Event().wait(0.002)
        alone.release()
        return number

    assert await asyncio.gather(*(in_turn(work, n) for n in range(8))) == list(range(8))


async def test_slow_work_holds_up_nobody():
    done = threading.Event()
    assert await asyncio.gather(in_turn(done.wait, 60), in_turn(threading.Event.set, done)) == [
        True,
        None,
    ]
