import asyncio
import json
import os
from pathlib import Path

import pytest

from engram import AsyncEngram, Engram, EngramError

CASES = (Path(__file__).parents[2] / "contract" / "cases.json").read_text(encoding="utf-8")


def check(found, expected):
    """An object may have further fields. A string that starts with ~ is a part of the one found."""
    if isinstance(expected, dict):
        for name, value in expected.items():
            check(found.get(name), value)
    elif isinstance(expected, list):
        assert len(found) == len(expected), found
        for one, other in zip(found, expected, strict=True):
            check(one, other)
    elif isinstance(expected, str) and expected.startswith("~"):
        assert expected[1:] in found
    else:
        assert found == expected


async def run(client, steps):
    async def call(step):
        arguments = [step["with"] * step["times"]] if "times" in step else [step["with"]] if "with" in step else []
        found = getattr(client, step["call"])(*arguments, **step.get("options", {}))
        return await found if asyncio.iscoroutine(found) else found

    for step in steps:
        if "fails" in step:
            with pytest.raises((EngramError, ValueError), match=step["fails"]):
                await call(step)
            continue
        found = await call(step)
        if "gives" in step:
            check(found, step["gives"])
        if "count" in step:
            assert len(found) == step["count"]


@pytest.mark.parametrize("name", json.loads(CASES))
def test_blocking(name):
    with Engram(url=os.environ["ENGRAM_CONTRACT_URL"]) as client:
        asyncio.run(run(client, json.loads(CASES.replace("$", "py"))[name]))


@pytest.mark.parametrize("name", json.loads(CASES))
def test_asynchronous(name):
    async def main():
        async with AsyncEngram(os.environ["ENGRAM_CONTRACT_URL"]) as client:
            await run(client, json.loads(CASES.replace("$", "async"))[name])

    asyncio.run(main())


def test_mem0s_name_for_the_user_is_refused_and_reads_no_other_space():
    with Engram(url=os.environ["ENGRAM_CONTRACT_URL"]) as client, pytest.raises(TypeError, match="user="):
        client.search("tea", user_id="ann")
