"""What goes to the service and comes back, as its OpenAPI description has it."""

from collections.abc import Mapping
from datetime import date
from typing import Any, NotRequired, TypedDict

Time = date | str | int
"""A datetime without a zone is in this machine's. A number is seconds or milliseconds since the epoch."""


class Filters(TypedDict, total=False):
    """Only the documents that meet all of these count."""

    speaker: str
    thread: str
    prefix: str
    since: Time
    where: Mapping[str, Any]


class Document(TypedDict):
    """A list leaves out the text of one that has over 200 sentences."""

    id: str
    time: str
    text: NotRequired[str]
    title: NotRequired[str]
    speaker: NotRequired[str]
    thread: NotRequired[str]
    metadata: NotRequired[dict[str, Any]]


class Passage(TypedDict):
    """`sentence` is what matched, and `text` is that in its surroundings."""

    document: str
    sentence: str
    text: str
    score: float
    time: str
    headings: list[str]
    metadata: dict[str, Any]
    title: NotRequired[str]
    location: NotRequired[str]
    speaker: NotRequired[str]
    thread: NotRequired[str]


class Context(TypedDict):
    """`text` is for a prompt, in order of time. `passages` are what it was made from, the best first."""

    text: str
    passages: list[Passage]
    truncated: bool


class Evidence(TypedDict):
    document: str
    sentence: str
    fact: list[str]
    time: str
    speaker: NotRequired[str]


class Answer(TypedDict):
    text: str
    confidence: float
    evidence: list[Evidence]
    possibly_outdated: bool


class Reply(TypedDict):
    """Without `answers`, it has the `reason` and the nearest `passages`."""

    answers: list[Answer]
    reason: str | None
    program: str | None
    passages: list[Passage]


class Fact(TypedDict):
    """`by` is the sentence that replaced or ended it; or, if it holds, one that may have."""

    fact: list[str]
    holds: bool
    source: Passage
    by: NotRequired[Passage]
