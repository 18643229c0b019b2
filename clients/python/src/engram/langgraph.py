"""A LangGraph store. It needs the extra `langgraph`."""

import asyncio
import json
import operator
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote, unquote

from langgraph.store.base import (
    BaseStore,
    GetOp,
    Item,
    ListNamespacesOp,
    MatchCondition,
    Op,
    PutOp,
    Result,
    SearchItem,
    SearchOp,
    get_text_at_path,
)

from ._clients import Engram

ROOT = "langgraph/"
FILTERED = 1000
"""A search with a filter looks through so many of the best passages."""

COMPARISONS = {
    "$eq": operator.eq,
    "$ne": operator.ne,
    "$gt": operator.gt,
    "$gte": operator.ge,
    "$lt": operator.lt,
    "$lte": operator.le,
}


class EngramStore(BaseStore):
    """Each item is a document, whose id has its namespace and key. Its strings are searched.

    All namespaces lie in one space: the client's, or a user's. A value may take 16,000 characters as escaped JSON.
    """

    def __init__(self, client: Engram, *, user: str | None = None) -> None:
        self._client = client
        self._user = user

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        return [self._run(op) for op in ops]

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        return await asyncio.to_thread(self.batch, list(ops))

    def _run(self, op: Op) -> Result:
        if isinstance(op, GetOp):
            return self._get(_id(op.namespace, op.key))
        if isinstance(op, SearchOp):
            return self._search(op)
        if isinstance(op, ListNamespacesOp):
            return self._namespaces(op)
        self._put(op)
        return None

    def _get(self, id: str) -> Item | None:
        found = self._client.get(id, user=self._user)
        return None if found is None else Item(**_fields(id, found))

    def _put(self, op: PutOp) -> None:
        id = _id(op.namespace, op.key)
        if op.value is None:
            self._client.delete(id, user=self._user)
            return
        texts = (
            _strings(op.value)
            if op.index is None
            else [text for path in op.index or () for text in get_text_at_path(op.value, path)]
        )
        earlier = self._get(id)
        created = earlier.created_at if earlier else datetime.now(UTC)
        metadata = {"value": json.dumps(op.value, ensure_ascii=False), "created": created.isoformat()}
        self._client.add("\n\n".join(texts), id=id, user=self._user, metadata=metadata)

    def _search(self, op: SearchOp) -> list[SearchItem]:
        prefix, end = _prefix(op.namespace_prefix), op.offset + op.limit
        items: dict[str, SearchItem] = {}
        if op.query:
            for hit in self._client.search(
                op.query, user=self._user, prefix=prefix, limit=min(10_000, max(10 * end, FILTERED if op.filter else 1))
            ):
                items.setdefault(hit["document"], SearchItem(**_fields(hit["document"], hit), score=hit["score"]))
        else:
            found = (
                SearchItem(**_fields(document["id"], document))
                for document in self._client.list(user=self._user, prefix=prefix)
            )
            items = {
                _id(item.namespace, item.key): item
                for item in sorted(found, key=lambda item: item.updated_at, reverse=True)
            }
        return [item for item in items.values() if _meets(item.value, op.filter or {})][op.offset : end]

    def _namespaces(self, op: ListNamespacesOp) -> list[tuple[str, ...]]:
        every = {_place(document["id"])[0] for document in self._client.list(user=self._user, prefix=ROOT)}
        wanted = {
            names[: op.max_depth]
            for names in every
            if all(_fits(names, condition) for condition in op.match_conditions or ())
        }
        return sorted(wanted)[op.offset : op.offset + op.limit]


def _prefix(namespace: tuple[str, ...]) -> str:
    return ROOT + "".join(quote(name, safe="") + "/" for name in namespace)


def _id(namespace: tuple[str, ...], key: str) -> str:
    """No escaped name has a colon, so a key is never taken for a deeper namespace."""
    return f"{_prefix(namespace)}:{quote(key, safe='')}"


def _place(id: str) -> tuple[tuple[str, ...], str]:
    *names, key = id.removeprefix(ROOT).split("/")
    return tuple(unquote(name) for name in names), unquote(key[1:])


def _fields(id: str, stored: Mapping[str, Any]) -> dict[str, Any]:
    namespace, key = _place(id)
    return {
        "namespace": namespace,
        "key": key,
        "value": json.loads(stored["metadata"]["value"]),
        "created_at": datetime.fromisoformat(stored["metadata"]["created"]),
        "updated_at": datetime.fromisoformat(stored["time"]),
    }


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list | tuple):
        for inner in value.values() if isinstance(value, Mapping) else value:
            yield from _strings(inner)


def _meets(value: Any, wanted: Any) -> bool:
    if not isinstance(wanted, Mapping):
        return bool(value == wanted)
    try:
        return all(
            COMPARISONS[name](value, inner)
            if name in COMPARISONS
            else isinstance(value, Mapping) and _meets(value.get(name), inner)
            for name, inner in wanted.items()
        )
    except TypeError:
        return False


def _fits(names: tuple[str, ...], condition: MatchCondition) -> bool:
    size = len(condition.path)
    part = names[:size] if condition.match_type == "prefix" else names[len(names) - size :]
    return len(names) >= size and all(wanted in ("*", name) for wanted, name in zip(condition.path, part, strict=True))
