import asyncio
import threading

from actions import threads
from actions.threads import queued


async def test_quick_work_is_done_one_after_another(monkeypatch):
    monkeypatch.setattr(threads, "SLOW_SECONDS", 60)
    alone = threading.Lock()

    def work(number):
        assert alone.acquire(blocking=False)
        threading.Event().wait(0.002)
        alone.release()
        return number

    assert await asyncio.gather(*(queued(work, n) for n in range(8))) == list(range(8))


async def test_slow_work_holds_up_nobody():
    done = threading.Event()
    assert await asyncio.gather(queued(done.wait, 60), queued(threading.Event.set, done)) == [
        True,
        None,
    ]
