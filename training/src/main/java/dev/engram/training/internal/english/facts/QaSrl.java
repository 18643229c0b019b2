package dev.engram.training.internal.english.facts;

import dev.engram.index.internal.facts.Terms;
import dev.engram.machine.internal.encode.prose.Mood;
import dev.engram.machine.internal.encode.prose.Range;
import dev.engram.machine.internal.encode.prose.Role;
import dev.engram.training.internal.english.corpora.Csv;
import dev.engram.training.internal.english.corpora.Tokenized;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Turns QA-SRL's questions about each verb into that verb's subject, relation, arguments and mood. */
final class QaSrl {
    private static final Set<String> GUESSES = Set.of("might", "would", "should", "wouldn't", "shouldn't");
    /** In tokens. */
    private static final int LONGEST_BARE = 4;

    private QaSrl() {}

    static List<Labels> read(Path data) throws IOException {
        List<Labels> all = new ArrayList<>();
        for (String name : List.of("wikinews.dev", "wikinews.test", "wikipedia.dev", "wikipedia.test")) {
            Map<String, Map<Integer, List<Map<String, String>>>> questions = new HashMap<>();
            for (Map<String, String> row : Csv.rows(data.resolve("qasrl-gs/gold/" + name + ".gold.csv"))) {
                questions
                        .computeIfAbsent(Csv.field(row, "qasrl_id"), id -> new TreeMap<>())
                        .computeIfAbsent(Integer.parseInt(Csv.field(row, "verb_idx")), verb -> new ArrayList<>())
                        .add(row);
            }
            for (Map<String, String> row : Csv.rows(data.resolve("qasrl-gs/sentences/" + name + ".full.csv"))) {
                Tokenized sentence = Tokenized.of(Csv.field(row, "tokens"));
                Labels labels = new Labels(sentence.text());
                questions
                        .getOrDefault(Csv.field(row, "qasrl_id"), Map.of())
                        .forEach((verb, asked) -> addVerb(labels, sentence, verb, asked));
                if (!labels.frames.isEmpty()) {
                    addCopulas(labels);
                    settle(labels);
                    Grammar.labelPronouns(labels);
                    all.add(labels);
                }
            }
        }
        return all;
    }

    private static void addVerb(Labels labels, Tokenized sentence, int verb, List<Map<String, String>> asked) {
        Range place = sentence.tokens().get(verb);
        int[] tokens = labels.sentence.touching(place);
        if (tokens.length == 0) {
            return;
        }
        int predicate = tokens[0];
        List<Range> actors = new ArrayList<>();
        List<Range> arguments = new ArrayList<>();
        int guesses = 0;
        int denials = 0;
        for (Map<String, String> question : asked) {
            Range answer = nearest(sentence, Csv.field(question, "answer_range"), place);
            boolean isThing = Set.of("who", "what").contains(Csv.field(question, "wh"));
            if (isThing) {
                labels.setPerson(answer, Csv.field(question, "wh").equals("who"));
            }
            arguments.add(answer);
            if (isThing && answer.end() <= place.start()) {
                // The grammatical subject of the question comes first.
                actors.add(Csv.field(question, "subj").isEmpty() ? 0 : actors.size(), answer);
            }
            guesses += GUESSES.contains(Csv.field(question, "aux")) ? 1 : 0;
            denials += Csv.field(question, "is_negated").equals("True") ? 1 : 0;
        }
        List<Integer> relation = new ArrayList<>();
        boolean negated = false;
        for (int token = predicate - 1;
                Grammar.AUXILIARIES.contains(labels.lower(token))
                        || Grammar.negates(labels, token)
                        || (labels.lower(token).endsWith("ly")
                                && Grammar.AUXILIARIES.contains(labels.lower(token - 1)));
                token--) {
            negated |= Grammar.negates(labels, token);
            if (!Grammar.negates(labels, token)) {
                relation.add(token);
            }
        }
        Range subject = actors.isEmpty() ? null : actors.get(0);
        arguments.remove(subject);
        arguments.sort(Comparator.comparingInt(Range::start));
        Arrays.stream(tokens).forEach(relation::add);
        int next = tokens[tokens.length - 1] + 1;
        for (; Grammar.PREPOSITIONS.contains(labels.lower(next)) && next + 1 < labels.sentence.tokens(); next++) {
            // A preposition right after the verb belongs to the relation.
            relation.add(next);
            Range preposition = labels.sentence.range(next);
            int after = labels.sentence.range(next + 1).start();
            arguments.replaceAll(argument -> argument.start() == preposition.start() && argument.end() > after
                    ? new Range(after, argument.end())
                    : argument);
        }
        Mood mood = 2 * guesses > asked.size()
                ? Mood.SUPPOSES
                : negated || 2 * denials > asked.size() ? Mood.ENDS : Mood.ASSERTS;
        Labels.Frame frame = labels.addFrame(predicate, mood, relation);
        if (subject != null) {
            markIfBare(labels, frame, subject, Role.SUBJECT_START);
        }
        for (Range argument : arguments) {
            Range phrase = withPreposition(labels, argument, relation);
            boolean isObject =
                    phrase.start() > place.start() && Arrays.binarySearch(labels.sentence.touching(phrase), next) >= 0;
            markIfBare(labels, frame, phrase, isObject ? Role.OBJECT_START : Role.QUALIFIER_START);
        }
    }

    /** The data set marks whole phrases. Where the name lies in a long one, it does not say. */
    private static void markIfBare(Labels labels, Labels.Frame frame, Range phrase, Role start) {
        int[] tokens = labels.sentence.touching(phrase);
        int lead = labels.startsWithPreposition(phrase) ? 1 : 0;
        List<String> words = Arrays.stream(tokens)
                .skip(lead)
                .mapToObj(labels::lower)
                .dropWhile(Grammar.ARTICLES::contains)
                .toList();
        boolean isBare = words.size() == 1
                || (words.size() <= LONGEST_BARE
                        && words.stream()
                                .allMatch(word ->
                                        Character.isLetterOrDigit(word.charAt(0)) && !Terms.isFunctionWord(word)));
        if (isBare && (lead == 1) == (start == Role.QUALIFIER_START)) {
            labels.mark(frame, phrase, start);
        } else {
            labels.blur(frame, phrase);
        }
    }

    /** It marks every verb, and no noun or comma that states a relation. */
    private static void settle(Labels labels) {
        for (int token = 0; token < labels.sentence.tokens(); token++) {
            String word = labels.sentence.token(token);
            labels.settled.set(token, Terms.isFunctionWord(labels.lower(token)) || !word.matches("\\p{Ll}+|[,(]"));
        }
    }

    /** Any other argument keeps its own. */
    private static Range withPreposition(Labels labels, Range argument, List<Integer> relation) {
        int[] tokens = labels.sentence.touching(argument);
        if (tokens.length > 0
                && Grammar.PREPOSITIONS.contains(labels.lower(tokens[0] - 1))
                && !relation.contains(tokens[0] - 1)
                && tokens[0] > relation.get(relation.size() - 1)) {
            return new Range(labels.sentence.range(tokens[0] - 1).start(), argument.end());
        }
        return argument;
    }

    /** The data set leaves out "be" and most of "have". Where they help no other verb, they are predicates too. */
    private static void addCopulas(Labels labels) {
        List<Integer> verbs =
                labels.frames.stream().map(Labels.Frame::predicate).toList();
        for (int token = 0; token < labels.sentence.tokens(); token++) {
            int at = token;
            String word = labels.lower(token);
            boolean helps = verbs.stream().anyMatch(verb -> verb >= at && verb <= at + 3)
                    || Grammar.BE.contains(labels.lower(token + 1));
            if ((Grammar.BE.contains(word) || Set.of("has", "have", "had").contains(word)) && !helps) {
                labels.frames.add(new Labels.Frame(
                        token, Grammar.negates(labels, token + 1) ? Mood.ENDS : Mood.ASSERTS, Map.of()));
            }
        }
    }

    /** Of several answers to one question, the one nearest to the verb; or all, if they stand next to each other. */
    private static Range nearest(Tokenized sentence, String ranges, Range verb) {
        List<Range> all = Arrays.stream(ranges.split("~!~", -1))
                .map(range -> range.split(":", -1))
                .map(ends -> sentence.range(Integer.parseInt(ends[0]), Integer.parseInt(ends[1])))
                .sorted(Comparator.comparingInt(Range::start))
                .toList();
        List<Range> joined = new ArrayList<>();
        for (Range range : all) {
            Range last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
            if (last != null
                    && range.start() >= last.end()
                    && sentence.text().substring(last.end(), range.start()).matches(",? ?(and |or )?")) {
                joined.set(joined.size() - 1, new Range(last.start(), range.end()));
            } else {
                joined.add(range);
            }
        }
        return Collections.min(
                joined,
                Comparator.comparingInt(
                        range -> Math.min(Math.abs(range.start() - verb.end()), Math.abs(verb.start() - range.end()))));
    }
}
