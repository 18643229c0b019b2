package dev.engram.benchmarks.english;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import dev.engram.benchmarks.DataFolder;
import dev.engram.benchmarks.english.everyday.Everyday;
import dev.engram.benchmarks.english.worlds.Passages;
import dev.engram.machine.internal.english.EnglishSkill;
import dev.engram.machine.internal.nn.Pass;
import dev.engram.machine.internal.nn.Weights;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "checker",
        description = "Teaches a model file to read sentences for yes-or-no questions, starting from its reader.")
final class CheckerCommand implements Callable<Integer> {
    private static final int EVERYDAY_QUESTIONS = 32;
    private static final int WORLD_QUESTIONS = 4;
    private static final int QAMR_QUESTIONS = 4;
    private static final double DOUBT = 0.02;
    private static final Pattern READERS_OWN =
            Pattern.compile("(?:edges|summary|stance)\\..*|.*\\d\\.(?:intermediate|output)\\.dense\\.weight");

    @Mixin
    DataFolder data = new DataFolder();

    @Mixin
    Workshop workshop = new Workshop();

    @Option(names = "--steps", description = "How many batches to learn from.")
    int steps = 1750;

    @Mixin
    Assembled assembled = new Assembled();

    @Override
    public Integer call() throws IOException {
        long seed = Workshop.SEED + workshop.done;
        Random random = new Random(seed);
        List<Qamr.Pair> qamr = Qamr.read(data.folder());
        Everyday text = new Everyday(seed, Qamr.phrases(qamr));
        EverydayChecks everyday = new EverydayChecks(text);
        Passages passages = new Passages(text, random);
        QamrChecks real = new QamrChecks(qamr, random);
        try (Weights weights = Weights.learnable(Workshop.SEED)) {
            weights.restore(assembled.read().bytes(EnglishSkill.READER));
            Function<Pass, NDArray> loss = pass -> {
                List<CheckerLesson> batch = new ArrayList<>();
                Stream.generate(everyday::next).limit(EVERYDAY_QUESTIONS).forEach(batch::add);
                Stream.generate(passages::nextCheck).limit(WORLD_QUESTIONS).forEach(batch::add);
                Stream.generate(real::next).limit(QAMR_QUESTIONS).forEach(batch::add);
                return CheckerLesson.loss(pass, batch, DOUBT).div(pass.number(batch.size()));
            };
            new FineTuning(steps, 4e-4, 3)
                    .run(weights, CheckerCommand::learns, loss, workshop.file("checker"), workshop.done);
        }
        assembled.write(assembled.read().putBytes(EnglishSkill.CHECKER, ownPart(workshop.read("checker"))));
        return 0;
    }

    /** Whether a weight, by its name, is one that the checker learns. The others stay the reader's. */
    private static boolean learns(String name) {
        return !READERS_OWN.matcher(name).matches();
    }

    /** Of all the weights that it was taught with, those that a model file holds. */
    private static byte[] ownPart(byte[] all) {
        try (Weights none = Weights.learnable(0);
                Pass pass = none.newPass()) {
            NDList arrays = NDList.decode(pass.number(0).getManager(), all);
            arrays.removeIf(array -> !learns(array.getName()));
            return arrays.encode(NDList.Encoding.SAFETENSORS);
        }
    }
}
