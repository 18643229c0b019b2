package dev.engram.ingest.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.index.Document;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Times;
import dev.engram.index.Tuple;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DocumentJsonTest {
    @Test
    void readsASequenceOfDocumentsAndLists() {
        assertThat(DocumentJson.parseAll(
                        "{\"text\": \"a\"}{\"text\": \"b\"}\n[{\"text\": \"c\"}]", UnknownFields.IGNORED))
                .extracting(Document::text)
                .containsExactly("a", "b", "c");
        assertThatThrownBy(() -> DocumentJson.parseAll("[{\"text\": \"a\"}, null]", UnknownFields.IGNORED))
                .hasMessageStartingWith("document 2:");
        assertThatThrownBy(() -> DocumentJson.parseAll(" ", UnknownFields.IGNORED))
                .isInstanceOf(InvalidInputException.class);
    }

    @Test
    void readsEveryFieldAndWritesItBack() {
        Document document = DocumentJson.parse("""
                {"id": 7, "title": "T", "text": "é", "time": "1970-01-01T01:00:00.000005+01:00", "context": "c",
                 "speaker": "s", "facts": [["a", "costs", 1.50]], "other": {}}""", () -> "unused", UnknownFields.IGNORED);

        assertThat(document)
                .isEqualTo(new Document("7", "T", "é", 5L, "c", "s", List.of(Tuple.of("a", "costs", "1.50"))));
        assertThat(DocumentJson.parse(DocumentJson.write(document).toString(), () -> "unused", UnknownFields.IGNORED))
                .isEqualTo(document);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-03-01",
                "2026-03-01T00:00:00Z",
                "2026-03-01t01:00:00+01:00",
                "2026-03-01 00:00:00z",
                "2026-03-01T05:30:00+0530",
                "2026-03-01 01:00:00+01",
                "2026-03",
                "202603",
                "20260301",
                "20260301T010000+0100",
                "1772323200",
                "1772323200.0",
                "1772323200000"
            })
    void readsEachFormOfTime(String time) {
        assertThat(Times.parse(time)).isEqualTo(Instant.parse("2026-03-01T00:00:00Z"));
    }

    @ParameterizedTest
    @CsvSource({
        "2026, 2026-01-01T00:00:00Z",
        "0, 1970-01-01T00:00:00Z",
        "7, 1970-01-01T00:00:00.007Z",
        "946684800, 2000-01-01T00:00:00Z",
        "946684800000, 2000-01-01T00:00:00Z",
        "1772323200.25, 2026-03-01T00:00:00.250Z",
        "-315619200, 1960-01-01T00:00:00Z",
        "-315619200001, 1959-12-31T23:59:59.999Z"
    })
    void readsANumberInTheUnitThatItsLengthShows(String number, Instant time) {
        assertThat(DocumentJson.parse("{\"text\": \"a\", \"time\": " + number + "}", "id", UnknownFields.IGNORED)
                        .time())
                .isEqualTo(Times.micros(time));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            {"id": "a"}                                  # needs "text" or "facts"
            {"text": 5}                                  # "text" must be a string
            {"text": "a"                                 # malformed JSON at column 13
            {"text": "a"} {"text": "b"}                  # malformed JSON
            {"text": "a", "text": "b"}                   # Duplicate field
            ["text"]                                     # expected a JSON object
            {"facts": [["a", "b"]]}                      # [subject, relation, object]
            {"text": "a", "time": "01/02/2026"}          # is not a time
            {"text": "a", "time": "2026-03-01T09:00:00"} # with a zone
            {"text": "a", "time": 1772323200000000}      # outside the years
            {"text": "a", "time": 46082}                 # is not a time
            {"text": "a", "time": 260301}                # is not a time
            {"text": "a", "time": 20261301}              # is not a time
            {"text": "a", "time": "01032026"}            # is not a time
            {"text": "a", "time": 202603010900}          # with a zone
            {"text": "a", "time": 20260301090000}        # with a zone
            {"text": "a", "id": ""}                      # "id" is empty
            """)
    void namesWhatIsWrong(String json, String cause) {
        assertThatThrownBy(() -> DocumentJson.parse(json, () -> "id", UnknownFields.IGNORED))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("`");
    }
}
