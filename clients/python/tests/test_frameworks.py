import asyncio
import os

import pytest
from langchain_core.language_models import FakeListChatModel, ParrotFakeChatModel
from langchain_core.prompts import ChatPromptTemplate
from langchain_core.runnables import RunnablePassthrough
from langgraph.config import get_store
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.store.memory import InMemoryStore
from llama_index.core.llms import MockLLM
from llama_index.core.query_engine import RetrieverQueryEngine

from engram import Engram, langchain, llamaindex
from engram.langgraph import EngramStore

QUESTION = "What is the dog called?"


@pytest.fixture(scope="module")
def memory():
    with Engram(url=os.environ["ENGRAM_CONTRACT_URL"]) as client:
        client.add("My dog is called Biscuit.", user="Rosa", time="2026-02-03", id="pet", metadata={"app": "vet"})
        client.add("My dog is called Wolfram.", user="Ugo")
        yield client


def test_a_langchain_chain_puts_one_users_memories_before_the_model(memory):
    retriever = langchain.EngramRetriever(client=memory, user="Rosa")
    prompt = ChatPromptTemplate.from_template("{memories}|{question}")
    memories = retriever | (lambda documents: "\n".join(document.page_content for document in documents))
    chain = {"memories": memories, "question": RunnablePassthrough()} | prompt | ParrotFakeChatModel()

    assert chain.invoke(QUESTION).content == f"[2026-02-03, pet] Rosa: My dog is called Biscuit.|{QUESTION}"
    assert asyncio.run(retriever.ainvoke("la " * 3000 + QUESTION))[0].metadata["app"] == "vet"


def test_a_llamaindex_engine_does_too(memory):
    engine = RetrieverQueryEngine.from_args(llamaindex.EngramRetriever(memory, user="Rosa"), llm=MockLLM())
    for response in (engine.query(QUESTION), asyncio.run(engine.aquery(QUESTION))):
        assert "[2026-02-03, pet] Rosa: My dog is called Biscuit." in str(response)
        assert [node.metadata["document"] for node in response.source_nodes] == ["pet"]


def test_a_langgraph_agent_recalls_in_one_run_what_it_stored_in_another(memory):
    extractor = FakeListChatModel(responses=["Is allergic to shellfish.", "Plays the oboe.", "Wants dinner."])

    def agent(state):
        store, said = get_store(), state["messages"][-1].content
        recalled = store.search(("people", "rosa"), query=said, limit=1)
        store.put(("people", "rosa"), said, {"memory": extractor.invoke(said).content})
        return {"messages": [("assistant", item.value["memory"]) for item in recalled]}

    graph = (
        StateGraph(MessagesState)
        .add_node(agent)
        .add_edge(START, "agent")
        .compile(store=EngramStore(memory, user="graph"))
    )
    graph.invoke({"messages": ["Prawns make me ill."]})
    graph.invoke({"messages": ["I have a rehearsal."]})

    assert graph.invoke({"messages": ["Which food allergies?"]})["messages"][-1].content == "Is allergic to shellfish."


def test_the_store_does_what_langgraphs_own_does(memory):
    def seen(store):
        for namespace, key, value in [
            (("a", "b"), "k/1", {"n": 1, "tags": ["x"], "deep": {"on": True}}),
            (("a", "b", "c"), "..", {"n": 5, "text": "Zoë"}),
            (("a/b",), "k", {"n": 9}),
            (("ab",), "gone", {"n": 2}),
        ]:
            store.put(namespace, key, value)
        asyncio.run(store.adelete(("ab",), "gone"))
        searches = [(("a",), None), (("a", "b"), {"n": {"$gt": 1}}), ((), {"deep": {"on": True}}), (("ab",), None)]
        return (
            [store.get(("a", "b"), "k/1").value, store.get(("ab",), "gone")],
            [
                sorted((item.namespace, item.key) for item in store.search(prefix, filter=wanted))
                for prefix, wanted in searches
            ],
            [
                store.list_namespaces(prefix=("a",)),
                store.list_namespaces(suffix=("*", "c")),
                store.list_namespaces(prefix=("a",), max_depth=2),
            ],
        )

    assert seen(EngramStore(memory, user="store")) == seen(InMemoryStore())
