package dev.engram.training.internal.tables;

import static java.util.Objects.requireNonNull;

import ai.djl.ndarray.NDArray;
import dev.engram.index.EngramException;
import dev.engram.machine.internal.layers.Batches;
import dev.engram.machine.internal.layers.Noise;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.plan.tables.Menu;
import dev.engram.machine.internal.plan.tables.Plan;
import dev.engram.machine.internal.plan.tables.Policy;
import dev.engram.training.internal.descent.Descent;
import dev.engram.training.internal.descent.Mapo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Teaches one policy by MAPO. Each epoch starts its optimiser and its random numbers afresh, so going on from a
 * checkpoint gives the very weights that an unbroken run does.
 */
final class PolicyTeaching {
    private static final int BATCH = 32;
    private static final int WARM_UP = 10;

    /** So many batches are dealt at a time, by the size of their menus. */
    private static final int SORTED = 16;

    private static final String STATE = "state.json";
    private static final String WEIGHTS = "weights.safetensors";

    /** @param rate at the start; it falls in a line to zero */
    record Schedule(int epochs, double rate, long seed) {}

    /** @param run tells one training from another */
    private record State(String run, int epochs, List<List<Buffer.Saved>> buffers) {}

    private final Weights weights;
    private final Vocabulary vocabulary;
    private final List<Buffer> buffers;
    private final Schedule schedule;

    PolicyTeaching(Weights weights, Vocabulary vocabulary, List<TableLesson> lessons, Schedule schedule) {
        this.weights = weights;
        this.vocabulary = vocabulary;
        this.buffers =
                lessons.stream().filter(TableLesson::isUsable).map(Buffer::new).toList();
        this.schedule = schedule;
    }

    /** @param checkpoint a file that is written after each epoch, and gone on from if it is of the same run */
    void teach(@Nullable Path checkpoint, String run, Consumer<String> progress) {
        try {
            int epoch = checkpoint != null && Files.exists(checkpoint) ? resume(checkpoint, run) : 0;
            if (epoch > 0) {
                progress.accept("going on after epoch " + epoch);
            }
            while (epoch < schedule.epochs) {
                double mass = epoch(epoch++);
                if (checkpoint != null) {
                    save(checkpoint, run, epoch);
                }
                progress.accept(String.format(
                        Locale.ROOT,
                        "epoch %d of %d, rewarded programs have a probability of %.2f",
                        epoch,
                        schedule.epochs,
                        mass));
            }
        } catch (IOException e) {
            throw new EngramException("Cannot use the checkpoint " + checkpoint + ": " + e.getMessage(), e);
        }
    }

    /** Returns the buffers' mean probability. */
    private double epoch(int epoch) {
        Random random = new Random(new SplittableRandom(schedule.seed + 1000L * epoch).nextLong());
        Noise noise = new Noise(0.1, 0.2, new SplittableRandom(random.nextLong()));

        DoubleSummaryStatistics masses = new DoubleSummaryStatistics();
        List<List<Buffer>> batches = batches(random);
        int steps = batches.size();
        new Descent(weights, 5, name -> 1)
                .run(
                        0,
                        steps,
                        step -> schedule.rate
                                * (1 - (epoch + (double) step / steps) / schedule.epochs)
                                * Math.min(1, (step + 1.0) / Math.min(WARM_UP, steps)),
                        step -> pass ->
                                loss(pass, batches.get(step), epoch < 2 || epoch % 3 == 0, noise, random, masses));
        return masses.getAverage();
    }

    private NDArray loss(
            Pass pass, List<Buffer> batch, boolean all, Noise noise, Random random, DoubleConsumer masses) {
        List<Menu> menus = batch.stream().map(buffer -> buffer.lesson.menu()).toList();
        Policy policy = new Policy(pass, vocabulary, menus, noise);
        List<Plan> samples = Rollouts.sample(policy, menus, random);
        Mapo<Plan> mapo = new Mapo<>();
        for (int i = 0; i < batch.size(); i++) {
            Plan sample = samples.get(i);
            List<Plan> known = batch.get(i).programs(all);
            boolean isNew = known.stream().noneMatch(plan -> plan.path == sample.path);
            mapo.add(known, isNew && batch.get(i).lesson.target().isMetBy(sample) ? sample : null);
        }
        NDArray logProbabilities = Rollouts.logProbabilities(pass, policy, mapo.programs());
        float[] logs = logProbabilities.toFloatArray();
        int at = 0;
        for (int i = 0; i < batch.size(); i++) {
            List<Plan> own = mapo.programs().get(i);
            double mass = Mapo.mass(logs, at, at + own.size());
            masses.accept(mass);
            for (Plan plan : own) {
                batch.get(i).put(plan, (float) (Math.exp(logs[at++]) / mass));
            }
        }
        return mapo.objective(pass, logProbabilities).neg();
    }

    private List<List<Buffer>> batches(Random random) {
        List<Buffer> shuffled = new ArrayList<>(buffers);
        Collections.shuffle(shuffled, random);
        List<List<Buffer>> batches = new ArrayList<>();
        for (List<Buffer> lot : Batches.of(shuffled, SORTED * BATCH)) {
            lot.sort(
                    Comparator.comparingInt(buffer -> buffer.lesson.menu().moves.size()));
            batches.addAll(Batches.of(lot, BATCH));
        }
        Collections.shuffle(batches, random);
        return batches;
    }

    private void save(Path checkpoint, String run, int epochs) throws IOException {
        Files.createDirectories(requireNonNull(checkpoint.toAbsolutePath().getParent()));
        Path draft = checkpoint.resolveSibling(checkpoint.getFileName() + ".draft");
        State state = new State(
                run + schedule, epochs, buffers.stream().map(Buffer::save).toList());
        Files.write(
                draft,
                ModelFile.create()
                        .put(STATE, state)
                        .putBytes(WEIGHTS, weights.toBytes())
                        .toBytes());
        Files.move(draft, checkpoint, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Returns how many epochs are done. */
    private int resume(Path checkpoint, String run) throws IOException {
        ModelFile file = ModelFile.read(Files.readAllBytes(checkpoint), checkpoint.toString());
        State state = file.get(STATE, State.class);
        if (!state.run.equals(run + schedule)) {
            return 0;
        }
        weights.restore(file.bytes(WEIGHTS));
        for (int i = 0; i < buffers.size(); i++) {
            buffers.get(i).restore(state.buffers.get(i));
        }
        return state.epochs;
    }
}
