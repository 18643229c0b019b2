package dev.engram.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.engram.index.Document;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Metadata;
import dev.engram.index.internal.store.EncodedDocument;
import dev.engram.ingest.internal.files.SentFile;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.ingest.json.UnknownFields;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever the bytes, a reader gives documents whose sentences lie in their text, or a message that names the file. */
@Timeout(300)
class ReadersFuzzTest {
    private static final int MOST = 1 << 20;
    private static final List<String> PIECES = List.of(
            "\n",
            "\r",
            "\n\n",
            "\t",
            "    ",
            "\"",
            "'",
            "\\",
            "\\ud800",
            "[",
            "]",
            "{",
            "}",
            "<",
            ">",
            "</",
            "<!--",
            "&",
            "&#0;",
            "|",
            ",",
            "#",
            "`",
            "```",
            "*",
            "- ",
            "> ",
            ".",
            "===\n",
            "---\n",
            "😀",
            "\u0301",
            "\u2028",
            "\uFEFF",
            "-1",
            "1e999",
            "99999999999",
            "null");

    private final Random random = new Random(1);

    static Stream<Arguments> files() {
        return Stream.of(
                Arguments.of(
                        "a.txt",
                        "Title\n=====\n\nDr. Ann went home. She said \"hello.\"\n  - one\n  - two\n\n    code();\n"),
                Arguments.of(
                        "a.md",
                        "---\ntitle: T\n---\n# H\n\nAnn **went** [home](x). She sat.\n\n| a | b |\n|---|---|\n| c | d |\n\n> - q\n\n```\nx\n```\n<p>Hi.</p>\n"),
                Arguments.of(
                        "a.html",
                        "<title>T</title><h1>H</h1><p>Ann <b>went</b> home. She&nbsp;sat.<ul><li>one</ul><table><tr><th>a<tr><td colspan=2>b</table><pre>x</pre>"),
                Arguments.of(
                        "a.jsonl",
                        "{\"id\": 1, \"text\": \"Ann went. She sat.\", \"time\": \"2026-03-01T09:00:00Z\", \"facts\": [[\"a\", \"b\", 3]], \"engram_layout\": [[0, 9, null, null], [10, 18, \"H\", \"x\"]]}\n"),
                Arguments.of(
                        "a.csv",
                        "subject,relation,object,time\n\"Ann, Dr.\",owns,\"a \"\"cat\"\"\",2026-01-01\nBob,owns,dog,1\n"),
                Arguments.of(
                        "t.csv",
                        "Sales;;\n\nCity;Due;Sum\nOslo;13/04/25;\"1.200,50 €\"\nLyon;01/02/25;(3,5)\n\nA note\n"),
                Arguments.of(
                        "t.jsonl",
                        "{\"table\": [[\"a\", \"b\"], [1.5, null]], \"dates\": \"dmy\"}\n{\"table\": [{\"a\": 1}]}\n"),
                Arguments.of("kb.txt", "Up|directed_by|Pete Docter\nUp|year|2009\n"));
    }

    @ParameterizedTest
    @MethodSource("files")
    void damagedFiles(String name, String seed) {
        int read = 0;
        for (int i = 0; i < 600; i++) {
            byte[] bytes = mutated(seed);
            try {
                for (Document document : read(name, new ByteArrayInputStream(bytes), MOST)) {
                    assertThat(DocumentJson.read(DocumentJson.write(document), () -> "", UnknownFields.IGNORED))
                            .isEqualTo(document);
                    assertThatCode(() -> new EncodedDocument(document, document.layout(), "encoder"))
                            .doesNotThrowAnyException();
                }
                read++;
            } catch (InvalidInputException e) {
                assertThat(e.getMessage()).as(new String(bytes, UTF_8)).contains(name);
            } catch (RuntimeException e) {
                throw new AssertionError(new String(bytes, UTF_8), e);
            }
        }
        assertThat(read).isPositive();
    }

    @ParameterizedTest
    @CsvSource({
        "a.md, '> '",
        "a.md, '- '",
        "a.md, [",
        "a.md, *a ",
        "a.html, <div>",
        "a.html, <table><tr><td>",
        "a.jsonl, ["
    })
    void deepNesting(String name, String opening) {
        Throwable thrown = catchThrowable(() ->
                read(name, new ByteArrayInputStream((opening.repeat(20_000) + "Ann sat.").getBytes(UTF_8)), MOST));

        assertThat(thrown)
                .satisfiesAnyOf(
                        failure -> assertThat(failure).isNull(),
                        failure -> assertThat(failure).hasMessageContaining(name));
    }

    @Test
    void aSmallFileThatUnpacksPastTheLimitIsRefused() throws IOException {
        ByteArrayOutputStream gzip = new ByteArrayOutputStream();
        ByteArrayOutputStream word = new ByteArrayOutputStream();
        try (OutputStream first = new GZIPOutputStream(gzip);
                ZipOutputStream second = new ZipOutputStream(word)) {
            first.write(" ".repeat(MOST + 1).getBytes(UTF_8));
            second.putNextEntry(new ZipEntry("word/document.xml"));
            second.write(new byte[2 * MOST + 1]);
        }

        assertThatThrownBy(() -> read("a.html.gz", new ByteArrayInputStream(gzip.toByteArray()), MOST))
                .hasMessageContaining("limit of 1 MiB");
        assertThatThrownBy(() -> read("a.docx", new ByteArrayInputStream(word.toByteArray()), MOST))
                .hasMessageContaining("limit of 1 MiB");
    }

    private byte[] mutated(String seed) {
        StringBuilder text = new StringBuilder(seed);
        for (int edits = 1 + random.nextInt(5); edits > 0; edits--) {
            int at = random.nextInt(text.length() + 1);
            text.replace(
                    at,
                    at + random.nextInt(5),
                    PIECES.get(random.nextInt(PIECES.size())).repeat(random.nextInt(3)));
        }
        byte[] bytes = text.append(' ').toString().getBytes(UTF_8);
        if (random.nextInt(10) == 0) {
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
        }
        return bytes;
    }

    private static List<Document> read(String name, InputStream content, int most) {
        return SentFile.read(name, content, most, Notation.UNSTATED, Metadata.NONE, notice -> {});
    }
}
