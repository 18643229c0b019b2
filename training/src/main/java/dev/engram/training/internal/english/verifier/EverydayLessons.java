package dev.engram.training.internal.english.verifier;

import static dev.engram.training.internal.english.everyday.Everyday.naming;

import dev.engram.index.internal.facts.Setting;
import dev.engram.machine.internal.encode.prose.Range;
import dev.engram.machine.internal.encode.prose.Reference;
import dev.engram.machine.internal.read.Premise;
import dev.engram.machine.internal.read.Voice;
import dev.engram.training.internal.english.Capital;
import dev.engram.training.internal.english.everyday.Everyday;
import dev.engram.training.internal.english.everyday.Marked;
import dev.engram.training.internal.english.everyday.Matters;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pairs the everyday sentences with questions and answers, and says how each bears on them. */
public final class EverydayLessons {
    private static final Set<Bearing> SILENT = Set.of(Bearing.SILENT);
    private static final Set<Bearing> AFFIRMS = Set.of(Bearing.AFFIRMS);
    private static final Set<Bearing> DENIES = Set.of(Bearing.DENIES);
    private static final Set<Bearing> REPLACES = Set.of(Bearing.REPLACES);

    /** Sentences that name what a pronoun then stands for. */
    private static final List<String> INTRODUCTIONS = List.of(
            "% came up today.",
            "News about %.", "We talked about %.", "Update on %.", "Someone asked about %.", "% again.");

    private final Everyday text;
    private final Matters matters;

    /** A sentence, and how it bears on whether a scene's subject has its value. */
    private record Told(Everyday.@Nullable Statement statement, Set<Bearing> bearings) {}

    public EverydayLessons(Everyday text) {
        this.text = text;
        this.matters = new Matters(text);
    }

    /** A question about a scene, with its answer unless it is one of yes or no. */
    private record Probe(String question, @Nullable String answer, boolean namesSubject, boolean namesValue) {}

    /** With a question of yes or no. */
    public Lesson whether() {
        while (true) {
            Everyday.Scene scene = matters.withNearValues(matters.scene());
            String kind = text.chance(0.82) ? "whether" : text.chance(0.65) ? "whether-not" : "whether-ever";
            Marked asked = matters.question(matters.reworded(scene), kind);
            if (asked != null) {
                Probe probe = new Probe(
                        asked.text(),
                        null,
                        asked.slots().containsKey("S"),
                        asked.slots().containsKey("V"));
                Everyday.Scene told = text.chance(0.3) ? matters.reworded(scene) : scene;
                Told sentence = text.chance(0.36)
                        ? beside(told, probe)
                        : kind.equals("whether-ever") ? ever(told) : about(told, probe);
                if (sentence.statement() != null) {
                    Set<Bearing> bearings = sentence.bearings();
                    return new Lesson(
                            premise(sentence.statement(), told),
                            probe.question(),
                            null,
                            kind.equals("whether-not") ? turned(bearings) : bearings);
                }
            }
        }
    }

    /** With a question that asks for the value or the subject, and that answer. */
    public Lesson what() {
        while (true) {
            Everyday.Scene scene = matters.withNearValues(text.scene());
            String kind = text.chance(0.7) ? "ask" : text.chance(0.65) ? "ask-back" : "ask-other";
            String asked = text.question(scene, kind);
            if (asked != null) {
                Probe probe = new Probe(
                        text.chance(0.15) ? inThePast(asked) : asked,
                        kind.equals("ask-back") ? scene.subject() : scene.value(),
                        true,
                        true);
                Told sentence = kind.equals("ask-other")
                        ? new Told(text.statement(scene, "state", "change"), SILENT)
                        : text.chance(0.33) ? beside(scene, probe) : about(scene, probe);
                if (sentence.statement() != null) {
                    return new Lesson(
                            retold(scene, sentence) + premise(sentence.statement(), scene),
                            probe.question(),
                            probe.answer(),
                            sentence.bearings());
                }
            }
        }
    }

    /** Now and then what a sentence ends or replaces stands just before it, and must not outweigh it. */
    private String retold(Everyday.Scene scene, Told news) {
        Everyday.Statement old =
                Collections.disjoint(news.bearings(), Set.of(Bearing.DENIES, Bearing.REPLACES)) || text.chance(0.75)
                        ? null
                        : text.statement(scene, "state");
        return old == null || !old.marked().pronouns().isEmpty()
                ? ""
                : old.marked().text().replaceFirst("\\.?$", ". ");
    }

    /** A question about what came before is asked in the past, of each earlier moment. */
    private static String inThePast(String question) {
        return question.replaceFirst("^(Who \\w{2,}?)e?s ", "$1ed ")
                .replaceFirst(" is ", " was ")
                .replaceFirst(" does ", " did ");
    }

    /** For a question that asks whether the matter is not so. */
    private static Set<Bearing> turned(Set<Bearing> bearings) {
        return bearings.contains(Bearing.AFFIRMS)
                ? DENIES
                : bearings.contains(Bearing.SILENT) || bearings.contains(Bearing.ADDS) ? SILENT : AFFIRMS;
    }

    private Told about(Everyday.Scene scene, Probe question) {
        if (text.chance(0.42)) {
            Everyday.Statement statement = text.statement(scene, "state", "change");
            return new Told(question.namesValue() ? naming("V", statement) : statement, AFFIRMS);
        }
        if (text.chance(0.3)) {
            return new Told(text.statement(scene, "end", "deny"), DENIES);
        }
        if (text.chance(0.04)) {
            Everyday.Statement past = text.statement(scene, "past");
            return new Told(past != null && past.marked().text().contains("used to") ? past : null, DENIES);
        }
        if (!question.namesValue()) {
            return new Told(null, SILENT);
        }
        // From here on the sentence gives another value, and the question's is its old one.
        boolean changes = text.chance(0.65);
        Everyday.Statement statement = naming("V", text.statement(scene.before(), changes ? "change" : "state"));
        if (naming("O", statement) != null) {
            return new Told(
                    statement,
                    scene.topic().holdsMany() || !changes ? Set.of(Bearing.DENIES, Bearing.REPLACES) : REPLACES);
        }
        if (scene.topic().holdsMany()) {
            return new Told(statement, Set.of(Bearing.ADDS));
        }
        return new Told(changes || matters.excludesOthers(scene) ? statement : null, REPLACES);
    }

    /** What has ended was once so, and another value says nothing of it. */
    private Told ever(Everyday.Scene scene) {
        if (text.chance(0.65)) {
            return new Told(naming("V", text.statement(scene, "state", "change", "end", "past")), AFFIRMS);
        }
        Everyday.Statement other = text.statement(scene.before(), "state", "change");
        Everyday.Statement denial = text.statement(scene, "deny");
        return denial != null && denial.marked().text().contains("never")
                ? new Told(denial, DENIES)
                : new Told(other, naming("O", other) == null ? SILENT : AFFIRMS);
    }

    /** A sentence that has some of the question's words, and does not settle it. */
    private Told beside(Everyday.Scene scene, Probe question) {
        String[] any = {"state", "state", "change", "change", "end", "deny"};
        Everyday.Scene either = text.chance(0.6) ? scene : scene.before();
        Everyday.Statement statement;
        if (text.chance(0.45)) {
            statement = ofAnotherTopic(scene);
        } else if (text.chance(0.22)) {
            statement = text.statement(either, "maybe", "other");
        } else if (text.chance(0.45)) {
            statement = question.namesSubject()
                    ? naming("S", text.statement(either.withSubject(text.otherSubject(scene)), any))
                    : null;
        } else if (text.chance(0.25)) {
            statement = question.namesValue()
                    ? withoutOld(naming("V", text.statement(scene.before(), "end", "deny")))
                    : null;
        } else {
            Everyday.Scene other = matters.otherRelation(either);
            statement = other == null ? null : text.statement(other, "state", "state", "deny");
        }
        return new Told(statement, SILENT);
    }

    /** Other news of the subject or its value, which is mostly a change: the verifier has to see what it is that changes. */
    private Everyday.@Nullable Statement ofAnotherTopic(Everyday.Scene scene) {
        String name = text.chance(0.8) ? scene.subject() : scene.value();
        if (text.chance(0.06)) {
            String remark = text.pick(List.of(
                    text.expand("@opener"), text.expand("@closer"), text.expand("@any"), text.expand("@participle")));
            Marked marked = new Marked(
                    remark.replaceAll("^\\W+(?=\\w)|[,:]$", "") + text.pick(List.of(".", "!")),
                    List.of(),
                    Map.of(),
                    List.of());
            return new Everyday.Statement(
                    marked, text.chance(0.5) ? new Setting(null, null, name) : new Setting(name, null, null));
        }
        Everyday.Scene other = text.chance(0.4) ? text.scene() : matters.scene();
        if (other.topic().equals(scene.topic())) {
            return null;
        }
        if (text.chance(0.12)) {
            return naming(
                    "O",
                    text.statement(
                            new Everyday.Scene(other.topic(), other.relation(), other.subject(), other.value(), name),
                            "change"));
        }
        Everyday.Scene about = text.chance(0.1) ? other : other.withSubject(name);
        // "It moved to Oslo" changes any matter whose values are cities.
        return matters.haveOtherValues(scene, other)
                ? text.statement(about, "change", "change", "change", "change", "state", "end")
                : text.statement(about, "state", "deny");
    }

    /** As it stands in a note: often under a title, and with more to say. */
    private String premise(Everyday.Statement statement, Everyday.Scene scene) {
        Marked marked = statement.marked();
        List<String> referents = marked.referents(Reference.EARLIER);
        String title = statement.setting().title();
        String sentence = marked.text();
        Marked.Slot subject = marked.slots().get("S");
        if (subject != null && subject.reference() == Reference.NONE && text.chance(0.13)) {
            title = subject.filler() + (text.chance(0.4) ? ": " + text.expand("@any") : "");
            sentence = underItsTitle(sentence, subject.range());
        } else if (title == null && !referents.isEmpty() && text.chance(0.5)) {
            title = (text.chance(0.4) ? text.expand("@any") + ": " : "") + referents.get(0);
            referents = text.chance(0.5) ? List.of() : referents;
        } else if (title == null && statement.setting().speaker() == null && text.chance(0.5)) {
            title = text.chance(0.2) && marked.slots().containsKey("S")
                    ? scene.subject()
                    : text.expand(text.chance(0.5) ? "@heading" : "@any");
        }
        String speaker = statement.setting().speaker();
        if (speaker != null && marked.pronouns().isEmpty() && subject != null && text.chance(0.2)) {
            speaker = text.chance(0.5) ? scene.subject() : scene.value();
        }
        String before = referents.isEmpty()
                ? ""
                : Capital.first(text.pick(INTRODUCTIONS).replace("%", referents.get(0))) + " ";
        return Premise.of(
                Stream.ofNullable(title).toList(),
                "",
                speaker,
                before + new Voice(speaker, null).named(lengthened(sentence, scene)));
    }

    /** "The owner is Ann" for "The owner of billing is Ann". */
    private String underItsTitle(String sentence, Range subject) {
        String before = sentence.substring(0, subject.start());
        String shorter = before.replaceFirst(" (?:of|for|on) $", "");
        return (shorter.equals(before)
                        ? before + text.pick(List.of("it", "this", "this one", "the item", "the issue"))
                        : shorter)
                + sentence.substring(subject.end());
    }

    private String lengthened(String sentence, Everyday.Scene scene) {
        String bare = sentence.replaceFirst("\\.$", "");
        if (sentence.endsWith("?") || text.chance(0.72)) {
            return sentence;
        }
        if (text.chance(0.4)) {
            return bare + text.pick(List.of(" for ", " with ", " because of ", " after ", " at ")) + text.expand("@any")
                    + ".";
        }
        Everyday.Scene aside = matters.scene();
        Everyday.Statement other = text.chance(0.5)
                ? text.statement(aside, "state", "change", "deny", "end", "other")
                : text.statement(
                        aside.withSubject(text.chance(0.5) ? scene.subject() : scene.value()), "other", "maybe");
        if (other == null
                || aside.topic().equals(scene.topic())
                || other.marked().text().endsWith("?")
                || !other.marked().pronouns().isEmpty()) {
            return sentence;
        }
        String joint = text.pick(List.of(", and ", ", so ", ", but ", ", because ", "; ", ", "));
        String more = other.marked().text().replaceFirst("\\.$", "");
        return (text.chance(0.5) ? bare + joint + more : more + joint + bare) + ".";
    }

    private static Everyday.@Nullable Statement withoutOld(Everyday.@Nullable Statement statement) {
        return naming("O", statement) == null ? statement : null;
    }
}
