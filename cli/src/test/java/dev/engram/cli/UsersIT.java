package dev.engram.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class UsersIT extends EndToEnd {
    @Test
    void mem0sUsersGetASpaceEachWhichCanBeCorrectedAndToldToExpire() throws Exception {
        engram.write("all.json", """
            \uFEFF{"results": [
              {"id": "m1", "memory": "Lives in Ghent", "hash": "0", "metadata": null, "user_id": "Zoë",
               "created_at": "2025-07-20T01:30:36.275141-07:00", "updated_at": null},
              {"id": "m2", "memory": "Bram owns a canoe.", "metadata": {"app": "a"}, "user_id": "bram", "run_id": "r",
               "created_at": "2020-01-01T00:00:00Z", "updated_at": "2025-08-01T00:00:00Z"}]}""");
        engram.run("ingest", "--space", "one", "all.json").failedWith("2 users");

        assertThat(engram.run("ingest", "all.json").ok()).contains("space user-Zo_c3_ab", "--user bram");
        Served.start(engram, "serve");
        assertThat(engram.run("export", "--space", "user-Zo_c3_ab").ok())
                .contains("Ghent", "2025-07-20T08:30:36.275141Z")
                .doesNotContain("canoe");
        assertThat(engram.run("profile", "--user", "bram", "Bram").ok())
                .matches("\\(Bram, owns, .*canoe\\)  2025-08-01 bram: Bram owns a canoe.  \\[m2]\n");
        engram.run("retract", "--user", "bram", "Bram", "owns", "yacht").failedWith("No sentence gives");
        assertThat(engram.run("retract", "--user", "bram", "Bram", "owns", "canoe")
                        .ok())
                .isEqualTo("Retracted.\n");
        assertThat(engram.run("facts", "--user", "bram").ok()).isEmpty();
        assertThat(engram.run("expire", "--user", "bram", "48h").ok()).isEqualTo("Documents expire after 2d.\n");
        assertThat(engram.run("documents", "--user", "bram").ok()).isEmpty();
    }
}
