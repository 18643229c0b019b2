package dev.engram.machine.internal.clauses;

import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.nn.Pass;
import dev.engram.machine.internal.nn.Weights;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a sentence's {@link Parse} off the network's outputs. */
final class Parsing {
    private static final double LEAST_PREDICATE = 0.35;
    private static final int MOST_PREDICATES = 12;

    private static final int MOST_DETAILS = 12;

    private final Pieces sentence;
    private final List<Mark> marks;

    /** The tokens that go on with a {@link Word}, such as those after the first of INC-1042. */
    private final BitSet inner = new BitSet();

    private Parsing(Pieces sentence, List<Mark> marks) {
        this.sentence = sentence;
        this.marks = marks;
        for (Word word : Word.split(sentence.text()
                .substring(0, sentence.range(sentence.tokens() - 1).end()))) {
            int[] tokens = sentence.touching(new Range(word.start(), word.end()));
            if (tokens.length > 1) {
                inner.set(tokens[1], tokens[tokens.length - 1] + 1);
            }
        }
    }

    /** One parse for each sentence, which does not depend on the others. Each has a token. */
    static List<Parse> parse(Weights weights, List<Pieces> sentences) {
        try (Pass pass = weights.newSteadyPass()) {
            ClauseNetwork network = new ClauseNetwork(pass, sentences);
            List<Mark> marks = Mark.choose(pass, network.marks());
            List<Parsing> parsings = IntStream.range(0, sentences.size())
                    .mapToObj(i -> new Parsing(sentences.get(i), marks.subList(network.start(i), network.start(i + 1))))
                    .toList();
            List<List<Integer>> predicates =
                    parsings.stream().map(Parsing::predicates).toList();
            List<Labelling.Task> tasks = new ArrayList<>();
            for (int i = 0; i < sentences.size(); i++) {
                for (int predicate : predicates.get(i)) {
                    tasks.add(new Labelling.Task(sentences.get(i).tokens(), predicate, parsings.get(i).inner));
                }
            }
            Iterator<Labelling> labellings = tasks.isEmpty()
                    ? Collections.emptyIterator()
                    : Labelling.choose(pass, network.roles(predicates), tasks).iterator();
            List<List<LikelySpan>> spans = LikelySpan.choose(pass, network.details(), sentences);

            List<Parse> parses = new ArrayList<>();
            for (int i = 0; i < sentences.size(); i++) {
                Parsing parsing = parsings.get(i);
                List<Parse.Clause> clauses = new ArrayList<>();
                predicates.get(i).forEach(predicate -> clauses.add(parsing.clause(predicate, labellings.next())));
                parses.add(new Parse(parsing.sentence.text(), clauses, parsing.details(spans.get(i))));
            }
            return parses;
        }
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
        Parse.Phrase subject = null;
        List<Range> relation = new ArrayList<>();
        List<Parse.Phrase> arguments = new ArrayList<>();
        for (int first = 0, end; first < roles.length; first = end) {
            double sum = labelling.scores()[first];
            for (end = first + 1; end < roles.length && roles[end].goesOnWith(roles[first]); end++) {
                sum += labelling.scores()[end];
            }
            Parse.Phrase phrase = phrase(first, end - 1, Math.exp(sum));
            if (phrase == null) {
                continue;
            }
            if (roles[first] == Role.RELATION) {
                relation.add(new Range(
                        sentence.range(first).start(), sentence.range(end - 1).end()));
            } else if (roles[first] == Role.ARGUMENT_START) {
                arguments.add(phrase);
            } else if (roles[first] == Role.SUBJECT_START
                    && (subject == null || phrase.probability() > subject.probability())) {
                subject = phrase;
            }
        }
        // The arguments after the predicate come first: the nearest of them is its object.
        arguments.sort(Comparator.comparing(
                argument -> argument.range().start() < sentence.range(predicate).start()));
        Mark mark = marks.get(predicate);
        return new Parse.Clause(subject, relation, arguments, mark.mood(), mark.predicate());
    }

    private List<Parse.Phrase> details(List<LikelySpan> spans) {
        return spans.stream()
                .filter(span -> !inner.get(span.first()) && !inner.get(span.last() + 1))
                .flatMap(span -> Stream.ofNullable(phrase(span.first(), span.last(), span.probability())))
                .limit(Math.min(MOST_DETAILS, 2 + sentence.tokens() / 2))
                .toList();
    }

    /** Without the punctuation at its ends; null if that is all it has. */
    private Parse.@Nullable Phrase phrase(int first, int last, double probability) {
        int from = first;
        int to = last;
        while (from <= to && ",;:".contains(sentence.token(from))) {
            from++;
        }
        // A full stop stays where it ends an abbreviation such as "U.S.".
        while (from <= to
                && (",;:(".contains(sentence.token(to))
                        || (to == sentence.tokens() - 1
                                && ".!?".contains(sentence.token(to))
                                && !inner.get(Math.max(0, to - 1))))) {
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
}
