package dev.engram.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ProgressTest {
    @Test
    void workThatIsSilentStillShowsItsTime() {
        CompletableFuture<String> first = new CompletableFuture<>();
        String shown = new Progress(first::complete, Duration.ofMillis(10))
                .of("Checking", () -> first.orTimeout(1, TimeUnit.MINUTES).join());

        assertThat(shown).matches("Checking \\(\\d+ s\\)");
    }

    @Test
    void workThatIsSoonDoneSaysNothing() {
        List<String> shown = new ArrayList<>();
        Progress progress = new Progress(shown::add, Duration.ofHours(1));

        progress.during("Reading", () -> progress.show("Stored so far: 1 document"));

        assertThat(shown).isEmpty();
    }
}
