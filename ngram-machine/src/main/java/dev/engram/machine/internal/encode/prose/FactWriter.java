package dev.engram.machine.internal.encode.prose;

import dev.engram.index.Fact;
import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Note;
import dev.engram.index.internal.facts.Setting;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the parses of a narrative's sentences into facts, one after another, and resolves their pronouns. */
final class FactWriter {
    /** A longer phrase is a clause of its own, and no symbol. In characters. */
    private static final int LONGEST_SYMBOL = 200;

    private static final double LEAST_CONFIDENCE = 0.02;
    private static final int MOST_FACTS = 32;

    /** The relation of a clause that has only a subject and one word, as in "The build failed". */
    private static final String STATE = "state";

    /** Something that a pronoun could stand for, with the probabilities that it is a person, and that it was read rightly. */
    private record Mention(String name, double person, double probability) {}

    /** The latest sentence's subjects, then its objects, and then what came before. */
    private List<Mention> mentions = new ArrayList<>();

    FactWriter(@Nullable Symbol topic) {
        if (topic != null) {
            mentions.add(new Mention(topic.text(), Double.NaN, 1));
        }
    }

    @Nullable
    Symbol topic() {
        return mentions.isEmpty() ? null : Symbol.of(mentions.get(0).name());
    }

    /** Of one sentence. A later stretch of a long one that has no subject goes on about the one before. */
    List<Fact> next(List<Parse> stretches, Setting setting) {
        List<Fact> facts = new ArrayList<>(next(stretches.get(0), setting));
        for (Parse stretch : stretches.subList(1, stretches.size())) {
            facts.addAll(next(
                    stretch,
                    mentions.isEmpty()
                            ? setting
                            : new Setting(setting.title(), mentions.get(0).name(), setting.speaker())));
        }
        return facts;
    }

    private List<Fact> next(Parse parse, Setting setting) {
        Map<Tuple, Fact> facts = new LinkedHashMap<>();
        List<Mention> subjects = new ArrayList<>();
        List<Mention> objects = new ArrayList<>();
        for (Parse.Clause clause : parse.clauses()) {
            for (Mention subject : subjects(parse, clause, setting)) {
                subjects.add(subject);
                if (clause.mood() != Mood.SUPPOSES) {
                    tell(parse, clause, subject, setting).forEach(fact -> facts.putIfAbsent(fact.tuple(), fact));
                }
            }
            clause.objects().forEach(object -> objects.add(mention(parse, object, setting)));
        }
        mentions = Stream.of(subjects, objects, mentions)
                .flatMap(List::stream)
                .distinct()
                .limit(8)
                .toList();
        return facts.values().stream().limit(MOST_FACTS).toList();
    }

    /** One fact for each object, and one for each qualifier, whose relation has the first object: (Ana, joined Acme in, 2019). */
    private List<Fact> tell(Parse parse, Parse.Clause clause, Mention subject, Setting setting) {
        // An apposition has only a comma for its relation.
        String relation = clause.mood() == Mood.NAMES
                ? Note.ALSO_CALLED.text()
                : clause.relation().isEmpty() ? "is" : clause.relation();
        double sure = clause.probability() * subject.probability();
        List<Mention> objects = clause.objects().stream()
                .map(object -> mention(parse, object, setting))
                .toList();
        List<Fact> facts = new ArrayList<>();
        objects.forEach(
                object -> facts.add(fact(clause, subject, relation, object.name(), sure * object.probability())));
        if (clause.mood() != Mood.NAMES) {
            for (Parse.Qualifier qualifier : clause.qualifiers()) {
                String qualified = (objects.isEmpty()
                                ? relation
                                : relation + " " + objects.get(0).name()) + " " + qualifier.preposition();
                facts.add(fact(
                        clause,
                        subject,
                        qualified.strip(),
                        name(parse, qualifier.phrase(), setting),
                        sure * qualifier.phrase().probability()));
            }
            if (facts.isEmpty() && !clause.relation().isEmpty()) {
                int space = relation.lastIndexOf(' ');
                facts.add(fact(
                        clause,
                        subject,
                        space < 0 ? STATE : relation.substring(0, space),
                        relation.substring(space + 1),
                        sure / 2));
            }
        }
        facts.removeIf(fact -> !isWorthKeeping(fact));
        return facts;
    }

    private static Fact fact(Parse.Clause clause, Mention subject, String relation, String object, double probability) {
        return new Fact(Tuple.of(subject.name(), relation, object), clause.mood() == Mood.ENDS, round(probability));
    }

    private static boolean isWorthKeeping(Fact fact) {
        Tuple tuple = fact.tuple();
        return fact.confidence() >= LEAST_CONFIDENCE
                && !tuple.subject().equals(tuple.object())
                && Stream.of(tuple.subject(), tuple.relation(), tuple.object())
                        .allMatch(symbol -> symbol.text().length() <= LONGEST_SYMBOL);
    }

    /** A sentence's first clause may leave its subject to the heading, as a ticket's "Assigned to Dana" does, or else to the speaker. */
    private List<Mention> subjects(Parse parse, Parse.Clause clause, Setting setting) {
        String implied = heading(setting) == null ? setting.speaker() : heading(setting);
        return clause.subjects().isEmpty()
                        && implied != null
                        && clause.equals(parse.clauses().get(0))
                        && clause.mood() != Mood.NAMES
                ? List.of(new Mention(implied, Double.NaN, 0.5))
                : clause.subjects().stream()
                        .map(subject -> mention(parse, subject, setting))
                        .toList();
    }

    private Mention mention(Parse parse, Parse.Phrase phrase, Setting setting) {
        return new Mention(name(parse, phrase, setting), phrase.person(), phrase.probability());
    }

    /** A phrase's words, with a name in place of a pronoun that it starts with. */
    private String name(Parse parse, Parse.Phrase phrase, Setting setting) {
        String referent = switch (phrase.reference()) {
            case NONE -> null;
            case SPEAKER -> setting.speaker();
            case EARLIER -> antecedent(phrase, setting);
        };
        if (referent == null || referent.length() > LONGEST_SYMBOL) {
            return phrase.range().of(parse.text());
        }
        String rest = parse.text().substring(phrase.rest(), phrase.range().end());
        return rest.startsWith(" ") ? referent + "'s" + rest : referent;
    }

    /** The latest mention that is a person if the pronoun is one; else the heading; else the latest mention. */
    private @Nullable String antecedent(Parse.Phrase pronoun, Setting setting) {
        for (Mention mention : mentions) {
            if (!(Math.abs(mention.person() - pronoun.person()) > 0.85)) {
                return mention.name();
            }
        }
        String heading = heading(setting);
        return heading != null || mentions.isEmpty() ? heading : mentions.get(0).name();
    }

    private static @Nullable String heading(Setting setting) {
        String heading = setting.heading() == null ? setting.title() : setting.heading();
        return heading == null || heading.isBlank() || heading.length() > LONGEST_SYMBOL ? null : heading;
    }

    /** Rounding keeps the last bits, which differ between processors, out of what is stored. */
    private static float round(double probability) {
        return Math.round(probability * 1000) / 1000f;
    }
}
