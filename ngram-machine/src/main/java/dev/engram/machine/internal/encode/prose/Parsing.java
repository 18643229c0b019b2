package dev.engram.machine.internal.encode.prose;

import dev.engram.index.internal.facts.Word;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a sentence's {@link Parse} off the network's outputs. */
final class Parsing {
    private static final double LEAST_PREDICATE = 0.35;
    private static final int MOST_PREDICATES = 12;

    /** What stands between two members of a list. */
    private static final Pattern JOINT =
            Pattern.compile("(?i)\\W*(?:[,;/&+]|\\b(?:and|or|nor|plus|as well as)\\b).{0,12}");
    /** Only such a name keeps a full stop at its end: "Acme Inc" must be the same at the end of a sentence as within it. */
    private static final Pattern ABBREVIATED = Pattern.compile("(?:.*\\W)?(?:\\p{L}\\.){2,}");

    private static final Pattern ARTICLE = Pattern.compile("[Tt]he|an?");

    private final Pieces sentence;
    private final List<Mark> marks;

    /** The tokens that go on with a {@link Word}, such as those after the first of INC-1042. */
    private final BitSet inner = new BitSet();

    private Parsing(ClauseNetwork.Reading reading) {
        this.sentence = reading.sentence();
        this.marks = IntStream.range(0, sentence.tokens())
                .mapToObj(token -> Mark.of(reading.marks(), token))
                .toList();
        for (Word word : Word.split(sentence.text()
                .substring(0, sentence.range(sentence.tokens() - 1).end()))) {
            int[] tokens = sentence.touching(new Range(word.start(), word.end()));
            if (tokens.length > 1) {
                inner.set(tokens[1], tokens[tokens.length - 1] + 1);
            }
        }
    }

    /** One parse for each sentence, which does not depend on the others. Each has a token. */
    static List<Parse> parse(ClauseNetwork network, List<Pieces> sentences) {
        List<ClauseNetwork.Reading> readings = network.read(sentences);
        List<Parsing> parsings = readings.stream().map(Parsing::new).toList();
        List<List<Integer>> predicates =
                parsings.stream().map(Parsing::predicates).toList();
        List<float[]> logits = network.roles(readings, predicates);
        return IntStream.range(0, sentences.size())
                .mapToObj(i -> parsings.get(i).parse(predicates.get(i), logits.get(i)))
                .toList();
    }

    private Parse parse(List<Integer> predicates, float[] logits) {
        List<Parse.Clause> clauses = new ArrayList<>();
        for (int i = 0; i < predicates.size(); i++) {
            int size = logits.length / predicates.size();
            float[] own = Arrays.copyOfRange(logits, i * size, (i + 1) * size);
            clauses.add(clause(predicates.get(i), Labelling.choose(own, predicates.get(i), inner)));
        }
        return new Parse(sentence.text(), clauses);
    }

    private List<Integer> predicates() {
        return IntStream.range(0, sentence.tokens())
                .filter(token -> marks.get(token).predicate() >= LEAST_PREDICATE)
                .limit(MOST_PREDICATES)
                .boxed()
                .toList();
    }

    private Parse.Clause clause(int predicate, Labelling labelling) {
        Role[] roles = labelling.roles().toArray(Role[]::new);
        List<Parse.Phrase> subjects = new ArrayList<>();
        List<Parse.Phrase> objects = new ArrayList<>();
        List<Parse.Qualifier> qualifiers = new ArrayList<>();
        StringJoiner relation = new StringJoiner(" ");
        String preposition = "";
        for (int first = 0, end; first < roles.length; first = end) {
            double sum = labelling.scores()[first];
            for (end = first + 1; end < roles.length && roles[end] == roles[first].rest(); end++) {
                sum += labelling.scores()[end];
            }
            Parse.Phrase phrase = phrase(first, end - 1, Math.exp(sum));
            if (phrase == null) {
                continue;
            }
            String words =
                    new Range(sentence.range(first).start(), phrase.range().end()).of(sentence.text());
            switch (roles[first]) {
                case RELATION ->
                    Stream.of(words.split(" ", -1))
                            .filter(ARTICLE.asMatchPredicate().negate())
                            .forEach(relation::add);
                case PREPOSITION -> preposition = words;
                case SUBJECT_START -> subjects.add(phrase);
                case OBJECT_START -> objects.add(phrase);
                case QUALIFIER_START -> {
                    qualifiers.add(new Parse.Qualifier(preposition, phrase));
                    preposition = "";
                }
                default -> {}
            }
        }
        Mark mark = marks.get(predicate);
        return new Parse.Clause(
                listed(subjects), relation.toString(), listed(objects), qualifiers, mark.mood(), mark.predicate());
    }

    /** The likeliest of some phrases, and those that stand in one list with it. */
    private List<Parse.Phrase> listed(List<Parse.Phrase> phrases) {
        if (phrases.size() < 2) {
            return phrases;
        }
        int first = phrases.indexOf(Collections.max(phrases, Comparator.comparingDouble(Parse.Phrase::probability)));
        int end = first + 1;
        while (first > 0 && areJoined(phrases.get(first - 1), phrases.get(first))) {
            first--;
        }
        while (end < phrases.size() && areJoined(phrases.get(end - 1), phrases.get(end))) {
            end++;
        }
        return phrases.subList(first, end);
    }

    private boolean areJoined(Parse.Phrase one, Parse.Phrase next) {
        return JOINT.matcher(sentence.text()
                        .substring(one.range().end(), next.range().start()))
                .matches();
    }

    /** Without an article, or the punctuation at its ends; null if that is all it has. */
    private Parse.@Nullable Phrase phrase(int first, int last, double probability) {
        int from = first;
        int to = last;
        while (from <= to
                && (",;:(\"“".contains(sentence.token(from))
                        || (from < to
                                && !inner.get(from + 1)
                                && ARTICLE.matcher(sentence.token(from)).matches()))) {
            from++;
        }
        while (from <= to && endsOutside(from, to)) {
            to--;
        }
        if (from > to) {
            return null;
        }
        Range range = new Range(sentence.range(from).start(), sentence.range(to).end());
        if (range.of(sentence.text()).codePoints().noneMatch(Character::isLetterOrDigit)) {
            return null;
        }
        Mark mark = marks.get(from);
        return new Parse.Phrase(
                range, probability, mark.reference(), sentence.range(from).end(), mark.person());
    }

    /** Whether the last of some tokens is a mark that belongs to the sentence, and not to them. */
    private boolean endsOutside(int from, int to) {
        String mark = sentence.token(to);
        String words =
                new Range(sentence.range(from).start(), sentence.range(to).end()).of(sentence.text());
        return ",;:(\"”".contains(mark)
                || (mark.equals(")") && !words.contains("("))
                || (mark.equals(".")
                        ? !ABBREVIATED.matcher(words).matches()
                        : "!?".contains(mark) && to == sentence.tokens() - 1);
    }
}
