package dev.engram.machine.internal.english;

import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.facts.Terms;
import dev.engram.machine.internal.clauses.Details;
import dev.engram.machine.internal.clauses.Pieces;
import dev.engram.machine.internal.clauses.Range;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A question and the symbols of the facts that were found for it, as numbers for the ranker. There is a row for each
 * token: first the question's, and then each sentence's. A sentence starts with the names behind its pronouns.
 */
public final class Lineup {
    static final int TOKEN_FEATURES = Tokens.SHAPES + 8;
    static final int CANDIDATE_FEATURES = 37;

    final List<List<Integer>> pieces = new ArrayList<>();
    final List<float[]> tokenFeatures = new ArrayList<>();

    /** For each row, the question's row that has the same term, or -1. */
    final List<Integer> aligned = new ArrayList<>();

    /** The first row of the question, and of each sentence. */
    final List<Integer> starts = new ArrayList<>();

    /** For each candidate: the rows before it, of its first and last token, and after it. -1 is past an edge. */
    final List<int[]> edges = new ArrayList<>();

    final List<float[]> candidateFeatures = new ArrayList<>();

    private final List<Candidate> candidates = new ArrayList<>();

    public Lineup(Asked asked) {
        Tokens question = new Tokens(asked.text());
        Set<String> found = new HashSet<>();
        asked.excerpts().stream().limit(1).forEach(excerpt -> found.addAll(excerpt.terms()));
        starts.add(0);
        for (int token = 0; token < question.size(); token++) {
            addRow(asked, question, token, found, -1)[Tokens.SHAPES + 3] = token == 0 ? 1 : 0;
        }
        for (Excerpt excerpt : asked.excerpts()) {
            addSentence(asked, question, excerpt);
        }
    }

    public List<Candidate> candidates() {
        return candidates;
    }

    private void addSentence(Asked asked, Tokens question, Excerpt excerpt) {
        String names = excerpt.referents().stream()
                .limit(3)
                .map(name -> name.text() + " : ")
                .collect(Collectors.joining());
        Tokens sentence = new Tokens(names + excerpt.wording());
        int start = pieces.size();
        int nameTokens = new Tokens(names).size();
        starts.add(start);
        Set<String> relations = new HashSet<>();
        Details.clauses(excerpt)
                .forEach(fact ->
                        relations.addAll(Terms.of(fact.tuple().relation().text())));
        for (int token = 0; token < sentence.size(); token++) {
            String term = sentence.terms.get(token);
            float[] row =
                    addRow(asked, sentence, token, asked.terms(), term.isEmpty() ? -1 : question.terms.indexOf(term));
            row[Tokens.SHAPES + 4] = token < nameTokens ? 1 : 0;
            row[Tokens.SHAPES + 5] = relations.contains(term) ? 1 : 0;
            row[Tokens.SHAPES + 6] = token > 0 && follows(question, sentence.terms.get(token - 1), term) ? 1 : 0;
            row[Tokens.SHAPES + 7] = 1;
        }
        List<Double> ofSentence = new ArrayList<>(asked.searchFeatures(excerpt));
        ofSentence.add(Math.log(1.0 + sentence.size()) - 3);
        ofSentence.add(flag(excerpt.isGiven()));
        ofSentence.add(flag(excerpt.equals(asked.excerpts().get(0))));
        ofSentence.add(tokenFeatures.subList(start, pieces.size()).stream()
                        .mapToDouble(row -> row[Tokens.SHAPES + 6])
                        .sum()
                / (1 + question.size() / 2.0));
        ofSentence.addAll(history(asked, excerpt));
        for (Candidate candidate : Candidate.allOf(excerpt)) {
            Range place = sentence.find(candidate.symbol());
            if (place != null) {
                candidates.add(candidate);
                edges.add(new int[] {
                    place.start() == 0 ? -1 : start + place.start() - 1,
                    start + place.start(),
                    start + place.end() - 1,
                    place.end() == sentence.size() ? -1 : start + place.end()
                });
                candidateFeatures.add(
                        floats(Stream.of(ofSentence, windows(asked, sentence, place), ofFacts(asked, candidate))));
            }
        }
    }

    private float[] addRow(Asked asked, Tokens text, int token, Set<String> otherSide, int questionRow) {
        float[] row = new float[TOKEN_FEATURES];
        text.writeShape(token, row);
        row[Tokens.SHAPES] = otherSide.contains(text.wordTerms.get(token)) ? 1 : 0;
        row[Tokens.SHAPES + 1] = otherSide.contains(text.terms.get(token)) ? 1 : 0;
        row[Tokens.SHAPES + 2] = (float) (5 * asked.share(text.terms.get(token)));
        pieces.add(text.pieces().get(token));
        tokenFeatures.add(row);
        aligned.add(questionRow);
        return row;
    }

    /** What the other found sentences that name the same subject are: older or newer, and beginnings or endings. */
    private static List<Double> history(Asked asked, Excerpt excerpt) {
        Subject subject = new Subject(asked, Symbol.of(excerpt.sentence()), excerpt);
        List<Excerpt> older = new ArrayList<>();
        List<Excerpt> newer = new ArrayList<>();
        for (Excerpt other : asked.excerpts()) {
            if (!other.equals(excerpt) && subject.isNamedBy(other.terms())) {
                (Excerpt.OLDEST_FIRST.compare(other, excerpt) < 0 ? older : newer).add(other);
            }
        }
        return List.of(
                flag(!older.isEmpty()),
                flag(newer.stream()
                        .anyMatch(other -> other.facts().stream()
                                .anyMatch(fact -> !fact.fact().ends()))),
                flag(newer.stream()
                        .anyMatch(other -> other.facts().stream()
                                .anyMatch(fact -> fact.fact().ends()))));
    }

    /** How much of the question stands inside a symbol, and within some tokens on each side. */
    private static List<Double> windows(Asked asked, Tokens sentence, Range place) {
        List<String> inside = sentence.terms.subList(place.start(), place.end());
        List<Double> features = new ArrayList<>();
        features.add(3 * asked.share(inside));
        features.add((double) inside.stream().filter(asked.terms()::contains).count() / inside.size());
        features.add(Math.log(inside.size()));
        features.add(flag(inside.size() == 1));
        for (int reach : new int[] {1, 3, 6, 12, Pieces.MOST}) {
            features.add(3 * asked.share(sentence.terms.subList(Math.max(0, place.start() - reach), place.start())));
            features.add(3
                    * asked.share(sentence.terms.subList(place.end(), Math.min(sentence.size(), place.end() + reach))));
        }
        return features;
    }

    /** How sure its facts are, and how much of the question the rest of a clause that holds it has. */
    private static List<Double> ofFacts(Asked asked, Candidate candidate) {
        double detail = 0;
        double subject = 0;
        double object = 0;
        for (StoredFact fact : candidate.facts()) {
            double confidence = fact.fact().confidence();
            if (Details.isDetail(fact.tuple())) {
                detail = confidence;
            } else if (fact.tuple().object().equals(candidate.symbol())) {
                object = Math.max(object, confidence);
            } else {
                subject = Math.max(subject, confidence);
            }
        }
        double[] shares = new double[4];
        for (StoredFact fact : Details.clauses(candidate.excerpt())) {
            Tuple tuple = fact.tuple();
            boolean isObject = tuple.object().key().contains(candidate.symbol().key());
            if (isObject || tuple.subject().key().contains(candidate.symbol().key())) {
                int side = isObject ? 0 : 2;
                shares[side] = Math.max(
                        shares[side], asked.share(Terms.of((isObject ? tuple.subject() : tuple.object()).text())));
                shares[side + 1] = Math.max(
                        shares[side + 1], asked.share(Terms.of(tuple.relation().text())));
            }
        }
        return List.of(
                flag(detail > 0),
                Math.log(detail + 0.005) / 2 + 2,
                detail,
                subject,
                object,
                3 * shares[0],
                5 * shares[1],
                3 * shares[2],
                5 * shares[3]);
    }

    private static boolean follows(Tokens question, String before, String term) {
        return !before.isEmpty()
                && !term.isEmpty()
                && Collections.indexOfSubList(question.terms, List.of(before, term)) >= 0;
    }

    static double flag(boolean value) {
        return value ? 1 : 0;
    }

    static float[] floats(Stream<List<Double>> groups) {
        List<Double> values = groups.flatMap(List::stream).toList();
        float[] floats = new float[values.size()];
        for (int i = 0; i < floats.length; i++) {
            floats[i] = values.get(i).floatValue();
        }
        return floats;
    }
}
