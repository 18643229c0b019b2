import pytest

from engram import Engram, EngramError


def test_a_second_client_joins_the_engine_and_takes_over_when_the_first_ends(tmp_path):
    first = Engram(tmp_path / "my memory")
    with Engram(tmp_path / "my memory") as second:
        first.add("The spare key is under the blue pot.", id="key", user="ann")
        assert second.get("key", user="ann")["speaker"] == "ann"
        first.close()
        assert [document["text"] for document in second.list(user="ann")] == ["The spare key is under the blue pot."]


def test_without_the_command_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.delenv("ENGRAM_COMMAND")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(EngramError, match=r"JDK, 17 or newer.*ENGRAM_COMMAND"):
        Engram(tmp_path / "memory")


def test_an_engine_that_cannot_start_gives_its_cause(tmp_path):
    (tmp_path / "thesis.txt").write_text("Not a store.")
    with pytest.raises(EngramError, match=r"did not start.*engram: "):
        Engram(tmp_path)
