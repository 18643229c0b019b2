package dev.engram.benchmarks.english;

import dev.engram.benchmarks.DataFolder;
import dev.engram.benchmarks.english.everyday.Everyday;
import dev.engram.benchmarks.english.worlds.Questions;
import dev.engram.machine.internal.english.Aim;
import dev.engram.machine.internal.english.EnglishSkill;
import dev.engram.machine.internal.english.Framer;
import dev.engram.machine.internal.nn.Descent;
import dev.engram.machine.internal.nn.Noise;
import dev.engram.machine.internal.nn.Weights;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "framer",
        description = "Teaches a model file to tell questions of yes or no, before and after from the rest.")
final class FramerCommand implements Callable<Integer> {
    private static final int ROUNDS = 3;
    private static final double RATE = 0.003;

    /** A real question that may ask yes or no, or about before and after. Nothing says which, so it is left out. */
    private static final Pattern UNSURE =
            Pattern.compile("(?i)(?:^|, )(?:is|are|was|were|do|does|did|has|have|had|can|could|will|would|should)\\b"
                    + "|\\b(?:before|after|prior|previous\\w*|former\\w*|used to|succe\\w+|prece\\w+|replaced?)\\b");

    @Mixin
    DataFolder data = new DataFolder();

    @Option(names = "--steps", description = "The gradient steps.")
    int steps = 4000;

    @Mixin
    Assembled assembled = new Assembled();

    @Override
    public Integer call() throws IOException {
        Random random = new Random(Workshop.SEED);
        List<Qamr.Pair> qamr = Qamr.read(data.folder());
        Everyday text = new Everyday(Workshop.SEED, Qamr.phrases(qamr));
        Deck<String> squad = real(Squad.read(data.folder()).pairs().stream().map(Squad.Pair::question), random);
        Deck<String> simple = real(qamr.stream().map(Qamr.Pair::question), random);
        Questions compound = new Questions(text, random);
        EverydayLessons everyday = new EverydayLessons(text);
        LookAlikes lookAlikes = new LookAlikes(text);
        Recollections recollections = new Recollections(text);
        Supplier<Aim> either = () -> text.chance(0.6) ? Aim.BEFORE : Aim.AFTER;
        List<Supplier<FramerLesson>> sources = List.of(
                () -> Recollections.whole(squad.deal(), Aim.WHAT),
                () -> Recollections.whole(squad.deal(), Aim.WHAT),
                () -> Recollections.whole(simple.deal(), Aim.WHAT),
                () -> Recollections.whole(compound.next().text(), Aim.WHAT),
                () -> Recollections.whole(sure(() -> everyday.what().question()), Aim.WHAT),
                () -> Recollections.whole(
                        lookAlikes.what(simple.deal(), everyday.whether().question()), Aim.WHAT),
                () -> Recollections.whole(
                        text.chance(0.5)
                                ? everyday.whether().question()
                                : lookAlikes.whether(everyday.whether().question()),
                        Aim.WHETHER),
                () -> Recollections.whole(everyday.whether().question(), Aim.WHETHER),
                () -> Recollections.whole(everyday.whether().question(), Aim.WHETHER),
                () -> recollections.next(either.get()),
                () -> recollections.next(either.get()),
                () -> recollections.next(either.get()),
                () -> recollections.around(simple.deal(), text.expand("@any"), either.get()));
        Noise noise = new Noise(0, 0.2, new SplittableRandom(Workshop.SEED));
        try (Weights weights = Weights.learnable(Workshop.SEED)) {
            float loss = new Descent(weights).anneal(steps, RATE, pass -> {
                List<FramerLesson> batch = Collections.nCopies(ROUNDS, sources).stream()
                        .flatMap(List::stream)
                        .map(Supplier::get)
                        .filter(lesson ->
                                !lesson.words().isEmpty() && lesson.words().size() <= Framer.MOST_WORDS)
                        .toList();
                return FramerLesson.loss(pass, batch, noise).div(pass.number(batch.size()));
            });
            System.err.println("Last loss: " + loss);
            assembled.write(assembled.read().putBytes(EnglishSkill.FRAMER, weights.toHalfBytes()));
        }
        return 0;
    }

    private static Deck<String> real(Stream<String> questions, Random random) {
        return new Deck<>(
                questions
                        .filter(question -> question.length() > 2
                                && !UNSURE.matcher(question).find())
                        .toList(),
                random);
    }

    private static String sure(Supplier<String> questions) {
        return Stream.generate(questions)
                .filter(question -> !UNSURE.matcher(question).find())
                .findFirst()
                .orElseThrow();
    }
}
