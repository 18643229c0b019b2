package dev.engram.cli;

import dev.engram.ingest.Engram;
import dev.engram.machine.Model;
import dev.engram.query.Teacher;
import dev.engram.training.SpaceTraining;
import jakarta.inject.Singleton;
import java.util.function.Consumer;

/** Gives the service the learners, which it does not depend on. */
@Singleton
final class ServiceTeacher implements Teacher {
    @Override
    public Taught teach(Engram engram, String space, String pairs, Consumer<String> progress) {
        SpaceTraining training = SpaceTraining.run(engram, space, pairs, progress);
        try (Model model = training.model()) {
            return new Taught(model.bytes(), model.hash(), tally(training.taught()), tally(training.heldOut()));
        }
    }

    private static Tally tally(SpaceTraining.Tally tally) {
        return new Tally(tally.pairs(), tally.before(), tally.after());
    }
}
