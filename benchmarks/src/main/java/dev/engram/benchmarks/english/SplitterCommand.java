package dev.engram.benchmarks.english;

import dev.engram.benchmarks.DataFolder;
import dev.engram.benchmarks.english.everyday.Everyday;
import dev.engram.benchmarks.english.worlds.Generated;
import dev.engram.benchmarks.english.worlds.Questions;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.english.Amount;
import dev.engram.machine.internal.english.Splitter;
import dev.engram.machine.internal.nn.Descent;
import dev.engram.machine.internal.nn.Noise;
import dev.engram.machine.internal.nn.Sense;
import dev.engram.machine.internal.nn.Weights;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "splitter", description = "Teaches the network that splits compound questions about prose.")
final class SplitterCommand implements Callable<Integer> {
    private static final int GENERATED = 9000;
    private static final int REAL = 9000;
    private static final int BATCH = 48;
    private static final double RATE = 0.003;

    /** A name in a real question, with any article before it. */
    private static final Pattern NAME =
            Pattern.compile("(?<= )(?:the )?\\p{Lu}\\p{L}+(?: \\p{Lu}\\p{L}+)*(?= \\p{Ll}|\\?)");

    /** A real question that may count, list or have an inner phrase. Nothing says how to split it, so it is left out. */
    private static final Pattern UNSURE = Pattern.compile(
            "(?i)how many|'s|’s|.\\b(?:that|who|which|where|whose)\\b|\\bthe (?:\\w+ ){1,2}(?:of|for|with|from)\\b"
                    + "|^(?:what|which) (?:\\w+ )?(?!(?:is|was|has|does)\\b)\\w+s\\b|\\b(?:are|were)\\b");

    @Mixin
    DataFolder data = new DataFolder();

    @Mixin
    Workshop workshop = new Workshop();

    @Option(names = "--steps", description = "The gradient steps.")
    int steps = 2500;

    @Override
    public Integer call() throws IOException {
        Random random = new Random(Workshop.SEED);
        List<Qamr.Pair> qamr = Qamr.read(data.folder());
        Questions questions = new Questions(new Everyday(Workshop.SEED, Qamr.phrases(qamr)), random);
        List<SplitterLesson> lessons = new ArrayList<>();
        Stream.generate(questions::nextChain)
                .limit(GENERATED)
                .forEach(generated ->
                        lessons.add(lesson(generated.text(), generated.amount(), generated.aboutSomeone())));
        Deck<Squad.Pair> squad = new Deck<>(Squad.read(data.folder()).pairs(), random);
        Deck<Qamr.Pair> simple = new Deck<>(qamr, random);
        for (int i = 0; i < REAL; i++) {
            String real = i % 2 == 0 ? squad.deal().question() : simple.deal().question();
            Matcher name = NAME.matcher(real);
            if (!UNSURE.matcher(real).find()) {
                Generated phrase = questions.nextPhrase();
                lessons.add(lesson(
                        name.replaceFirst(Matcher.quoteReplacement(phrase.text())), Amount.ONE, phrase.aboutSomeone()));
                if (name.reset().find() && i % 4 < 2) {
                    lessons.add(lesson(real, Amount.ONE, false));
                }
            }
        }
        lessons.removeIf(lesson -> lesson.words().isEmpty() || lesson.words().size() > Splitter.MOST_WORDS);
        Deck<SplitterLesson> deck = new Deck<>(lessons, random);
        Noise noise = new Noise(0, 0.2, new SplittableRandom(Workshop.SEED));
        Map<SplitterLesson, Sense> senses = new HashMap<>();
        Iterator<Sense> each = Sense.ofEach(
                        lessons.stream().map(SplitterLesson::words).toList())
                .iterator();
        lessons.forEach(lesson -> senses.put(lesson, each.next()));
        try (Weights weights = Weights.learnable(Workshop.SEED)) {
            float loss = new Descent(weights).anneal(steps, RATE, pass -> {
                List<SplitterLesson> batch =
                        Stream.generate(deck::deal).limit(BATCH).toList();
                List<Sense> read = batch.stream()
                        .map(lesson -> Objects.requireNonNull(senses.get(lesson)))
                        .toList();
                return SplitterLesson.loss(pass, batch, read, noise).div(pass.number(BATCH));
            });
            System.err.println("Last loss: " + loss);
            Files.write(workshop.file("splitter"), weights.toHalfBytes());
        }
        return 0;
    }

    private static SplitterLesson lesson(String marked, Amount amount, boolean aboutSomeone) {
        String text = marked.replace("»'s", "» 's");
        List<String> words = new ArrayList<>();
        List<Splitter.Place> places = new ArrayList<>();
        for (Word word : Word.split(text)) {
            String before = text.substring(0, word.start());
            boolean inner = before.contains("«") && !before.contains("»");
            words.add(
                    before.endsWith("'") && word.symbol().key().equals("s")
                            ? "'s"
                            : word.symbol().text());
            places.add(Splitter.Place.of(inner, before.endsWith("^")));
        }
        return new SplitterLesson(words, places, amount, aboutSomeone);
    }
}
