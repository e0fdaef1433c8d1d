"""Load the libraries once, then fork for each job. Forking is safe because this process computes nothing."""

import atexit
import gc
import json
import os
import runpy
import secrets
import socket
import struct
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from select import select

from foldflip.warm.client import ADDRESS

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def start(modules: Iterable[str]) -> None:
    """Send this process's later jobs to a warm process, which ends when this one does."""
    address = f"foldflip-{secrets.token_hex(8)}"
    # The socket listens from now on, so that an early job waits for the imports.
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(f"\0{address}")
        listener.listen()
        server = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(listener.fileno()), *modules],
            stdin=subprocess.PIPE,
            pass_fds=[listener.fileno()],
            env=os.environ | _ONE_THREAD | {"PYTHONPATH": os.environ["FOLDFLIP_PYTHONPATH"]},
        )
    assert server.stdin
    os.register_at_fork(after_in_child=server.stdin.close)
    atexit.register(server.communicate)
    os.environ.update({ADDRESS: address}, FOLDFLIP_LAUNCHER="-S -m foldflip.warm.client")


def serve(listener: socket.socket, modules: list[str]) -> None:
    for module in modules:
        with suppress(Exception):  # The job that needs it will report the fault, and the others can run.
            import_module(module)
    gc.freeze()
    # Standard input closes when Snakemake ends, even if it was killed.
    while sys.stdin not in select([listener, sys.stdin], [], [])[0]:
        with listener.accept()[0] as connection:
            if _user_of(connection) == os.getuid() and not os.fork():
                listener.close()
                _run_job(connection)
                return
        _reap(os.WNOHANG)
    _reap(0)
    os._exit(0)  # Unloading the libraries would keep the user waiting.


def _user_of(connection: socket.socket) -> int:
    """Anyone on the machine can connect to a socket that has no file."""
    credentials = connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, struct.calcsize("iII"))
    _process, user, _group = struct.unpack("iII", credentials)
    return user


def _run_job(connection: socket.socket) -> None:
    sys.argv, environment, directory = json.loads(connection.makefile().readline())
    # The client learns of a kill when the connection closes, so the job's own workers must not hold it.
    os.register_at_fork(after_in_child=connection.close)
    os.chdir(directory)
    os.environ.update(environment)
    if (threads := int(environment["OMP_NUM_THREADS"])) > 1:
        from threadpoolctl import threadpool_limits

        threadpool_limits(threads)
    status = 1
    try:
        runpy.run_path(sys.argv[0], run_name="__main__")
        status = 0
    except SystemExit as stop:
        print(stop, file=sys.stderr, flush=True)
    finally:
        with suppress(BrokenPipeError):
            connection.send(bytes([status]))


def _reap(options: int) -> None:
    with suppress(ChildProcessError):
        while os.waitpid(-1, options)[0]:
            pass


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        serve(socket.socket(fileno=int(sys.argv[1])), sys.argv[2:])
