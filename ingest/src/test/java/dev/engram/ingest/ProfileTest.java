package dev.engram.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.Document;
import dev.engram.index.Passage;
import dev.engram.index.Times;
import dev.engram.machine.Model;
import dev.engram.machine.Profile;
import dev.engram.machine.ProfileOptions;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProfileTest {
    private static final Model MODEL = Model.load("english");

    @TempDir
    Path folder;

    private Engram engram;

    @BeforeEach
    void open() {
        engram = Engram.openOrCreate(folder.resolve("store"), MODEL);
    }

    @AfterEach
    void close() {
        engram.close();
    }

    @Test
    void whatHoldsComesWithoutWhatItReplacedUnlessThatIsAskedFor() {
        say("2025-01-06", "Bo", "I live in Hull. I play the cello.");
        say("2025-02-06", "Bo", "I live in Derby.");
        say("2025-03-06", "Bo", "I live in Hull.");

        assertThat(lines("bo", false)).containsExactly("Hull 2025-03-06", "cello 2025-01-06");
        assertThat(lines("bo", true))
                .containsExactly(
                        "Hull 2025-03-06",
                        "Derby 2025-02-06 until 2025-03-06",
                        "cello 2025-01-06",
                        "Hull 2025-01-06 until 2025-02-06");
        assertThat(engram.profile("s", "Bo", ProfileOptions.DEFAULT.withLimit(1).withAsOf(Times.parse("2025-02-07"))))
                .satisfies(profile -> assertThat(profile.facts().get(0).fact()).contains("Derby"))
                .matches(Profile::truncated);
    }

    @Test
    void aThingThatChangedHandsIsOverForItsFormerOwnerToo() {
        say("2025-01-06", null, "Team Heron owns payroll.");
        say("2025-02-06", null, "Team Wren took over payroll.");

        assertThat(lines("Team Heron", true)).containsExactly("payroll 2025-01-06 until 2025-02-06");
        assertThat(lines("payroll", false)).containsExactly("payroll 2025-02-06");
    }

    @Test
    void aRecordsFieldIsOverFromTheFirstVersionThatChangesIt() {
        engram.writeRecords("s", """
            {"id": "K-1", "at": "2025-01-01", "state": "cold"} {"id": "K-1", "at": "2025-01-02", "state": "cold"}
            {"id": "K-1", "at": "2025-01-03", "state": "hot"} {"id": "K-1", "at": "2025-01-04", "state": "warm"}
            {"id": "K-1", "at": "2025-01-05", "state": "cold"}""", RecordMapping.NONE.withEntityFrom("/id").withTimeFrom("/at"));

        assertThat(lines("K-1", true))
                .filteredOn(line -> line.matches("(cold|hot|warm) .*"))
                .containsExactly(
                        "cold 2025-01-05",
                        "warm 2025-01-04 until 2025-01-05",
                        "hot 2025-01-03 until 2025-01-04",
                        "cold 2025-01-02 until 2025-01-03");
    }

    private List<String> lines(String name, boolean history) {
        return engram.profile("s", name, ProfileOptions.DEFAULT.withHistory(history)).facts().stream()
                .map(entry -> entry.fact().get(2).replaceFirst("^the ", "") + " " + day(entry.source())
                        + (entry.holds() ? "" : " until " + day(entry.by())))
                .toList();
    }

    private static String day(Passage passage) {
        return passage.time().toString().substring(0, 10);
    }

    private void say(String day, String speaker, String text) {
        engram.write("s", List.of(Document.of(day, text).at(Times.parse(day)).withSpeaker(speaker)));
    }
}
