package dev.engram.training.internal.english.facts;

import dev.engram.index.internal.facts.Terms;
import dev.engram.machine.internal.encode.prose.Mood;
import dev.engram.machine.internal.encode.prose.Range;
import dev.engram.machine.internal.encode.prose.Role;
import dev.engram.training.internal.descent.Deck;
import dev.engram.training.internal.english.Resource;
import dev.engram.training.internal.english.everyday.Everyday;
import dev.engram.training.internal.english.everyday.Marked;
import dev.engram.training.internal.english.relations.Catalogue;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Deals the model-written sentences to the encoder, with other names each time, so that it learns where a name ends and not which it is. */
final class WrittenFacts {
    /** How many files there are of each name. */
    private static final Map<String, Integer> FILES =
            new TreeMap<>(Map.of("work", 10, "world", 5, "chat", 4, "names", 1));

    private static final Pattern VERB_AND_OBJECT = Pattern.compile(
            "(?<subject>[^|]+?) (?<verb>\\p{Ll}[\\p{Ll} ]{3,})(?<! of) (?:the )?(?<object>[^|]+)\\. \\|\\| (?<named>[^|!?=]+) \\| \\k<verb> \\| \\k<object>");

    private final Everyday text;
    private final Catalogue catalogue;
    private final Deck<String> lines;

    WrittenFacts(Everyday text, Catalogue catalogue, Random random) {
        this.text = text;
        this.catalogue = catalogue;
        this.lines = new Deck<>(lines(), random);
    }

    static List<String> lines() {
        return FILES.entrySet().stream()
                .flatMap(files ->
                        IntStream.rangeClosed(1, files.getValue()).mapToObj(number -> files.getKey() + "-" + number))
                .flatMap(file -> Resource.text("facts/" + file + ".txt").lines())
                .filter(line -> !line.isBlank())
                .toList();
    }

    Labels sentence() {
        return first(() -> styled(renamed(lines.deal())));
    }

    Labels relation() {
        return first(() -> {
            Catalogue.Block block = catalogue.blocks().get(catalogue.draw());
            String x = catalogue.name(block.x());
            Labels labels = styled(Catalogue.statement(text.pick(block.lines("say")), x, catalogue.name(block.y())));
            int start = labels == null ? -1 : labels.sentence.text().indexOf(x);
            if (labels != null && start >= 0) {
                labels.setPerson(new Range(start, start + x.length()), block.x().equals("person"));
            }
            return labels;
        });
    }

    /** Changes, endings and guesses, as in chat and logs. */
    Labels everyday() {
        return first(() -> {
            Everyday.Statement statement = text.statement(
                    text.scene(),
                    "state",
                    "state",
                    "change",
                    "change",
                    "change",
                    "end",
                    "end",
                    "deny",
                    "maybe",
                    "maybe",
                    "other",
                    "past");
            return statement == null || statement.marked().clauses().isEmpty() || hidesASlot(statement.marked())
                    ? null
                    : labels(statement.marked());
        });
    }

    private static Labels first(Supplier<@Nullable Labels> attempt) {
        Labels labels = attempt.get();
        return labels == null ? first(attempt) : labels;
    }

    private String renamed(String line) {
        Stated stated = Stated.parse(line);
        String renamed = line;
        for (String end : stated.ends()) {
            boolean isName = end.matches("\\p{Lu}\\p{Ll}\\S*(?: .*\\p{Lu}\\S*)?")
                    && !Terms.isFunctionWord(end.split(" ", -1)[0].toLowerCase(Locale.ROOT));
            boolean isAlias = stated.facts().stream().anyMatch(fact -> fact.mood() == Mood.NAMES);
            if (isName && text.chance(isAlias ? 0.3 : 0.7)) {
                String other = text.chance(0.08) ? catalogue.name("word") : catalogue.name();
                renamed = Stated.whole(end).matcher(renamed).replaceAll(Matcher.quoteReplacement(other));
            }
        }
        return renamed.replaceAll("(?i)\\b(the|an?) the ", "$1 ");
    }

    /** "Ida teaches fencing" becomes "Ida teaches the art of fencing", with any noun. That belongs to the relation. */
    private String classified(String line) {
        Matcher parts = VERB_AND_OBJECT.matcher(line);
        if (!parts.matches()) {
            return line;
        }
        String relation = parts.group("verb") + " the " + text.noun() + " of";
        String object = text.chance(0.6) ? catalogue.name("word") : parts.group("object");
        return parts.group("subject") + " " + relation + " " + object + ". || " + parts.group("named") + " | "
                + relation + " | " + object;
    }

    private @Nullable Labels styled(String line) {
        String full = text.chance(0.15) ? classified(line) : line;
        String styled = text.chance(0.06) ? full.toLowerCase(Locale.ROOT) : full;
        return Stated.parse(text.chance(0.1) ? styled.replaceFirst("(?<=\\w\\w)\\. \\|\\|", " ||") : styled)
                .labels();
    }

    /** That markup takes "the owner of Kiosk" for one phrase, and so does not say which noun is a relation. */
    private static boolean hidesASlot(Marked marked) {
        return marked.clauses().stream()
                .flatMap(clause -> Stream.concat(Stream.ofNullable(clause.subject()), clause.arguments().stream()))
                .anyMatch(phrase -> marked.slots().values().stream()
                        .map(Marked.Slot::range)
                        .filter(phrase::overlaps)
                        .anyMatch(slot -> !phrase.of(marked.text())
                                .replace(slot.of(marked.text()), "")
                                .strip()
                                .matches("(?i)|the|an?|" + String.join("|", Grammar.PREPOSITIONS))));
    }

    private static Labels labels(Marked marked) {
        Labels labels = new Labels(marked.text());
        for (Marked.Clause clause : marked.clauses()) {
            List<Integer> all = clause.relation().stream()
                    .flatMapToInt(range -> Arrays.stream(labels.sentence.touching(range)))
                    .boxed()
                    .toList();
            List<Integer> affirmed = all.stream()
                    .filter(token -> !Grammar.negates(labels, token))
                    .toList();
            labels.addFrame(clause.mood(), affirmed.isEmpty() ? all : affirmed).ifPresent(frame -> {
                Stream.ofNullable(clause.subject()).forEach(subject -> labels.mark(frame, subject, Role.SUBJECT_START));
                for (Range argument : clause.arguments()) {
                    boolean qualifies = labels.startsWithPreposition(argument)
                            || frame.roles().containsValue(Role.OBJECT_START);
                    if (argument.of(marked.text()).matches("(?:\\S+ ){5}.*|.* (?:and|that|for) .*")) {
                        labels.blur(frame, argument);
                    } else {
                        labels.mark(frame, argument, qualifies ? Role.QUALIFIER_START : Role.OBJECT_START);
                    }
                }
            });
        }
        for (Marked.Slot pronoun : marked.pronouns()) {
            Arrays.stream(labels.sentence.touching(pronoun.range()))
                    .limit(1)
                    .forEach(token -> labels.references.put(token, pronoun.reference()));
        }
        return labels.complete();
    }
}
