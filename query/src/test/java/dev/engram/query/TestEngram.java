package dev.engram.query;

import dev.engram.ingest.Engram;
import dev.engram.ingest.io.TemporaryFolder;
import dev.engram.machine.Model;
import dev.engram.query.access.Access;
import io.quarkus.test.Mock;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.List;

/** Gives the service under test a real store in a temporary folder, with the shipped model. */
@Singleton
class TestEngram {
    private final TemporaryFolder folder = new TemporaryFolder();

    @Produces
    @Mock
    @Singleton
    Engram open() {
        return Engram.openOrCreate(folder.path(), Model.load("stories"));
    }

    void close(@Disposes Engram engram) {
        engram.close();
        folder.close();
    }

    @Produces
    @Mock
    @Singleton
    Vitals vitals(Engram engram) {
        return Vitals.of(engram);
    }

    @Produces
    @Mock
    @Singleton
    Access access() {
        return Access.open(List.of());
    }

    @Produces
    @Singleton
    Teacher teacher() {
        return (engram, space, pairs, progress) -> {
            throw new UnsupportedOperationException("This module has no learner.");
        };
    }
}
