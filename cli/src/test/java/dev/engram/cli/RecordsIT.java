package dev.engram.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RecordsIT extends EndToEnd {
    @Test
    void recordsComeFromAFileAndOverHttpAndGoWithTheirEntity() throws Exception {
        engram.write("kilns.jsonl", """
            {"id": "K-1", "at": "2026-01-01", "state": "cold", "pin": "9471"}
            {"id": "K-2", "at": "2026-01-02", "state": "cold"}
            """);
        Served service = Served.start(engram, "serve");

        assertThat(engram.run("ingest", "--entity-from", "/id", "--omit", "/pin", "--preview", "kilns.jsonl")
                        .ok())
                .contains("A version of K-1 in kilns", "state = cold")
                .doesNotContain("9471");
        assertThat(engram.run("export").out()).isEmpty();
        engram.run("ingest", "--format", "records", "--entity-from", "/id", "--time-from", "/at", "kilns.jsonl")
                .ok();
        service.json("POST", "records?entity_from=/id", "{'id': 'K-1', 'state': 'firing'}");
        assertThat(service.send("POST", "records?entity_from=/id&ommit=/pin", "{'id': 'K-1'}")
                        .statusCode())
                .isEqualTo(400);

        assertThat(service.json("POST", "ask", "{'question': 'Which kilns are cold?'}")
                        .get("answers")
                        .findValuesAsText("text"))
                .containsExactly("K-2");
        assertThat(engram.run("delete", "K-1").ok()).contains("Deleted 1");
        assertThat(engram.run("export").ok()).contains("K-2").doesNotContain("K-1");
    }
}
