"""Stands in for `python script.py ...`: has the warm process run the script, and exits as the script did."""

import json
import os
import signal
import socket
import sys

ADDRESS = "FOLDFLIP_WARM_ADDRESS"


def main() -> None:
    # Ctrl-C reaches the job too, and Snakemake must wait for it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(f"\0{os.environ[ADDRESS]}")
        request = json.dumps([sys.argv[1:], dict(os.environ), os.path.realpath(os.curdir)])
        connection.sendall(f"{request}\n".encode())
        status = connection.recv(1)
    sys.exit(status[0] if status else "The job's process was killed. It may have run out of memory.")


if __name__ == "__main__":
    main()
