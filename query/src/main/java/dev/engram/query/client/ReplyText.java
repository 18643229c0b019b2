package dev.engram.query.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.index.Passage;
import dev.engram.machine.Answer;
import dev.engram.machine.Evidence;
import dev.engram.machine.LinkedName;
import dev.engram.machine.Profile;
import dev.engram.machine.QuestionPart;
import dev.engram.machine.Reply;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A reply for people: each answer, the sentences that it rests on, and the program. */
public final class ReplyText {
    /** A sum can rest on very many. */
    private static final int ROWS = 10;

    private static final int SENTENCES = 5;

    private ReplyText() {}

    public static List<String> lines(Reply reply) {
        return lines(reply, Integer.MAX_VALUE, false);
    }

    /** The same for a model, which has only this to go by: a few sentences for an answer, each with its date and speaker. */
    public static List<String> attributed(Reply reply) {
        return lines(reply, SENTENCES, true);
    }

    private static List<String> lines(Reply reply, int sentences, boolean attributed) {
        List<String> lines = new ArrayList<>();
        for (LinkedName name : reply.names()) {
            if (!name.exact()) {
                String others =
                        name.others().isEmpty() ? "" : " It also fits: " + String.join("; ", name.others()) + ".";
                lines.add("Took \"" + name.written() + "\" for " + name.symbol() + "." + others);
            }
        }
        // Which of several came last is for the reader to see.
        boolean isInDoubt = reply.answers().size() > 1
                ? reply.answers().stream()
                                        .flatMap(answer -> answer.evidence().stream())
                                        .map(evidence -> said(evidence.time()))
                                        .distinct()
                                        .count()
                                > 1
                        || !reply.passages().isEmpty()
                : !reply.answers().isEmpty() && !reply.passages().isEmpty();
        for (Answer answer : reply.answers()) {
            lines.add(String.format(
                    Locale.ROOT,
                    "%s  (confidence %.2f%s)",
                    answer.text(),
                    answer.confidence(),
                    answer.possiblyOutdated() ? ", possibly outdated" : ""));
            answer.evidence().stream()
                    .filter(evidence -> evidence.cell() == null)
                    .limit(sentences)
                    .forEach(evidence -> lines.add("  "
                            + (attributed
                                    ? by(evidence.time(), evidence.speaker())
                                            + cited(evidence.sentence(), evidence.document())
                                    : cited(
                                            evidence.sentence(),
                                            evidence.document() + (isInDoubt ? said(evidence.time()) : "")))));
            addRows(answer, Math.min(ROWS, sentences), lines);
        }
        if (reply.answers().isEmpty()) {
            lines.add(reply.passages().isEmpty() ? "No answer." : "No answer. The nearest sentences:");
        } else if (!reply.passages().isEmpty()) {
            lines.add("Newer, and perhaps a change:");
        }
        for (Passage passage : reply.passages()) {
            lines.add("  "
                    + (attributed
                            ? hit(passage)
                            : cited(passage.sentence(), passage.document() + (isInDoubt ? said(passage.time()) : ""))));
        }
        for (QuestionPart part : reply.parts()) {
            lines.add("Part: \"" + part.words() + "\" is answered by " + part.step());
        }
        if (!reply.answers().isEmpty()) {
            lines.add("Program: " + reply.program());
        }
        if (reply.truncated()) {
            lines.add("The list was cut: there may be more answers.");
        }
        return lines;
    }

    /** Each row once, with the columns of its cells that were used. */
    private static void addRows(Answer answer, int most, List<String> lines) {
        Map<List<String>, StringJoiner> rows = new LinkedHashMap<>();
        for (Evidence evidence : answer.evidence()) {
            Evidence.Cell cell = evidence.cell();
            if (cell != null) {
                rows.computeIfAbsent(
                                List.of(evidence.sentence(), cell.table() + ", row " + cell.row()),
                                row -> new StringJoiner(", "))
                        .add(cell.column());
            }
        }
        rows.entrySet().stream()
                .limit(most)
                .forEach(row ->
                        lines.add("  " + cited(row.getKey().get(0), row.getKey().get(1) + ": " + row.getValue())));
        if (rows.size() > most) {
            lines.add("  and more rows");
        }
    }

    private static String said(@Nullable Instant time) {
        return time == null ? "" : ", " + LocalDate.ofInstant(time, ZoneOffset.UTC);
    }

    private static String cited(String sentence, String document) {
        return sentence + "  [" + document + "]";
    }

    /** A hit of a search: its date, speaker and sentence, and where it stands. */
    public static String hit(Passage passage) {
        return by(passage.time(), passage.speaker())
                + cited(
                        passage.sentence(),
                        passage.document() + (passage.location() == null ? "" : ", " + passage.location()))
                + (passage.headings().isEmpty() ? "" : "  " + String.join(" > ", passage.headings()));
    }

    /** Each fact with its source, those that hold first. */
    public static List<String> lines(Profile profile) {
        List<String> lines = new ArrayList<>();
        if (!profile.otherNames().isEmpty()) {
            lines.add("Taken for the same: " + String.join("; ", profile.otherNames()) + ".");
        }
        for (boolean holds : List.of(true, false)) {
            List<Profile.Entry> entries = profile.facts().stream()
                    .filter(entry -> entry.holds() == holds)
                    .toList();
            if (!holds && !entries.isEmpty()) {
                lines.add("No longer so:");
            }
            for (Profile.Entry entry : entries) {
                lines.add("(" + String.join(", ", entry.fact()) + ")  " + hit(entry.source()));
                if (entry.by() != null) {
                    lines.add((holds ? "  Perhaps changed by " : "  Until ") + hit(entry.by()));
                }
            }
        }
        if (profile.truncated()) {
            lines.add("There are older facts.");
        }
        return lines;
    }

    private static String by(@Nullable Instant time, @Nullable String speaker) {
        return (time == null ? "" : LocalDate.ofInstant(time, ZoneOffset.UTC) + " ")
                + (speaker == null ? "" : speaker + ": ");
    }

    private static String cited(JsonNode item) {
        return cited(item.path("sentence").asText(), item.path("document").asText());
    }

    /** A listed fact, and its sentence. */
    public static String fact(JsonNode fact) {
        return (fact.path("ends").asBoolean() ? "ends " : "")
                + fact.path("fact").valueStream().map(JsonNode::asText).collect(Collectors.joining(", ", "(", ")  "))
                + cited(fact);
    }
}
