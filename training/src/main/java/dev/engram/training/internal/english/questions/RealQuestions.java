package dev.engram.training.internal.english.questions;

import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.encode.prose.Range;
import dev.engram.machine.internal.questions.Aim;
import dev.engram.machine.internal.questions.Amount;
import dev.engram.training.internal.descent.Deck;
import dev.engram.training.internal.english.corpora.Break;
import dev.engram.training.internal.english.corpora.Qamr;
import dev.engram.training.internal.english.corpora.Squad;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lessons from questions that people wrote: simple ones from SQuAD and QAMR, and compound ones from Break. */
final class RealQuestions {
    /** A question that may ask yes or no, or about before and after, or compare. Nothing says which, so it is left out. */
    static final Pattern UNSURE_AIM = Pattern.compile(
            "(?i)(?:^|, )(?:is|are|was|were|do|does|did|has|have|had|can|could|will|would|should)\\b"
                    + "|\\b(?:before|after|prior|previous\\w*|former\\w*|used to|succe\\w+|prece\\w+|replaced?|or|both|common)\\b");

    private static final Pattern UNSURE_INNER = Pattern.compile(
            "(?i)['’]s|.\\b(?:that|who|which|where|whose)\\b|\\bthe (?:\\w+ ){1,2}(?:of|for|with|from)\\b");
    private static final Pattern UNSURE_AMOUNT = Pattern.compile(
            "(?i)how many|^(?:name|list)|^(?:what|which) (?:\\w+ )?(?!(?:is|was|has|does)\\b)\\w+s\\b|\\b(?:are|were)\\b");
    /** A name, with any article before it. */
    private static final Pattern NAME =
            Pattern.compile("(?<= )(?:the )?\\p{Lu}\\p{L}+(?: \\p{Lu}\\p{L}+)*(?= \\p{Ll}|\\?)");

    private final Deck<String> simple;
    private final Deck<QuestionLesson> compound;

    RealQuestions(Path data, List<Qamr.Pair> qamr, Random random) throws IOException {
        this.simple = new Deck<>(
                Stream.concat(
                                Squad.read(data).pairs().stream().map(Squad.Pair::question),
                                qamr.stream().map(Qamr.Pair::question).limit(qamr.size() / 4))
                        .filter(question -> question.length() > 2
                                && !UNSURE_AIM.matcher(question).find())
                        .map(QuestionLesson::plain)
                        .toList(),
                random);
        this.compound =
                new Deck<>(Break.read(data).stream().map(RealQuestions::lesson).toList(), random);
    }

    String question() {
        return simple.deal();
    }

    QuestionLesson simple() {
        String question = question();
        QuestionLesson lesson = asked(question);
        return UNSURE_INNER.matcher(question).find()
                        && NAME.matcher(question).results().count() < 2
                ? lesson.unsplit()
                : lesson;
    }

    /** A simple one with a phrase in the place of a name. */
    QuestionLesson around(Compositions.Phrase phrase) {
        String question = question();
        Matcher name = NAME.matcher(question);
        return UNSURE_INNER.matcher(question).find() || !name.find()
                ? around(phrase)
                : asked(name.replaceFirst(
                                Matcher.quoteReplacement(phrase.marked().replaceAll("\\*(?:\\d+[+-]~?)?", ""))))
                        .aboutSomeone(phrase.someone());
    }

    QuestionLesson compound() {
        return compound.deal();
    }

    private static QuestionLesson asked(String marked) {
        if (marked.contains("How many")) {
            return new QuestionLesson(marked.replace("How many", "<How many>"), Aim.WHAT, Amount.COUNT);
        }
        QuestionLesson lesson = new QuestionLesson(marked, Aim.WHAT, Amount.ONE);
        if (UNSURE_AMOUNT.matcher(marked).find()) {
            lesson.amount = null;
            lesson.uses = null;
        }
        return lesson;
    }

    /** Its first step is the inner phrase, if a second builds on it and its words stand together in the question. */
    private static QuestionLesson lesson(Break.Decomposed decomposed) {
        String question = QuestionLesson.plain(decomposed.question());
        boolean isChain = decomposed.operators().matches("select(?: project| filter)+");
        Range inner = decomposed.operators().matches("select(?: project)+")
                ? place(decomposed.steps().get(0), question)
                : null;
        QuestionLesson lesson = asked(
                inner == null
                        ? question
                        : question.substring(0, inner.start()) + "[" + inner.of(question) + "]"
                                + question.substring(inner.end()));
        if (inner == null) {
            lesson.unsplit();
        }
        if (!isChain) {
            lesson.aim = null;
            lesson.uses = null;
        }
        lesson.compound = true;
        return lesson;
    }

    private static @Nullable Range place(String step, String question) {
        Set<String> wanted = Word.keys(Word.split(step)).stream()
                .filter(word -> !Terms.isFunctionWord(word) && !word.equals("'s"))
                .collect(Collectors.toSet());
        List<Word> words = Word.split(question);
        List<String> keys = Word.keys(words);
        if (wanted.size() < 2 || wanted.stream().anyMatch(word -> Collections.frequency(keys, word) != 1)) {
            return null;
        }
        int first = wanted.stream().mapToInt(keys::indexOf).min().orElseThrow();
        int last = wanted.stream().mapToInt(keys::indexOf).max().orElseThrow();
        boolean isWhole = keys.subList(first, last).stream()
                .allMatch(word -> wanted.contains(word) || Terms.isFunctionWord(word) || word.equals("'s"));
        boolean hasArticle = first > 0 && keys.get(first - 1).matches("the|an?|this");
        if (!isWhole
                || !(hasArticle || keys.subList(first, last).contains("'s"))
                || Character.isUpperCase(words.get(first).symbol().text().charAt(0)) == hasArticle) {
            return null;
        }
        int end = words.get(last).end();
        return new Range(
                words.get(hasArticle ? first - 1 : first).start(), question.startsWith("\"", end) ? end + 1 : end);
    }
}
