package dev.engram.index.internal.passages;

import dev.engram.index.internal.facts.Attribution;
import dev.engram.index.internal.facts.TableRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gathers a document's sentences into passages: about a paragraph, under one heading, and of one time, speaker and page. A heading's own line
 * and a table's header lead the passage that follows, so that they take no place in a list of hits. The encoder and the
 * index each run one, and agree because a sentence with a vector always starts a passage.
 */
public final class PassageCutter<T> {
    /** The most sentences of a passage. */
    public static final int SENTENCES = 12;

    /** In characters. A passage ends at a paragraph's end once it has the first, and anywhere once it has the second. */
    private static final int ENOUGH = 600;

    private static final int FULL = 1000;

    public enum Kind {
        PROSE,
        /** What the encoder does not read: code, or a heading's own line. */
        UNREAD,
        TABLE_HEADER,
        /** A table's row, or a given fact. */
        ALONE;

        public static Kind of(@Nullable String wording, @Nullable TableRow row) {
            if (row != null) {
                return row.number() == 0 ? TABLE_HEADER : ALONE;
            }
            return wording != null && wording.isEmpty() ? UNREAD : PROSE;
        }
    }

    /** What decides where a sentence goes. The gap is the text between it and the one before. */
    public record Line(
            Kind kind,
            String gap,
            int length,
            List<String> headings,
            @Nullable Long time,
            Attribution attribution,
            boolean hasVector) {}

    /** A passage, and how many of its first sentences only lead up to the rest. Those are never all. */
    public record Cut<T>(List<T> sentences, int leads) {
        /** The sentence whose headings and time are the passage's. */
        public T main() {
            return sentences.get(leads);
        }
    }

    private record Held<T>(T sentence, Line line) {}

    private final List<Cut<T>> done = new ArrayList<>();
    private final List<T> open = new ArrayList<>();

    /** Lines that may be headings, which only the next sentence tells. */
    private final List<Held<T>> waiting = new ArrayList<>();

    private @Nullable Line main;
    private int leads;
    private int characters;

    /** Returns the passages that this sentence shows to be complete. */
    public List<Cut<T>> add(T sentence, Line line) {
        if (line.hasVector()) {
            end();
        }
        if (waiting.size() == SENTENCES - 1 && mayLead(line)) {
            joinWaiting();
        }
        if (mayLead(line)) {
            waiting.add(new Held<>(sentence, line));
        } else if (!waiting.isEmpty() && (!line.headings().isEmpty() || waitsForRow())) {
            close();
            waiting.forEach(lead -> open.add(lead.sentence()));
            leads = waiting.size();
            waiting.clear();
            join(sentence, line);
        } else {
            joinWaiting();
            join(sentence, line);
        }
        return takeDone();
    }

    /** Returns the last passages. The cutter can then take another document. */
    public List<Cut<T>> finish() {
        end();
        return takeDone();
    }

    private static boolean mayLead(Line line) {
        return line.kind() == Kind.TABLE_HEADER
                || (line.kind() == Kind.UNREAD && line.headings().isEmpty());
    }

    private boolean waitsForRow() {
        return waiting.get(waiting.size() - 1).line().kind() == Kind.TABLE_HEADER;
    }

    /** Headings with nothing under them go with the passage before, if it has room. */
    private void end() {
        if (main != null
                && main.kind() != Kind.ALONE
                && !main.headings().isEmpty()
                && open.size() + waiting.size() <= SENTENCES
                && (waiting.isEmpty() || !waitsForRow())) {
            waiting.forEach(held -> open.add(held.sentence()));
            waiting.clear();
        }
        joinWaiting();
        close();
    }

    private void joinWaiting() {
        waiting.forEach(held -> join(held.sentence(), held.line()));
        waiting.clear();
    }

    private void join(T sentence, Line line) {
        if (main != null && parts(main, line)) {
            close();
        }
        open.add(sentence);
        main = main == null ? line : main;
        characters += line.length();
    }

    private boolean parts(Line first, Line next) {
        return first.kind() == Kind.ALONE
                || next.kind() == Kind.ALONE
                || !first.headings().equals(next.headings())
                || !Objects.equals(first.time(), next.time())
                || !first.attribution().equals(next.attribution())
                || open.size() == SENTENCES
                || characters >= FULL
                || (characters >= ENOUGH
                        && next.gap().chars().filter(unit -> unit == '\n').count() > 1);
    }

    private void close() {
        if (!open.isEmpty()) {
            done.add(new Cut<>(List.copyOf(open), leads));
        }
        open.clear();
        main = null;
        leads = 0;
        characters = 0;
    }

    private List<Cut<T>> takeDone() {
        List<Cut<T>> taken = List.copyOf(done);
        done.clear();
        return taken;
    }
}
