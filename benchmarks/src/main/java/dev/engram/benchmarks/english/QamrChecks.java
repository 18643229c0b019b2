package dev.engram.benchmarks.english;

import dev.engram.benchmarks.Capital;
import dev.engram.benchmarks.Dice;
import dev.engram.index.internal.facts.Setting;
import dev.engram.machine.internal.english.Bearing;
import dev.engram.machine.internal.english.Query;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Yes-or-no questions on real sentences: a QAMR question with its answer put in, or with another's. */
final class QamrChecks {
    private static final int LONGEST_SENTENCE = 170;
    private static final Pattern NEGATION = Pattern.compile(".*(?:\\bnot\\b|n't|\\bnever\\b|\\bno\\b).*");

    /** How a kind of question is put as yes or no. An @ stands for the answer. */
    private record Rewording(Pattern question, String whether) {
        Rewording(String question, String whether) {
            this(Pattern.compile(question + " ?\\?"), whether);
        }
    }

    private static final List<Rewording> REWORDINGS = List.of(
            new Rewording(
                    "(?:Who|What) (is|was|are|were) (.+ (?:called|named|of|to|for|by|with|in|on|as|from|about))",
                    "$1 $2 @"),
            new Rewording(
                    "(?:Who|What) (is|was|are|were|can|will) ((?:the |an? |\\w+ed\\b|\\w+ing\\b|be ).*)", "$1 @ $2"),
            new Rewording("(?:Who|What) (did|does|do) (.+(?<! do))", "$1 $2 @"),
            new Rewording("(?:Where|When) (did|does|do|is|was|are|were) (.+)", "$1 $2 in @"),
            new Rewording("(?:Who|What) (?:has|had) ((?:an?|the) .+)", "does @ have $1"),
            new Rewording("(?:Who|What) (\\w+ed .+)", "has @ $1"),
            new Rewording("(?:Who|What) (\\w{2,}[^sea])s (.+)", "does @ $1 $2"));

    private final Dice dice;
    private final List<Qamr.Pair> pairs;
    private final Deck<Integer> deck;

    QamrChecks(List<Qamr.Pair> all, Random random) {
        this.dice = new Dice(random);
        this.pairs = all.stream()
                .filter(pair -> pair.sentence().length() <= LONGEST_SENTENCE
                        && !NEGATION.matcher(pair.question()).matches())
                .filter(pair -> whether(pair.question(), "") != null)
                .toList();
        this.deck = new Deck<>(IntStream.range(0, pairs.size()).boxed().toList(), random);
    }

    CheckerLesson next() {
        int at = deck.deal();
        Qamr.Pair pair = pairs.get(at);
        if (dice.chance(0.5)) {
            return lesson(pair, answer(pair), pair.sentence(), Set.of(Bearing.AFFIRMS));
        }
        // The pairs of one article stand together.
        Qamr.Pair near = pairs.get(Math.floorMod(at + dice.random().nextInt(80) - 40, pairs.size()));
        if (dice.chance(0.5)) {
            return pair.sentence().contains(answer(near))
                    ? next()
                    : lesson(pair, answer(near), pair.sentence(), Set.of(Bearing.SILENT, Bearing.REPLACES));
        }
        return near.sentence().equals(pair.sentence())
                ? next()
                : lesson(pair, answer(pair), near.sentence(), Set.of(Bearing.SILENT));
    }

    private static String answer(Qamr.Pair pair) {
        return pair.answer().of(pair.sentence());
    }

    private static CheckerLesson lesson(Qamr.Pair pair, String answer, String sentence, Set<Bearing> bearings) {
        String question = Objects.requireNonNull(whether(pair.question(), answer));
        return new CheckerLesson(new Query(question, null, Setting.NONE, List.of(), sentence), bearings, false);
    }

    private static @Nullable String whether(String question, String answer) {
        for (Rewording rewording : REWORDINGS) {
            Matcher matcher = rewording.question().matcher(question);
            if (matcher.matches()) {
                String text = matcher.replaceFirst(rewording.whether())
                        .replace("@", answer)
                        .replaceFirst(" in (in|on|at) ", " $1 ");
                return Capital.first(text) + "?";
            }
        }
        return null;
    }
}
