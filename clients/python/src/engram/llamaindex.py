"""A LlamaIndex retriever. It needs the extra `llamaindex`."""

import asyncio
from typing import Unpack

from llama_index.core.base.base_retriever import BaseRetriever
from llama_index.core.schema import NodeWithScore, QueryBundle, TextNode

from ._clients import Engram
from ._recall import dated, described, recall
from ._shapes import Filters


class EngramRetriever(BaseRetriever):
    """`EngramRetriever(memory, user="ann")` gives the passages of `context`, each with its date and speaker."""

    def __init__(
        self, client: Engram, *, user: str | None = None, budget: int = 2000, **filters: Unpack[Filters]
    ) -> None:
        super().__init__()
        self._client = client
        self._user = user
        self._budget = budget
        self._filters = filters

    def _retrieve(self, query_bundle: QueryBundle) -> list[NodeWithScore]:
        nodes = []
        for passage in recall(self._client, query_bundle.query_str, self._user, self._budget, self._filters):
            metadata = described(passage)
            node = TextNode(text=dated(passage), metadata=metadata, excluded_llm_metadata_keys=list(metadata))
            nodes.append(NodeWithScore(node=node, score=passage["score"]))
        return nodes

    async def _aretrieve(self, query_bundle: QueryBundle) -> list[NodeWithScore]:
        return await asyncio.to_thread(self._retrieve, query_bundle)
