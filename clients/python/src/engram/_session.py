"""What the two clients share. It does no input or output: a call yields its requests, and is sent their results."""

import threading
from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar
from urllib.parse import quote

import httpx

T = TypeVar("T")

PAUSES = (0.2, 1.0, 3.0)
"""In seconds, before each further try."""


class EngramError(Exception):
    """Its message is the service's cause. `status` is None if the service did not answer."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


def user_space(user: str) -> str:
    """The name of a user's space. No two ids have the same."""
    if not user.strip():
        raise ValueError("A user's id must not be empty.")
    return "user-" + "".join(
        chr(unit) if unit < 128 and (chr(unit).isalnum() or chr(unit) in ".@:-") else f"_{unit:02x}"
        for unit in user.encode()
    )


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: Mapping[str, Any] = field(default_factory=dict)
    body: Any = None
    repeatable: bool = True
    """Whether sending it twice does what sending it once does."""


Steps = Generator[Request, Any, T]
"""A call. Each request's result is its JSON, or None if there is no such space or document."""


class Session:
    """The positions of a client's writes, which its reads wait for on any replica."""

    def __init__(self, space: str) -> None:
        self._space = space
        self._positions: set[str] = set()
        self._lock = threading.Lock()

    def root(self, user: str | None) -> str:
        return "/v1/spaces/" + quote(self._space if user is None else user_space(user), safe="")

    def after(self) -> str | None:
        with self._lock:
            return ",".join(self._positions) or None

    def wrote(self, receipt: Any, after: str | None) -> None:
        """A write's position covers those that it was given."""
        if receipt is not None:
            with self._lock:
                self._positions.difference_update((after or "").split(","))
                self._positions.add(receipt["position"])


def may_repeat(request: Request, outcome: httpx.Response | httpx.TransportError) -> bool:
    if isinstance(outcome, httpx.Response):
        return request.repeatable and outcome.status_code in (502, 503, 504)
    return isinstance(outcome, httpx.ConnectError) or (
        request.repeatable and not isinstance(outcome, httpx.TimeoutException)
    )


def result(url: str, outcome: httpx.Response | httpx.TransportError) -> Any:
    if isinstance(outcome, httpx.TransportError):
        raise EngramError(f"Engram at {url} does not answer: {outcome!r}") from outcome
    if outcome.status_code == 204:
        return {"position": outcome.headers["Engram-Position"]}
    kind = outcome.headers.get("Content-Type", "")
    if outcome.is_success and kind.startswith("application/json"):
        return outcome.json()
    if not kind.startswith("application/problem+json"):
        raise EngramError(f"{url} answered {outcome.status_code}. Is it an Engram service?", outcome.status_code)
    problem = outcome.json()
    if problem.get("code") in ("no_such_space", "no_such_document"):
        return None
    raise EngramError(problem["detail"], outcome.status_code)
