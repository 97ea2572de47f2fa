"""A worker process: reads jobs from standard input and writes their answers to standard output, both pickled."""

import gc
import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from contextlib import suppress
from typing import IO, Any

from fairdeal_server.solver.sizing import MOST_STATES

MEMORY_BYTES = 1 << 30
NICENESS = 10
LENGTH_BYTES = 4  # each answer is preceded by its length


def main(most_states: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _limit_resources(most_states)
    gc.set_threshold(50_000)  # otherwise looking for garbage takes a third of numba's import
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a stray print must not corrupt an answer
    # On Windows, loading a library such as numpy's hangs while a thread is reading standard input.
    questions = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())

    # Only now, so that numba loads under the limits.
    from fairdeal_server.solver.search.kernels.compiling import has_cached_new_code
    from fairdeal_server.solver.worker.jobs import JOBS, limit_searches

    limit_searches(most_states)
    jobs: queue.SimpleQueue[tuple[str, tuple[Any, ...]]] = queue.SimpleQueue()
    threading.Thread(target=_read_jobs, args=(questions, jobs), daemon=True).start()
    while True:
        name, arguments = jobs.get()
        try:
            answer = pickle.dumps((JOBS[name](*arguments), None, has_cached_new_code()))
        except Exception:
            answer = pickle.dumps((None, traceback.format_exc(), False))
        try:
            answers.write(len(answer).to_bytes(LENGTH_BYTES) + answer)
            answers.flush()
        except BrokenPipeError:
            os._exit(0)


def _read_jobs(questions: IO[bytes], jobs: "queue.SimpleQueue[tuple[str, tuple[Any, ...]]]") -> None:
    """Queues jobs until the pipe closes, and then ends the process, even in a search.

    The pipe closes however the server ends, even by SIGKILL.
    """
    try:
        with suppress(EOFError):
            while True:
                jobs.put(pickle.load(questions))
    finally:
        os._exit(0)


def _limit_resources(most_states: int) -> None:
    if most_states < MOST_STATES:
        os.environ["NUMPY_MADVISE_HUGEPAGE"] = "0"  # Huge pages are quicker, but make an array take its memory at once.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # numpy would reserve memory for a thread on each core
    if sys.platform != "win32":
        import resource

        os.nice(NICENESS)
        with suppress(ValueError, OSError):  # a lower limit is in force already, or the system has none
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))


if __name__ == "__main__":
    main(most_states=int(sys.argv[1]))
