package dev.engram.machine.internal.english;

import dev.engram.index.Order;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.Matches;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.nn.WordPieces;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** A question, and what search found for it. It says how much of the question some terms cover. */
public final class Asked {
    /** So many sentences have their facts ranked. */
    public static final int SENTENCES = 6;

    /** MiniLM's vocabulary lists whole words from here on, the commonest first. */
    private static final int COMMONEST_WORD = 1996;

    private static final double RAREST = 8;

    private static final Pattern NAME = Pattern.compile("(?<=\\w )\\p{Lu}\\w+(?: \\p{Lu}\\w+)*");

    private final String text;
    private final Matches matches;
    private final Map<String, Double> weights = new LinkedHashMap<>();
    private final double total;

    /** Keeps the best sentences that are no questions themselves, and do not name a look-alike of one of the question's identifiers. */
    public Asked(String text, Matches found) {
        this(text, found, SENTENCES);
    }

    private Asked(String text, Matches found, int sentences) {
        this.text = text;
        Identifiers identifiers = new Identifiers(text);
        List<Excerpt> kept = identifiers.areKnown(found)
                ? found.excerpts().stream()
                        .filter(excerpt ->
                                identifiers.admit(excerpt) && !excerpt.wording().endsWith("?"))
                        .limit(sentences)
                        .toList()
                : List.of();
        this.matches = new Matches(kept, found.passagesWith(), found.passages());
        double unseen = found.rarity("");
        for (Word word : Word.split(text)) {
            List<String> terms = Terms.of(word.symbol().text());
            for (String term : terms) {
                double weight = generalRarity(word.symbol().text()) * (0.5 + 0.5 * found.rarity(term) / unseen);
                weights.putIfAbsent(term, weight / terms.size());
            }
        }
        this.total = Math.max(
                1e-6, weights.values().stream().mapToDouble(Double::doubleValue).sum());
    }

    public static Asked in(SpaceView space, String question, Order now) {
        return in(space, question, now, SENTENCES);
    }

    static Asked in(SpaceView space, String question, Order now, int sentences) {
        String plain = withoutBrackets(question);
        Matches found = space.find(plain, sentences + 2 * SENTENCES, Order.START, now);
        return new Asked(plain, Predication.first(found, space, plain, now), sentences);
    }

    static String withoutBrackets(String question) {
        return question.replace("[", "").replace("]", "");
    }

    public String text() {
        return text;
    }

    /** The best first. */
    public List<Excerpt> excerpts() {
        return matches.excerpts();
    }

    Set<String> terms() {
        return weights.keySet();
    }

    /** A term's part of the question's weight, which is 1 in all. */
    double share(String term) {
        return weights.getOrDefault(term, 0.0) / total;
    }

    double share(Collection<String> terms) {
        return weights.keySet().stream()
                .filter(terms::contains)
                .mapToDouble(this::share)
                .sum();
    }

    double share(Excerpt excerpt) {
        return share(excerpt.terms());
    }

    /** Whether some words say nothing that the question has not. Only a question that offers a choice is answered so. */
    boolean isEchoedBy(String words) {
        List<String> telling = Word.keys(Word.split(words)).stream()
                .filter(word -> !Terms.isFunctionWord(word))
                .toList();
        return !terms().contains("or")
                && !telling.isEmpty()
                && terms().containsAll(Terms.of(String.join(" ", telling)));
    }

    /** Whether a sentence has a word of each of the question's names, which are its runs of capitalised words. */
    boolean areNamesIn(Excerpt excerpt) {
        return NAME.matcher(text)
                .results()
                .allMatch(name -> Terms.of(name.group()).stream().anyMatch(excerpt.terms()::contains));
    }

    /** Of the terms that no sentence of the space has. */
    double unknownShare() {
        return 1 - share(matches.passagesWith().keySet());
    }

    /** How well an excerpt matches, against the best one and against the most that any could. */
    List<Double> searchFeatures(Excerpt excerpt) {
        double most = 1e-6
                + weights.keySet().stream()
                        .filter(matches.passagesWith()::containsKey)
                        .mapToDouble(matches::rarity)
                        .sum();
        double bestOwn =
                excerpts().stream().mapToDouble(Excerpt::ownScore).max().orElse(excerpt.ownScore());
        double best = excerpts().isEmpty() ? excerpt.score() : excerpts().get(0).score();
        return List.of(
                2 * excerpt.ownScore() / (bestOwn + 1e-6) - 1,
                4 * excerpt.score() / (best + 1e-6) - 3,
                1.6 * excerpt.ownScore() / most,
                1.45 * (excerpt.score() - excerpt.ownScore()) / most,
                2 * share(Terms.of(excerpt.sentence())),
                2 * share(excerpt),
                2 * unknownShare());
    }

    /** How rare a word is in English, from 0 to 8. A space of a few sentences cannot tell that "the" is common. */
    static double generalRarity(String word) {
        List<WordPieces.Piece> pieces = WordPieces.split(word, 64);
        if (pieces.isEmpty() || word.chars().anyMatch(Character::isDigit)) {
            return RAREST;
        }
        int rarest = pieces.stream().mapToInt(WordPieces.Piece::id).max().orElse(0);
        return pieces.stream().allMatch(WordPieces.Piece::first)
                ? Math.log(1.2 + Math.max(0, rarest - COMMONEST_WORD) / 8.0)
                : RAREST;
    }
}
