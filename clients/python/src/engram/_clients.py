"""The blocking client and the asynchronous one. Both run the same calls."""

import asyncio
import functools
import os
import time
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

import httpx

from . import _calls
from ._engine import Engine
from ._session import PAUSES, Request, Session, Steps, may_repeat, result

P = ParamSpec("P")
T = TypeVar("T")


class _Client:
    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        url: str | None = None,
        key: str | None = None,
        space: str = "default",
        timeout: float = 300,
    ) -> None:
        """Takes a store's folder, and starts or joins a local engine for it; or else the `url` of a service.

        The key is ENGRAM_KEY by default. `space` is that of the calls which name no user.
        """
        if isinstance(path, str) and path.startswith(("http://", "https://")) and url is None:
            path, url = None, path
        if (path is None) == (url is None):
            raise ValueError('Give either a folder, as in Engram("memory"), or a url.')
        self._session = Session(space)
        self._key = key or os.environ.get("ENGRAM_KEY", "").strip() or None
        self._engine = None if path is None else Engine(Path(path))
        self._endpoint = self._engine.locate() if self._engine else (str(url).rstrip("/"), None)
        # A local engine's key must not pass through a proxy.
        self._open({"timeout": timeout, "trust_env": self._engine is None})

    def _open(self, settings: dict[str, Any]) -> None:
        raise NotImplementedError

    def _arguments(self, request: Request) -> dict[str, Any]:
        url, own_key = self._endpoint
        key = own_key or self._key
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        return {
            "method": request.method,
            "url": url + request.path,
            "params": request.query,
            "json": request.body,
            "headers": headers,
        }

    def _relocate(self) -> None:
        if self._engine:
            self._endpoint = self._engine.locate()


def _blocking(call: Callable[Concatenate[Session, P], Steps[T]]) -> Callable[Concatenate["Engram", P], T]:
    @functools.wraps(call)
    def method(client: "Engram", /, *args: P.args, **kwargs: P.kwargs) -> T:
        steps, outcome = call(client._session, *args, **kwargs), None
        while True:
            try:
                request = steps.send(outcome)
            except StopIteration as end:
                value: T = end.value
                return value
            outcome = client._send(request)

    return method


def _awaitable(
    call: Callable[Concatenate[Session, P], Steps[T]],
) -> Callable[Concatenate["AsyncEngram", P], Coroutine[Any, Any, T]]:
    @functools.wraps(call)
    async def method(client: "AsyncEngram", /, *args: P.args, **kwargs: P.kwargs) -> T:
        steps, outcome = call(client._session, *args, **kwargs), None
        while True:
            try:
                request = steps.send(outcome)
            except StopIteration as end:
                value: T = end.value
                return value
            outcome = await client._send(request)

    return method


class Engram(_Client):
    """A memory. Any thread may use it, and each read sees this client's earlier writes."""

    add = _blocking(_calls.add)
    context = _blocking(_calls.context)
    search = _blocking(_calls.search)
    ask = _blocking(_calls.ask)
    facts = _blocking(_calls.facts)
    history = _blocking(_calls.history)
    get = _blocking(_calls.get)
    list = _blocking(_calls.list_documents)
    delete = _blocking(_calls.delete)
    retract = _blocking(_calls.retract)
    forget = _blocking(_calls.forget)

    def close(self) -> None:
        self._http.close()
        if self._engine:
            self._engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def _open(self, settings: dict[str, Any]) -> None:
        self._http = httpx.Client(**settings)

    def _send(self, request: Request) -> Any:
        outcome: httpx.Response | httpx.TransportError
        for pause in (*PAUSES, None):
            try:
                outcome = self._http.request(**self._arguments(request))
            except httpx.TransportError as failure:
                outcome = failure
            if pause is None or not may_repeat(request, outcome):
                break
            time.sleep(pause)
            self._relocate()
        return result(self._endpoint[0], outcome)


class AsyncEngram(_Client):
    """The same calls, to await. Making one for a folder blocks until its engine has started."""

    add = _awaitable(_calls.add)
    context = _awaitable(_calls.context)
    search = _awaitable(_calls.search)
    ask = _awaitable(_calls.ask)
    facts = _awaitable(_calls.facts)
    history = _awaitable(_calls.history)
    get = _awaitable(_calls.get)
    list = _awaitable(_calls.list_documents)
    delete = _awaitable(_calls.delete)
    retract = _awaitable(_calls.retract)
    forget = _awaitable(_calls.forget)

    async def close(self) -> None:
        await self._http.aclose()
        if self._engine:
            await asyncio.to_thread(self._engine.close)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *failure: object) -> None:
        await self.close()

    def _open(self, settings: dict[str, Any]) -> None:
        self._http = httpx.AsyncClient(**settings)

    async def _send(self, request: Request) -> Any:
        outcome: httpx.Response | httpx.TransportError
        for pause in (*PAUSES, None):
            try:
                outcome = await self._http.request(**self._arguments(request))
            except httpx.TransportError as failure:
                outcome = failure
            if pause is None or not may_repeat(request, outcome):
                break
            await asyncio.sleep(pause)
            await asyncio.to_thread(self._relocate)
        return result(self._endpoint[0], outcome)
