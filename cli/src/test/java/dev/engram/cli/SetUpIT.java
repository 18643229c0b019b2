package dev.engram.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** What surrounds the program: the working folder, and the scripts that start it. */
class SetUpIT extends EndToEnd {
    @Test
    void anotherProjectsSettingsInTheWorkingFolderAreLeftAlone() throws Exception {
        engram.write("config/application.properties", "engram.max-requests=0\n");
        engram.write("config/application.yaml", "a: b\n");
        engram.write(".env", "QUARKUS_HTTP_INSECURE_REQUESTS=disabled\n");

        Served served = Served.start(engram, "serve --model stories");

        assertThat(served.send("GET", "/v1/spaces", "").statusCode()).isEqualTo(200);
        served.stop();
    }

    @Test
    void aCheckoutBuildsWithoutLinksAndPastAKilledBuildsLock() throws Exception {
        script("engram", Files.readString(Path.of("..", "engram")));
        script("mvnw", "#!/bin/sh\necho built >&2");
        script("cli/src/release/bin/engram", "#!/bin/sh\necho ran");
        script("bin/ln", "#!/bin/sh\nexit 1");
        engram.write("cli/target/quick/builder", "");
        ProcessBuilder builder = new ProcessBuilder(folder.resolve("engram").toString()).redirectErrorStream(true);
        builder.environment().put("PATH", folder.resolve("bin") + ":" + System.getenv("PATH"));

        assertThat(builder.start().inputReader().lines()).endsWith("built", "ran");
        assertThat(folder.resolve("cli/target/quick/builder")).doesNotExist();
    }

    private void script(String name, String text) throws Exception {
        engram.write(name, text);
        assertThat(folder.resolve(name).toFile().setExecutable(true)).isTrue();
    }
}
