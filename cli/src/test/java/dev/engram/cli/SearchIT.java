package dev.engram.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SearchIT extends EndToEnd {
    private static final String CHAT = """
            {"id": "a", "speaker": "Wim", "thread": "t", "time": "2025-06-10T12:00:00Z", "text": "Did you catch anything?"}
            {"id": "b", "speaker": "Noor", "thread": "t", "time": "2025-06-10T12:01:00Z", "text": "Three salmon.", "metadata": {"kg": 7.50}}
            {"id": "c", "speaker": "Noor", "time": "2025-07-01", "text": "The roof leaks.", "colour": "red"}
            """;

    @Test
    void searchContextAndFiltersAreTheSameThroughAService() throws Exception {
        engram.write("chat.jsonl", CHAT);
        Launcher.Result ingested = engram.run("ingest", "--metadata", "crew=one", "chat.jsonl");
        assertThat(ingested.err()).contains("\"colour\"");
        List<String[]> reads = Stream.of(
                        "search --json --rerank --where kg=7.50 --where crew=one fish",
                        "context --thread t --budget 100 fish",
                        "documents --json --speaker noor --since 2025-07")
                .map(line -> line.split(" ", -1))
                .toList();
        List<String> local = new ArrayList<>();
        for (String[] read : reads) {
            local.add(engram.run(read).ok());
        }
        assertThat(local.get(0).lines())
                .singleElement()
                .asString()
                .contains(
                        "\"text\":\"Noor: Three salmon.\"",
                        "\"time\":\"2025-06-10T12:01:00Z\"",
                        "\"metadata\":{\"crew\":\"one\",\"kg\":7.50}");
        assertThat(local.get(1))
                .isEqualTo("[2025-06-10, a] Wim: Did you catch anything?\n[2025-06-10, b] Noor: Three salmon.\n");
        assertThat(local.get(2).lines()).singleElement().asString().contains("\"id\":\"c\"");

        Served service = Served.start(engram, "serve");
        for (int i = 0; i < reads.size(); i++) {
            assertThat(engram.run(reads.get(i)).ok()).isEqualTo(local.get(i));
        }
        assertThat(service.json("PUT", "documents/d", "{'text': 'Hello.', 'user': 7}")
                        .at("/notices/0")
                        .asText())
                .contains("\"user\"");
        assertThat(service.json("POST", "context", "{'question': 'fish', 'where': {'kg': 7.50}}")
                        .get("passages"))
                .hasSize(1);
        assertThat(service.send("DELETE", "documents?thread=t&prefix=", "").statusCode())
                .isEqualTo(400);
        assertThat(service.send("POST", "ask?speaker=Wim", "{'question': 'Who?'}")
                        .statusCode())
                .isEqualTo(400);
        assertThat(service.send("POST", "context", "{'question': 'fish', 'metadata': {}}")
                        .statusCode())
                .isEqualTo(400);
        assertThat(service.send("DELETE", "documents?thread=t&speker=Wim", "").statusCode())
                .isEqualTo(400);
        assertThat(engram.run("delete", "--thread", "t", "--speaker", "Wim").ok())
                .isEqualTo("Deleted 1 document.\n");
        assertThat(engram.run("upgrade").ok()).contains("up to date");
        service.stop();
    }

    @Test
    void offlineOnlyWhatNeedsANetworkFailsAndSaysWhatToFetch() throws Exception {
        Launcher offline = engram.under("env", "HF_HUB_OFFLINE=1", "ENGRAM_MODELS=" + folder.resolve("models"));
        engram.write("story.txt", "Mary went to the kitchen.");

        offline.run("ingest", "--space", "prose", "story.txt").failedWith("models pull");
        offline.run("models", "pull")
                .failedWith(folder.resolve("models/Xenova/all-MiniLM-L6-v2/onnx/model_quantized.onnx")
                        .toString());
        offline.run("ingest", "--model", "stories", "story.txt").ok();
        assertThat(offline.run("context", "Where is Mary?").ok()).contains("kitchen");
    }
}
