package dev.engram.training.internal.english.verifier;

import ai.djl.ndarray.NDArray;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.networks.VerifierNetwork;
import dev.engram.training.internal.descent.Deck;
import dev.engram.training.internal.english.corpora.Qamr;
import dev.engram.training.internal.english.corpora.Squad;
import dev.engram.training.internal.english.everyday.Everyday;
import dev.engram.training.internal.english.worlds.Passages;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The batches on which the verifier's adapter learns. */
public final class VerifierTraining {
    /** A step has so many runs of so many lessons. Those of a run are of about one length. */
    private static final int RUNS = 3;

    private static final int RUN = 8;
    private static final int SORTED_TOGETHER = 30 * RUN;

    private final Random random;
    private final Deck<Supplier<Lesson>> sources;
    private final Deque<List<Lesson>> runs = new ArrayDeque<>();

    /**
     * Reads the lessons.
     *
     * @param data the folder of the public data sets
     */
    public VerifierTraining(Path data, long seed) throws IOException {
        this.random = new Random(seed);
        this.sources = new Deck<>(sources(data, random), random);
    }

    /** The mean over the next batch. */
    public NDArray loss(Pass pass, AdaptedNetwork network) {
        if (runs.isEmpty()) {
            runs.addAll(runs(sources, random));
        }
        NDArray sum = pass.number(0);
        for (int run = 0; run < RUNS; run++) {
            sum = sum.add(network.loss(pass, runs.remove()));
        }
        return sum.div(pass.number(RUNS * RUN));
    }

    /** Each as often as its share of the lessons. */
    private static List<Supplier<Lesson>> sources(Path data, Random random) throws IOException {
        List<Qamr.Pair> qamr = Qamr.read(data);
        Everyday text = new Everyday(random.nextLong(), Qamr.phrases(qamr));
        EverydayLessons everyday = new EverydayLessons(text);
        Passages worlds = new Passages(text, random);
        Deck<Lesson> written = new Deck<>(WrittenLessons.read(), random);
        ProseLessons simple = new ProseLessons(
                qamr.stream()
                        .map(pair -> new ProseLessons.Pair(
                                List.of(),
                                pair.sentence(),
                                pair.question(),
                                pair.answer().of(pair.sentence())))
                        .toList(),
                random);
        ProseLessons articles = new ProseLessons(
                Squad.read(data).pairs().stream()
                        .map(pair -> new ProseLessons.Pair(
                                List.of(pair.title().replace('_', ' ')),
                                pair.sentence(),
                                pair.question(),
                                pair.answerText()))
                        .toList(),
                random);
        List<Supplier<Lesson>> sources = new ArrayList<>();
        sources.addAll(Collections.nCopies(12, written::deal));
        sources.addAll(Collections.nCopies(4, everyday::what));
        sources.addAll(Collections.nCopies(2, everyday::whether));
        sources.addAll(List.of(
                () -> misread(written, random),
                worlds::lesson,
                worlds::lesson,
                simple::next,
                articles::next,
                articles::next));
        return sources;
    }

    /** A right question with some other words of its text for an answer, as the reader gives when it has none. */
    private static Lesson misread(Deck<Lesson> written, Random random) {
        while (true) {
            Lesson lesson = written.any();
            List<Word> words = Word.split(lesson.text());
            int first = random.nextInt(words.size());
            Word last = words.get(Math.min(words.size() - 1, first + random.nextInt(3)));
            String other = lesson.text().substring(words.get(first).start(), last.end());
            if (lesson.answer() != null
                    && lesson.bearings().contains(Bearing.AFFIRMS)
                    && !Terms.isFunctionWord(last.symbol().key())
                    && other.matches("[\\p{L}\\d ]+")
                    && ProseLessons.isApart(other, lesson.question() + " " + lesson.answer())) {
                return new Lesson(lesson.text(), lesson.question(), other, ProseLessons.NOT_SO);
            }
        }
    }

    private static List<List<Lesson>> runs(Deck<Supplier<Lesson>> sources, Random random) {
        List<Lesson> lessons = Stream.generate(() -> sources.deal().get())
                .limit(SORTED_TOGETHER)
                .map(lesson -> Map.entry(VerifierNetwork.pieces(lesson.text(), lesson.statement()).length, lesson))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
        List<List<Lesson>> runs = new ArrayList<>();
        for (int start = 0; start < lessons.size(); start += RUN) {
            runs.add(lessons.subList(start, start + RUN));
        }
        Collections.shuffle(runs, random);
        return runs;
    }
}
