"""Each call of the clients, as the requests that it makes. A user is a space, and an unknown one reads as empty."""

import json
import uuid
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime
from typing import Any, Unpack
from urllib.parse import quote

from ._session import Request, Session, Steps
from ._shapes import Context, Document, Fact, Filters, Passage, Reply, Time

UNSPOKEN = ("system", "developer", "tool", "function")
"""What a model was told by its host, or by a tool, is no part of the conversation."""

PAGE = 100


def add(
    session: Session,
    content: str | Mapping[str, Any] | Sequence[Mapping[str, Any]],
    *,
    user: str | None = None,
    thread: str | None = None,
    time: Time | None = None,
    metadata: Mapping[str, Any] | None = None,
    speaker: str | None = None,
    id: str | None = None,
) -> Steps[list[str]]:
    """Stores a text, or chat messages with a `role`, a `content` and perhaps a `name`, and returns their ids.

    The user is who "I" stands for, unless `speaker` or a message's `name` says otherwise. An `id` replaces what it had.
    """
    own = speaker or user
    turns = (
        [(own, content)]
        if isinstance(content, str)
        else list(_turns([content] if isinstance(content, Mapping) else content, own))
    )
    if id is not None and len(turns) > 1:
        raise ValueError("An id is for one text, and not for several messages.")
    stem = uuid.uuid4().hex
    ids = [f"{stem}-{number:04}" if id is None else id for number in range(len(turns))]
    shared = {
        "thread": stem if thread is None and len(turns) > 1 else thread,
        "time": _time(time),
        "metadata": metadata,
    }
    documents = [
        _given({"id": name, "speaker": who, "text": text, **shared})
        for name, (who, text) in zip(ids, turns, strict=True)
    ]
    root, after = session.root(user), session.after()
    if documents:
        session.wrote((yield Request("POST", f"{root}/documents", _given({"after": after}), documents)), after)
    return ids


def context(
    session: Session,
    question: str,
    *,
    user: str | None = None,
    budget: int | None = None,
    as_of: Time | None = None,
    **filters: Unpack[Filters],
) -> Steps[Context]:
    """All that bears on a question, as one block for a prompt, within a budget of tokens."""
    body = _body(session, filters, question=question, budget=budget, as_of=_time(as_of))
    found: Context | None = yield Request("POST", f"{session.root(user)}/context", body=body)
    return found or {"text": "", "passages": [], "truncated": False}


def search(
    session: Session,
    query: str,
    *,
    user: str | None = None,
    limit: int | None = None,
    as_of: Time | None = None,
    **filters: Unpack[Filters],
) -> Steps[list[Passage]]:
    """The passages that match best, by their words and their meaning. They may be outdated."""
    found = yield Request(
        "GET", f"{session.root(user)}/search", _query(session, filters, q=query, limit=limit, as_of=_time(as_of))
    )
    return list(found["passages"]) if found else []


def ask(
    session: Session,
    question: str,
    *,
    user: str | None = None,
    as_of: Time | None = None,
    min_confidence: float | None = None,
    **filters: Unpack[Filters],
) -> Steps[Reply]:
    """The answers that hold, with their sources. When Engram is unsure there are none."""
    body = _body(session, filters, question=question, as_of=_time(as_of), min_confidence=min_confidence)
    reply: Reply | None = yield Request("POST", f"{session.root(user)}/ask", body=body)
    return reply or {"answers": [], "reason": "Nothing has been stored.", "program": None, "passages": []}


def facts(
    session: Session,
    name: str,
    *,
    user: str | None = None,
    limit: int | None = None,
    as_of: Time | None = None,
    **filters: Unpack[Filters],
) -> Steps[list[Fact]]:
    """The newest facts that hold of a name: 20, or up to 200."""
    return _profile(session, user, _query(session, filters, about=name, limit=limit, as_of=_time(as_of)))


def history(
    session: Session,
    name: str,
    *,
    user: str | None = None,
    limit: int | None = None,
    as_of: Time | None = None,
    **filters: Unpack[Filters],
) -> Steps[list[Fact]]:
    """The same, and the facts that no longer hold, each with the sentence that replaced it."""
    return _profile(session, user, _query(session, filters, about=name, history=True, limit=limit, as_of=_time(as_of)))


def get(session: Session, id: str, *, user: str | None = None) -> Steps[Document | None]:
    """A document as it was written."""
    found: Document | None = yield Request("GET", _document(session, user, id), _query(session, {}))
    return found


def list_documents(
    session: Session, *, user: str | None = None, limit: int | None = None, **filters: Unpack[Filters]
) -> Steps[list[Document]]:
    """The documents in the order of their ids: all of them, unless there is a limit."""
    found: list[Document] = []
    cursor = None
    while limit is None or len(found) < limit:
        page = yield Request(
            "GET", f"{session.root(user)}/documents", _query(session, filters, text=True, limit=PAGE, cursor=cursor)
        )
        found += page["documents"] if page else []
        cursor = page and page["next"]
        if not cursor:
            break
    return found[:limit]


def delete(
    session: Session,
    id: str | None = None,
    *,
    user: str | None = None,
    before: Time | None = None,
    **filters: Unpack[Filters],
) -> Steps[None]:
    """Deletes one document by its id, or else those that meet some filters."""
    if (id is None) == (before is None and not filters):
        raise ValueError("Give either an id, or filters. To delete all of a user's, call forget.")
    if any(value in (None, {}, [], ()) for value in filters.values()):
        raise ValueError("A filter has no value, and would let everything through.")
    query = _query(session, filters, before=_time(before))
    path = f"{session.root(user)}/documents" if id is None else _document(session, user, id)
    session.wrote((yield Request("DELETE", path, query, repeatable=id is not None)), query.get("after"))


def retract(session: Session, fact: Sequence[str], *, user: str | None = None) -> Steps[bool]:
    """Takes back a wrong fact, as `facts` gave it, and says whether it was there.

    Two names are kept apart by the relation "also called".
    """
    body = _body(session, {}, fact=list(fact))
    receipt = yield Request("POST", f"{session.root(user)}/retract", body=body)
    session.wrote(receipt, body.get("after"))
    return bool(receipt and receipt["retracted"])


def forget(session: Session, user: str) -> Steps[None]:
    """Removes a user's space with all that it holds. A service with keys needs one with the admin right."""
    if not isinstance(user, str):
        raise ValueError("Name the user to forget.")
    session.wrote((yield Request("DELETE", session.root(user), repeatable=False)), None)


def _profile(session: Session, user: str | None, query: dict[str, Any]) -> Steps[list[Fact]]:
    found = yield Request("GET", f"{session.root(user)}/profile", query)
    return list(found["facts"]) if found else []


def _turns(messages: Sequence[Mapping[str, Any]], user: str | None) -> Iterator[tuple[str | None, str]]:
    for message in messages:
        if not isinstance(message, Mapping) or "role" not in message:
            raise ValueError('A message needs a "role" and a "content".')
        role, content = message["role"], message.get("content") or ""
        parts = (
            [content]
            if isinstance(content, str)
            else [part if isinstance(part, str) else part.get("text") for part in content]
        )
        text = "\n\n".join(part for part in parts if part)
        if text.strip() and role not in UNSPOKEN:
            yield message.get("name") or (user if role in ("user", "human") else None) or role, text


def _document(session: Session, user: str | None, id: str) -> str:
    # An address with one of these would name the whole space, or all of its documents.
    if id in ("", ".", ".."):
        raise ValueError(f'"{id}" cannot be an id.')
    return f"{session.root(user)}/documents/{quote(id, safe='')}"


def _body(session: Session, filters: Filters, **fields: Any) -> dict[str, Any]:
    unknown = filters.keys() - Filters.__optional_keys__
    if unknown:
        hint = " The user's id goes in user=." if "user_id" in unknown else ""
        raise TypeError(f"There is no argument {', '.join(sorted(unknown))}.{hint}")
    return _given({**filters, "since": _time(filters.get("since")), **fields, "after": session.after()})


def _query(session: Session, filters: Filters, **fields: Any) -> dict[str, Any]:
    query = _body(session, filters, **fields)
    if "where" in query:
        query["where"] = [label for key, value in query["where"].items() for label in _labels(key, value)]
    return query


def _labels(key: str, value: Any) -> list[str]:
    if value is None or value in ([], (), {}):
        raise ValueError(f'"where" has no value for "{key}".')
    if isinstance(value, Mapping):
        return [label for inner, held in value.items() for label in _labels(f"{key}.{inner}", held)]
    if isinstance(value, list | tuple):
        return [label for item in value for label in _labels(key, item)]
    return [f"{key}={value if isinstance(value, str) else json.dumps(value)}"]


def _time(time: Time | None) -> str | int | None:
    return (
        time.astimezone().isoformat()
        if isinstance(time, datetime)
        else time.isoformat()
        if isinstance(time, date)
        else time
    )


def _given(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}
