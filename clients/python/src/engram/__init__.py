"""A memory for agents. `Engram("folder")` runs on this machine, and `Engram(url=...)` uses a service."""

from ._clients import AsyncEngram, Engram
from ._session import EngramError, user_space
from ._shapes import Answer, Context, Document, Evidence, Fact, Filters, Passage, Reply

__all__ = [
    "Answer",
    "AsyncEngram",
    "Context",
    "Document",
    "Engram",
    "EngramError",
    "Evidence",
    "Fact",
    "Filters",
    "Passage",
    "Reply",
    "user_space",
]
