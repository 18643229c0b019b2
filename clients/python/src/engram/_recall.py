"""What the retrievers of the frameworks share."""

from typing import Any

from ._clients import Engram
from ._shapes import Filters, Passage

QUESTION_CHARACTERS = 2048
"""A chat's message can be longer than a question may be. Its end asks. The service counts some characters twice."""


def recall(client: Engram, query: str, user: str | None, budget: int, filters: Filters) -> list[Passage]:
    """A context's passages, the best first: they follow hops, and come with what replaced them."""
    question = query.strip()[-QUESTION_CHARACTERS:]
    return client.context(question, user=user, budget=budget, **filters)["passages"] if question else []


def dated(passage: Passage) -> str:
    """A model needs the date to tell the news from what it replaced."""
    speaker = f"{passage['speaker']}: " if "speaker" in passage else ""
    return f"[{passage['time'][:10]}, {passage['document']}] {speaker}{passage['text']}"


def described(passage: Passage) -> dict[str, Any]:
    own = {name: value for name, value in passage.items() if name not in ("text", "sentence", "metadata")}
    return {**passage["metadata"], **own}
