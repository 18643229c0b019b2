package dev.engram.training.internal.english.verifier;

import dev.engram.index.internal.facts.Terms;
import dev.engram.machine.internal.read.Premise;
import dev.engram.training.internal.descent.Deck;
import dev.engram.training.internal.descent.Dice;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lessons on real sentences: a question with its own sentence and answer, or with one of the three changed. */
final class ProseLessons {
    static final Set<Bearing> NOT_SO = EnumSet.complementOf(EnumSet.of(Bearing.AFFIRMS));
    private static final Set<Bearing> BESIDE = Set.of(Bearing.SILENT, Bearing.ADDS);
    private static final Pattern NAME = Pattern.compile("(?<=\\w )(?:\\p{Lu}\\p{L}+(?: \\p{Lu}\\p{L}+)*|\\d+)\\b");

    /** So many pairs on each side are of about the same matter. */
    private static final int NEAR = 25;

    private static final int LONGEST = 260;

    /** A real question, and the sentence that answers it. */
    public record Pair(List<String> path, String sentence, String question, String answer) {}

    private final Dice dice;
    private final List<Pair> pairs;
    private final Deck<Integer> deck;

    /** @param all those of one article stand together */
    ProseLessons(List<Pair> all, Random random) {
        this.dice = new Dice(random);
        this.pairs =
                all.stream().filter(pair -> pair.sentence().length() <= LONGEST).toList();
        this.deck = new Deck<>(IntStream.range(0, pairs.size()).boxed().toList(), random);
    }

    Lesson next() {
        int at = deck.deal();
        Pair pair = pairs.get(at);
        List<Pair> near = pairs.subList(Math.max(0, at - NEAR), Math.min(pairs.size(), at + NEAR));
        Optional<Lesson> lesson = dice.chance(0.42)
                ? Optional.of(lesson(pair, pair.question(), pair.answer(), Set.of(Bearing.AFFIRMS)))
                : dice.chance(0.3)
                        ? otherName(pair, near)
                        : dice.chance(0.4) ? otherAnswer(pair, near) : otherSentence(pair, near);
        return lesson.orElseGet(this::next);
    }

    /** A name or number that the question shares with its sentence gives way to one from nearby. */
    private Optional<Lesson> otherName(Pair pair, List<Pair> near) {
        return names(pair.question())
                .filter(pair.sentence()::contains)
                .findFirst()
                .flatMap(name -> names(dice.pick(near).sentence())
                        .filter(other -> isNumber(other) == isNumber(name)
                                && isApart(other, pair.question() + " " + pair.answer() + " " + pair.path()))
                        .findFirst()
                        .map(other -> lesson(pair, pair.question().replace(name, other), pair.answer(), NOT_SO)));
    }

    /** Words of the same sentence that answer another question. */
    private Optional<Lesson> otherAnswer(Pair pair, List<Pair> near) {
        return likest(
                        pair,
                        near.stream()
                                .filter(other -> other.sentence().equals(pair.sentence())
                                        && isApart(other.answer(), pair.question())))
                .map(other -> lesson(pair, pair.question(), other.answer(), NOT_SO));
    }

    /** An article goes on about its subject, which neither answers the question nor changes its answer. */
    private Optional<Lesson> otherSentence(Pair pair, List<Pair> near) {
        return likest(pair, near.stream().filter(other -> !other.sentence().contains(pair.answer())))
                .map(other ->
                        lesson(other, pair.question(), dice.chance(0.5) ? other.answer() : pair.answer(), BESIDE));
    }

    /** Of those with another answer, the one whose question is most like this one. */
    private static Optional<Pair> likest(Pair pair, Stream<Pair> others) {
        List<String> asked = Terms.of(pair.question());
        return others.filter(other -> isApart(other.answer(), pair.answer()))
                .max(Comparator.comparingLong(other -> Terms.of(other.question()).stream()
                        .filter(asked::contains)
                        .count()));
    }

    private static Lesson lesson(Pair told, String question, String answer, Set<Bearing> bearings) {
        return new Lesson(Premise.of(told.path(), "", null, told.sentence()), question, answer, bearings);
    }

    private static Stream<String> names(String text) {
        return NAME.matcher(text).results().map(MatchResult::group);
    }

    private static boolean isNumber(String name) {
        return Character.isDigit(name.charAt(0));
    }

    /** Whether they share no word but function words. */
    static boolean isApart(String one, String other) {
        List<String> terms = Terms.of(other);
        return Terms.of(one).stream().noneMatch(term -> !Terms.isFunctionWord(term) && terms.contains(term));
    }
}
