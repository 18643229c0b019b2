"""A local engine: `engram attach`, which holds a store or finds the process that does."""

import contextlib
import json
import logging
import os
import shutil
import subprocess
import threading
from collections import deque
from pathlib import Path

from ._session import EngramError

INSTALL = (
    "Install a JDK, 17 or newer. Then either clone Engram and run ./engram demo in it once, or unpack its archive. "
    "Put that engram command on the PATH, or its path in ENGRAM_COMMAND. Or else give Engram(url=...) a service."
)

_LOG = logging.getLogger("engram")


class Engine:
    """It ends with this process, since it ends with its standard input."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.expanduser().absolute()
        self._lock = threading.Lock()
        self._process: subprocess.Popen[str] | None = None
        self._said: deque[str] = deque(maxlen=10)
        self._listener = threading.Thread()

    def locate(self) -> tuple[str, str | None]:
        """The address and key of the store's service, which change when the store changes hands."""
        with self._lock:
            # A process can serve only once, so one that has handed the store over gives way to a new one.
            line = self._ask() if self._process else ""
            if not line:
                self._stop()
                self._start()
                line = self._ask()
            if not line:
                self._stop()
                raise EngramError(f"The engine for {self._folder} did not start. " + " ".join(self._said))
            found = json.loads(line)
            return found["url"], found["key"]

    def close(self) -> None:
        with self._lock:
            self._stop()

    def _start(self) -> None:
        name = os.environ.get("ENGRAM_COMMAND") or "engram"
        command = shutil.which(name)
        if command is None:
            raise EngramError(f'A local engine needs the command "{name}", which was not found. {INSTALL}')
        self._said.clear()
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            [command, "attach", f"--store={self._folder}"],
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        )
        self._listener = threading.Thread(target=self._listen, args=(self._process,), daemon=True)
        self._listener.start()

    def _listen(self, process: subprocess.Popen[str]) -> None:
        for line in process.stderr or ():
            self._said.append(line.strip())
            _LOG.warning("%s", line.rstrip())

    def _ask(self) -> str:
        assert self._process and self._process.stdin and self._process.stdout
        try:
            self._process.stdin.write("\n")
            self._process.stdin.flush()
        except OSError:
            return ""
        return self._process.stdout.readline()

    def _stop(self) -> None:
        if self._process and self._process.stdin:
            with contextlib.suppress(OSError):
                self._process.stdin.close()
            self._listener.join()
            with contextlib.suppress(OSError), self._process:
                self._process = None
