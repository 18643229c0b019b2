package dev.engram.ingest;

import dev.engram.index.DocumentSummary;
import dev.engram.index.Limits;
import dev.engram.machine.Answer;
import dev.engram.machine.AskOptions;
import java.util.List;

/** Short ways to look into a space. */
public final class Asking {
    private Asking() {}

    public static List<String> answers(Engram engram, String space, String question) {
        return engram.ask(space, question, AskOptions.DEFAULT).answers().stream()
                .map(Answer::text)
                .toList();
    }

    /** The answers of some steps, of which the first may start from a table's rows in v0. */
    public static List<String> ofTable(Engram engram, String space, String table, String steps) {
        return engram.run(space, "(table \"" + table + "\") " + steps, AskOptions.DEFAULT).answers().stream()
                .map(Answer::text)
                .toList();
    }

    public static List<String> ids(Engram engram, String space) {
        return engram.read(space, view -> view.documents("", null, Limits.PAGE)).items().stream()
                .map(DocumentSummary::id)
                .toList();
    }

    public static String text(Engram engram, String space, String id) {
        return engram.read(space, view -> view.document(id)).orElseThrow().text();
    }

    /** A story of several parts, in which only the first sentence names the person that the last is about. */
    public static String longStory() {
        return "Mary went to the kitchen.\n" + "Then she went to the garden.\n".repeat(6000)
                + "Then she went to the office.\n";
    }
}
