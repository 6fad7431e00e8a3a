"""Tagging in several processes, which share the store and the walks through their files.

Each worker has a pipe of its own, so that either end sees at once when the other dies. The standard pools
share one queue, and hang if a worker is killed while it writes there.
"""

import multiprocessing
import pickle
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue

from wsd.corpus.stream import Batch, collect_less_often, render_batch
from wsd.document import Document
from wsd.errors import WsdError
from wsd.formats.writers import Writing, make_writer
from wsd.tagger import Tagger

_AHEAD = 4  # batches under way for each worker


def pack(tagger: Tagger) -> bytes:
    """Pickle a tagger for a worker, which gets one thread unless more were asked for."""
    return pickle.dumps(Tagger(tagger.store, tagger.method, **{"threads": 1, **tagger.options}))


def _serve(pipe: Connection, packed: bytes, writing: Writing) -> None:
    from threadpoolctl import threadpool_limits

    collect_less_often()
    writer = None
    with suppress(EOFError, OSError), threadpool_limits(1):  # the parent has finished or died
        while True:
            documents = pipe.recv()
            try:
                if writer is None:
                    tagger = pickle.loads(packed)
                    writer = make_writer(tagger.lexicon, writing)
                reply: bytes | Exception = render_batch(tagger, writer, documents)
            except (WsdError, OSError) as error:
                reply = error
            pipe.send(reply)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Processes that are started here ignore Ctrl-C from their first instruction; the parent ends them."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def render_in_processes(
    tagger: Tagger, writing: Writing, batches: Iterable[Batch], jobs: int
) -> Generator[tuple[Batch, bytes], None, None]:
    """Yield each batch with its output, in order. Closing the generator ends the workers."""
    context, packed = multiprocessing.get_context("spawn"), pack(tagger)
    free: SimpleQueue[Connection] = SimpleQueue()
    workers, pipes = [], []
    pending: deque[tuple[Batch, Future[bytes]]] = deque()

    def start() -> None:
        ours, theirs = context.Pipe()
        with theirs, _deaf_to_ctrl_c():
            worker = context.Process(target=_serve, args=(theirs, packed, writing), daemon=True)
            worker.start()
            workers.append(worker)
        pipes.append(ours)
        free.put(ours)

    def ask(documents: list[Document]) -> bytes:
        pipe = free.get()
        try:
            pipe.send(documents)
            reply: bytes | Exception = pipe.recv()
        except (EOFError, OSError):
            raise WsdError("a worker process died, perhaps for lack of memory; try fewer --jobs") from None
        finally:
            free.put(pipe)
        if isinstance(reply, Exception):
            raise reply
        return reply

    def finished(leave: int) -> Iterator[tuple[Batch, bytes]]:
        while len(pending) > leave or (pending and pending[0][1].done()):
            batch, future = pending.popleft()
            yield batch, future.result()

    threads = ThreadPoolExecutor(jobs)
    try:
        for batch in batches:
            if batch.documents:
                if len(workers) < jobs and len(workers) <= len(pending):
                    start()
                pending.append((batch, threads.submit(ask, batch.documents)))
            yield from finished(0 if batch.urgent else _AHEAD * jobs)
        yield from finished(0)
    except BaseException:
        for worker in workers:
            worker.kill()
        raise
    finally:
        threads.shutdown(cancel_futures=True)
        for pipe in pipes:
            pipe.close()
        for worker in workers:
            worker.join()
