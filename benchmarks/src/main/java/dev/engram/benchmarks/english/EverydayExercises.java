package dev.engram.benchmarks.english;

import static dev.engram.benchmarks.english.everyday.Everyday.naming;

import dev.engram.benchmarks.english.everyday.Everyday;
import dev.engram.benchmarks.english.everyday.Marked;
import dev.engram.machine.internal.clauses.Reference;
import dev.engram.machine.internal.english.Query;
import dev.engram.machine.internal.english.Stance;
import dev.engram.machine.internal.english.Verdict;
import org.jspecify.annotations.Nullable;

/** Pairs the everyday sentences with questions, and says what each does to the question. */
final class EverydayExercises {
    private final Everyday text;

    EverydayExercises(Everyday text) {
        this.text = text;
    }

    Exercise next() {
        Exercise exercise = null;
        while (exercise == null) {
            Everyday.Scene scene = text.scene();
            boolean backward = text.chance(0.17);
            exercise = text.chance(0.35)
                    ? (backward ? firstBackward(scene) : first(scene))
                    : (backward ? revisionBackward(scene) : revision(scene));
        }
        return exercise;
    }

    /** With no answer known. */
    private @Nullable Exercise first(Everyday.Scene scene) {
        String question = text.question(scene, "ask");
        return switch (draw(46, 12, 12, 11, 5, 6, 8)) {
            case 0 -> make(question, null, text.statement(scene, "state", "change"), Stance.ANSWERS, "V");
            case 1 -> make(question, null, text.statement(scene, "end", "end", "deny"), Stance.ENDS, null);
            case 2 -> silent(question, null, text.statement(scene, "maybe", "maybe", "other", "other", "past"));
            case 3 -> silent(question, null, aboutAnother(scene, "state", "change"));
            case 4 -> silent(question, null, text.statement(text.otherTopic(scene), "state", "change"));
            case 5 -> silent(text.question(scene, "ask-other"), null, text.statement(scene, "state", "change"));
            default -> past(scene);
        };
    }

    private @Nullable Exercise past(Everyday.Scene scene) {
        String question = text.question(scene, "ask-past");
        return switch (draw(45, 35, 20)) {
            case 0 -> make(question, null, text.statement(scene, "past", "end"), Stance.ANSWERS, "V");
            case 1 -> make(question, null, text.statement(scene, "change"), Stance.ANSWERS, "O");
            default -> silent(question, scene.old(), text.statement(scene, "state", "change", "end"));
        };
    }

    /** The question names the value, and asks for the subject. */
    private @Nullable Exercise firstBackward(Everyday.Scene scene) {
        String question = text.question(scene, "ask-back");
        return switch (draw(55, 15, 15, 15)) {
            case 0 -> make(question, null, naming("V", text.statement(scene, "state", "change")), Stance.ANSWERS, "S");
            case 1 -> make(question, null, naming("V", text.statement(scene, "end", "deny")), Stance.ENDS, null);
            case 2 -> silent(question, null, text.statement(scene, "maybe", "other"));
            default -> silent(question, null, text.statement(scene.before(), "state", "change"));
        };
    }

    /** An older sentence gave the scene's old value. */
    private @Nullable Exercise revision(Everyday.Scene scene) {
        String question = text.question(scene, "ask");
        String known = scene.old();
        return switch (draw(36, 20, 5, 4, 19, 11, 5)) {
            case 0 -> {
                Everyday.Statement statement = text.statement(scene, "state", "change", "change", "change");
                boolean adds = scene.topic().holdsMany() && naming("O", statement) == null;
                yield make(question, known, statement, adds ? Stance.ADDS : Stance.ANSWERS, "V");
            }
            case 1 ->
                make(question, known, text.statement(scene.before(), "end", "end", "end", "deny"), Stance.ENDS, null);
            case 2 -> silent(question, known, naming("V", text.statement(scene, "end", "deny")));
            case 3 -> silent(question, known, text.statement(scene.before(), "state"));
            case 4 ->
                silent(
                        question,
                        known,
                        text.chance(0.6)
                                ? text.statement(scene, "maybe", "maybe", "other", "other", "past")
                                : text.statement(scene.before(), "other"));
            case 5 ->
                silent(
                        question,
                        known,
                        text.chance(0.7)
                                ? aboutAnother(scene, "state", "change", "change")
                                : aboutAnother(scene.before(), "end"));
            default -> silent(question, known, text.statement(text.otherTopic(scene), "state", "change"));
        };
    }

    /** The question names the old value, and an older sentence gave the subject. */
    private @Nullable Exercise revisionBackward(Everyday.Scene scene) {
        String question = text.question(scene.before(), "ask-back");
        String known = scene.subject();
        return switch (draw(48, 22, 10, 20)) {
            case 0 ->
                scene.topic().holdsMany()
                        ? silent(question, known, text.statement(scene, "state"))
                        : make(question, known, text.statement(scene, "state", "change", "change"), Stance.ENDS, null);
            case 1 -> make(question, known, text.statement(scene.before(), "end", "end", "deny"), Stance.ENDS, null);
            case 2 -> make(question, known, naming("V", aboutAnother(scene.before(), "state")), Stance.ADDS, "S");
            default -> silent(question, known, text.statement(scene, "maybe", "other"));
        };
    }

    private Everyday.@Nullable Statement aboutAnother(Everyday.Scene scene, String... kinds) {
        Everyday.Statement statement = text.statement(scene.withSubject(text.otherSubject(scene)), kinds);
        return statement != null && statement.marked().clauses().stream().anyMatch(clause -> clause.subject() == null)
                ? statement
                : naming("S", statement);
    }

    private static @Nullable Exercise silent(
            @Nullable String question, @Nullable String known, Everyday.@Nullable Statement statement) {
        return make(question, known, statement, Stance.SILENT, null);
    }

    /** Null if a part is missing, or the sentence lacks the answer's slot. */
    private static @Nullable Exercise make(
            @Nullable String question,
            @Nullable String known,
            Everyday.@Nullable Statement statement,
            Stance stance,
            @Nullable String answerSlot) {
        if (question == null || statement == null) {
            return null;
        }
        Marked marked = statement.marked();
        Query query =
                new Query(question, known, statement.setting(), marked.referents(Reference.EARLIER), marked.text());
        if (answerSlot == null) {
            return new Exercise(query, stance, null, 1);
        }
        Marked.Slot slot = marked.slots().get(answerSlot);
        if (slot == null) {
            return null;
        }
        Verdict.Span answer = slot.reference() == Reference.NONE
                ? new Verdict.Span(slot.range().of(marked.text()), slot.range().start(), 0)
                : new Verdict.Span(slot.filler(), -1, 0);
        return new Exercise(query, stance, answer, 1);
    }

    /** The number of one of some shares, which add up to 100. */
    private int draw(int... shares) {
        double left = 100;
        int choice = 0;
        while (choice < shares.length - 1 && !text.chance(shares[choice] / left)) {
            left -= shares[choice++];
        }
        return choice;
    }
}
