"""A LangChain retriever. It needs the extra `langchain`."""

from typing import Any, cast

from langchain_core.callbacks import CallbackManagerForRetrieverRun
from langchain_core.documents import Document
from langchain_core.retrievers import BaseRetriever
from pydantic import ConfigDict, Field

from ._clients import Engram
from ._recall import dated, described, recall
from ._shapes import Filters


class EngramRetriever(BaseRetriever):
    """`EngramRetriever(client=memory, user="ann")` gives the passages of `context`, each with its date and speaker."""

    # A misspelt user must not fall back on the shared space.
    model_config = ConfigDict(arbitrary_types_allowed=True, extra="forbid")

    client: Engram
    user: str | None = None
    budget: int = 2000
    filters: dict[str, Any] = Field(default_factory=dict)

    def _get_relevant_documents(self, query: str, *, run_manager: CallbackManagerForRetrieverRun) -> list[Document]:
        passages = recall(self.client, query, self.user, self.budget, cast(Filters, self.filters))
        return [Document(dated(passage), metadata=described(passage)) for passage in passages]
