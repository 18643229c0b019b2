package dev.engram.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.Document;
import dev.engram.index.Times;
import dev.engram.ingest.internal.Part;
import dev.engram.ingest.internal.files.SourceReader;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Mail, transcripts and chats, as their readers hand them on. */
class MessagesTest implements IngestListener {
    private static final String MAIL = """
            From: =?ISO-8859-1?Q?Zo=EB_Hart?= <zoe@pier.example>
            To: bo@pier.example
            Subject: Re: Crane
            Date: Tue, 3 Mar 2026 09:30:00 +0100
            Message-ID: <two@pier.example>
            References: <one@pier.example>
            Content-Type: multipart/mixed; boundary=b

            --b
            Content-Type: text/plain; charset=utf-8

            I moved the lift to Friday.

            On Mon, 2 Mar 2026 at 10:15, Bo Lind <bo@pier.example>
            wrote:
            > I booked the lift for
            > Tuesday.
            >
            > On 2 March 2026, Ida wrote:
            >> We need a crane.

            Thanks for asking.
            --b
            Content-Type: text/csv
            Content-Disposition: attachment; filename="loads.csv"

            Load,Tons
            Mast,3
            --b
            Content-Type: application/pdf
            Content-Disposition: attachment; filename="plan.pdf"

            no plan
            --b--
            """;

    @TempDir
    Path folder;

    private final List<String> told = new ArrayList<>();

    @Override
    public void problem(String message) {
        told.add("problem: " + message);
    }

    @Override
    public void notice(String message) {
        told.add(message);
    }

    @Test
    void aMailHasItsSenderTimeThreadAndAttachmentsAndItsQuotesAreOlder() throws IOException {
        List<Part> parts = read("a.eml", MAIL);

        Document mail = parts.get(0).document();
        assertThat(List.of(
                        mail.title(),
                        mail.speaker(),
                        mail.thread(),
                        Times.ofMicros(mail.time()).toString()))
                .containsExactly("Re: Crane", "Zoë Hart", "one@pier.example", "2026-03-03T08:30:00Z");
        assertThat(said(parts))
                .containsExactly(
                        "Zoë Hart: I moved the lift to Friday.",
                        "Bo Lind: I booked the lift for Tuesday.",
                        "Ida: We need a crane.",
                        "Zoë Hart: Thanks for asking.");
        assertThat(times(parts.get(0)).subList(0, 3))
                .isSortedAccordingTo(Comparator.<Long>reverseOrder())
                .doesNotHaveDuplicates();
        assertThat(parts.get(1).document().id()).isEqualTo("in/a.eml/loads.csv");
        assertThat(parts.get(1).document().time()).isEqualTo(mail.time());
        assertThat(parts.get(1).sentences().get(1).row().cells()).containsExactly("Mast", "3");
        assertThat(told).singleElement().asString().contains("Passed over", "plan.pdf", "damaged");
    }

    @Test
    void aMailboxKeepsItsIdsWhenAMessageGoesAndReadsOnPastABadOne() throws IOException {
        String separator = "From zoe@pier.example Tue Mar  3 09:30:00 2026\n";
        String other = separator + "From: bo@pier.example\nMessage-ID: <3@x>\n\n>From now on I row.\n\n";

        List<Part> all = read("a.mbox", separator + MAIL + "\n" + separator + "nothing\n\n" + other);

        assertThat(said(all)).endsWith("bo@pier.example: From now on I row.");
        assertThat(told)
                .filteredOn(message -> message.startsWith("problem"))
                .singleElement()
                .asString()
                .contains("a.mbox:37: this is no mail");
        assertThat(read("a.mbox", other).get(0).document().id())
                .isEqualTo(all.get(all.size() - 1).document().id());
    }

    @Test
    void outlooksQuoteIsOlderThanAReplyOfTheSameDayAndOneWithoutADayStatesNothing() throws IOException {
        String quote = "It is at five.\n\nFrom: Bo Lind\nSent: %s\nSubject: Lift\n\nIt is at four.\n";

        Part part = read("2026-03-02.txt", quote.formatted("Monday, March 2, 2026 10:15 AM"))
                .get(0);

        assertThat(said(List.of(part))).containsExactly("null: It is at five.", "Bo Lind: It is at four.");
        assertThat(times(part).get(0)).isGreaterThan(times(part).get(1));
        assertThat(said(read("a.txt", quote.formatted("yesterday")))).containsExactly("null: It is at five.");
    }

    @Test
    void cuesAreJoinedIntoTheSentencesOfTheirSpeakers() throws IOException {
        List<Part> vtt = read(
                "a.vtt",
                "WEBVTT\n\nNOTE no cue\n\n1\n00:01.000 --> 00:02.000\n<v Ida Moe>I steer the\n\n00:02.000 --> 00:03.000\n<v Ida Moe>ferry.\n\n01:05.000 --> 01:06.000\n<v Bo>I <i>row</i>.\n");
        List<Part> srt = read(
                "a.srt",
                "1\r\n00:00:01,000 --> 00:00:02,000\r\nIda Moe: I steer the\r\n\r\n2\r\n00:00:02,000 --> 00:00:03,000\r\nferry.\r\n\r\n3\r\n00:01:05,000 --> 00:01:06,000\r\nBo: I row.\r\n");

        assertThat(said(vtt))
                .containsExactly("Ida Moe: I steer the ferry.", "Bo: I row.")
                .isEqualTo(said(srt));
        assertThat(vtt.get(0).sentences())
                .map(span -> span.attribution().location())
                .containsExactly("00:01", "01:05");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.txt | Ida: I steer. It is fun.\\nBo: Good.           | Ida: I steer.;Ida: It is fun.;Bo: Good.
            a.txt | [10:32] Ida Moe: I steer.\\n\\nThe end.        | Ida Moe: I steer.;null: The end.
            a.md  | **Ida:** I steer.\\n\\n**Bo:** I row.          | Ida: I steer.;Bo: I row.
            a.txt | Note: I steer.\\nStatus: open                  | null: Note: I steer.;null: Status: open
            a.txt | <p>Ida <b>steers</b>, Bo rows &amp; sings</p>  | null: Ida steers, Bo rows & sings
            a.txt | Use the <b> tag.                               | null: Use the <b> tag.
            """)
    void aLabelIsASpeakerOnlyIfItIsANameAndTagsAreNoWords(String name, String text, String said) throws IOException {
        assertThat(said(read(name, text.replace("\\n", "\n")))).containsExactly(said.split(";", -1));
    }

    @Test
    void aSlackExportNamesItsPeopleAndThreads() throws IOException {
        Files.writeString(
                folder.resolve("users.json"),
                "[{\"id\": \"U1\", \"real_name\": \"Ida Moe\"}, {\"id\": \"U2\", \"profile\": {\"real_name\": \"Bo\"}}]");
        Files.createDirectory(folder.resolve("docks"));

        List<Part> parts = read("docks/2026-03-02.json", """
                [{"subtype": "channel_join", "user": "U2", "text": "<@U2> has joined", "ts": "1772445600.000100"},
                 {"user": "U1", "text": "I lent *<@U2>* the <https://x.example|rope> &amp; oar.", "ts": "1772445660.000200"},
                 {"user": "U2", "text": "Thanks.", "ts": "1772445720.000300", "thread_ts": "1772445660.000200"}]""");

        assertThat(said(parts)).containsExactly("Ida Moe: I lent Bo the rope & oar.", "Bo: Thanks.");
        assertThat(parts)
                .map(part -> part.document().thread())
                .containsExactly("in/docks", "in/docks#1772445660.000200");
        assertThat(parts.get(0).document().time()).isEqualTo(1772445660000200L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"[%s,\n%s,\n%s]", "{\"messages\": [%s, %s, %s]}", "%s\n%s\n%s"})
    void messagesWithRolesAreTurnsHoweverTheyAreListed(String form) throws IOException {
        String json = form.formatted(
                "{\"role\": \"system\", \"content\": \"Be brief.\"}",
                "{\"role\": \"user\", \"name\": \"Ida\", \"content\": \"I steer.\"}",
                "{\"role\": \"assistant\", \"content\": [{\"type\": \"text\", \"text\": \"Noted.\"}]}");

        assertThat(said(read("a.jsonl", json)))
                .containsExactly("Ida: I steer.", "assistant: Noted.")
                .isEqualTo(said(read("a.json", json)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM", "windows-1252"})
    void anEncodingShowsHoweverLateInTheFile(String encoding) throws IOException {
        String text = "The ferry left.\n".repeat(3000) + "Zoë’s café costs 5 €.";

        assertThat(said(read("a.txt", text.getBytes(Charset.forName(encoding)))))
                .last()
                .isEqualTo("null: Zoë’s café costs 5 €.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\033[32mMalmö\033[0m", "Malmö"})
    void utf8IsNeverTakenForAnotherEncoding(String text) throws IOException {
        assertThat(said(read("a.log", text))).containsExactly("null: Malmö");
    }

    private List<Part> read(String name, String text) throws IOException {
        return read(name, text.getBytes(UTF_8));
    }

    private List<Part> read(String name, byte[] bytes) throws IOException {
        List<Part> parts = new ArrayList<>();
        Path file = Files.write(folder.resolve(name), bytes);
        String prefix = name.contains("/") ? "in/" + file.getParent().getFileName() : "in";
        new SourceReader(parts::add, this, null).read(new Source.Stored(file, null).withPrefix(prefix));
        return parts;
    }

    private static List<String> said(List<Part> parts) {
        return parts.stream()
                .flatMap(part -> part.sentences().stream()
                        .filter(span -> !span.wording().isEmpty())
                        .map(span ->
                                span.attribution().speakerOr(part.document().speaker()) + ": " + span.wording()))
                .toList();
    }

    private static List<Long> times(Part part) {
        return part.sentences().stream()
                .filter(span -> !span.wording().isEmpty())
                .map(span -> span.time() == null ? part.document().time() : span.time())
                .toList();
    }
}
