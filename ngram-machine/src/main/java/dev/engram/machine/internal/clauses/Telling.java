package dev.engram.machine.internal.clauses;

import dev.engram.index.Fact;
import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Setting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the parses of a narrative's sentences into facts, one after another, and resolves their pronouns. */
final class Telling {
    /** A longer phrase is a clause of its own, and no symbol. In characters. */
    private static final int LONGEST_SYMBOL = 200;

    private static final double LEAST_CONFIDENCE = 0.02;

    /** The relation of a clause that has only a subject and one word, as in "The build failed". */
    private static final String STATE = "state";

    /** Something that a pronoun could stand for, and the probability that it is a person. */
    private record Mention(String name, double person) {}

    /** The latest sentence's subjects, then its arguments, and then what came before. */
    private List<Mention> mentions = new ArrayList<>();

    Telling(@Nullable Symbol topic) {
        if (topic != null) {
            mentions.add(new Mention(topic.text(), Double.NaN));
        }
    }

    @Nullable
    Symbol topic() {
        return mentions.isEmpty() ? null : Symbol.of(mentions.get(0).name());
    }

    List<Fact> next(Parse parse, Setting setting) {
        Map<Tuple, Fact> facts = new LinkedHashMap<>();
        List<Mention> subjects = new ArrayList<>();
        List<Mention> arguments = new ArrayList<>();
        for (Parse.Clause clause : parse.clauses()) {
            String subject = subject(parse, clause, setting);
            if (subject != null) {
                subjects.add(new Mention(
                        subject,
                        clause.subject() == null ? Double.NaN : clause.subject().person()));
                if (clause.mood() != Mood.SUPPOSES) {
                    tell(parse, clause, subject, setting).forEach(fact -> facts.putIfAbsent(fact.tuple(), fact));
                }
            }
            clause.arguments().stream()
                    .limit(1)
                    .forEach(argument -> arguments.add(new Mention(name(parse, argument, setting), argument.person())));
        }
        for (Parse.Phrase detail : parse.details()) {
            if (isAsserted(parse, detail)) {
                String object = name(parse, detail, setting);
                String subject = subjects.isEmpty()
                        ? Objects.requireNonNullElse(heading(setting), object)
                        : subjects.get(0).name();
                Tuple tuple = new Tuple(Symbol.of(subject), Details.RELATION, Symbol.of(object));
                facts.putIfAbsent(tuple, new Fact(tuple, false, round(detail.probability())));
            }
        }
        mentions = Stream.of(subjects, arguments, mentions)
                .flatMap(List::stream)
                .distinct()
                .limit(8)
                .toList();
        return List.copyOf(facts.values());
    }

    /** One fact for each argument. Those after the first keep their preposition, and are no surer than those before. */
    private List<Fact> tell(Parse parse, Parse.Clause clause, String subject, Setting setting) {
        String relation =
                clause.relation().stream().map(range -> range.of(parse.text())).collect(Collectors.joining(" "));
        boolean ends = clause.mood() == Mood.ENDS;
        double sure = clause.probability()
                * (clause.subject() == null ? 0.5 : clause.subject().probability());
        if (relation.isEmpty() || subject.length() > LONGEST_SYMBOL) {
            return List.of();
        }
        if (clause.arguments().isEmpty()) {
            int space = relation.lastIndexOf(' ');
            Tuple tuple =
                    Tuple.of(subject, space < 0 ? STATE : relation.substring(0, space), relation.substring(space + 1));
            return List.of(new Fact(tuple, ends, round(sure / 2)));
        }
        List<Fact> facts = new ArrayList<>();
        for (Parse.Phrase argument : clause.arguments()) {
            String object = name(parse, argument, setting);
            sure *= argument.probability();
            if (object.length() <= LONGEST_SYMBOL && sure >= LEAST_CONFIDENCE) {
                facts.add(new Fact(Tuple.of(subject, relation, object), ends, round(sure)));
            }
        }
        return facts;
    }

    /** A sentence's first clause may leave its subject to the heading, as a ticket's "Assigned to Dana" does. */
    private @Nullable String subject(Parse parse, Parse.Clause clause, Setting setting) {
        if (clause.subject() != null) {
            return name(parse, clause.subject(), setting);
        }
        return clause.equals(parse.clauses().get(0)) ? heading(setting) : null;
    }

    /** Whether a phrase lies outside all clauses that deny or suppose, or else inside one that asserts too. */
    private static boolean isAsserted(Parse parse, Parse.Phrase detail) {
        Set<Mood> moods = new HashSet<>();
        for (Parse.Clause clause : parse.clauses()) {
            if (Stream.concat(Stream.ofNullable(clause.subject()), clause.arguments().stream())
                    .anyMatch(phrase -> phrase.range().overlaps(detail.range()))) {
                moods.add(clause.mood());
            }
        }
        if (moods.isEmpty()) {
            parse.clauses().forEach(clause -> moods.add(clause.mood()));
        }
        return moods.isEmpty() || moods.contains(Mood.ASSERTS);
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
