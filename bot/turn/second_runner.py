"""`python -m bot.turn.second_runner CATALOGUE_FOLDER` runs the actions that its parent sends.

It first sends its catalogue's stamp. It answers each call and visit with the result and what the
action may have changed, or with None if it failed. It ends when standard input does.
"""

import asyncio
import gc
import pickle
import struct
import sys
from typing import Any, BinaryIO

from threadpoolctl import threadpool_limits

from actions.core.turn_context import Visit
from actions.runner import FEATURES, ActionRunner
from recommender import METHODS, Catalogue

HEADER = struct.Struct("!I")  # the length of the pickle that follows
CHANGED = "profile", "loaded", "changes"
NO_DATABASE: Any = None  # an action that reads it after all fails here, and the parent runs it


def framed(value: object) -> bytes:
    pickled = pickle.dumps(value)
    return HEADER.pack(len(pickled)) + pickled


async def serve(folder: str, calls: BinaryIO, answers: BinaryIO) -> None:
    catalogue, actions, domain = Catalogue.open(folder), ActionRunner(), None
    threadpool_limits(1)
    catalogue.quiz(METHODS[0]).question()  # builds what the first person would wait for
    gc.freeze()
    answer = framed(catalogue.stamp)
    while True:
        answers.write(answer)
        answers.flush()
        if not (header := calls.read(HEADER.size)):
            return
        call, parts = pickle.loads(calls.read(*HEADER.unpack(header)))
        call["domain"] = domain = call["domain"] or domain
        visit = Visit(catalogue, NO_DATABASE, features=FEATURES, **parts)
        try:
            result = await actions.run(call, visit)
            answer = framed((result, {name: getattr(visit, name) for name in CHANGED}))
        except Exception:
            answer = framed(None)


if __name__ == "__main__":
    output, sys.stdout = sys.stdout.buffer, sys.stderr  # or a stray print would spoil a frame
    asyncio.run(serve(sys.argv[1], sys.stdin.buffer, output))
