package dev.engram.benchmarks.lifelong;

import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** What a story tells of. It keeps only its present state, and so knows the answers without remembering the story. */
interface World {
    /** A sentence, and whether it needs the one before it to be understood. */
    record Statement(String text, boolean followsOn) {}

    /** A question about the present, and all of its right answers. */
    record Question(String text, List<String> answers) {
        Question(String text, String answer) {
            this(text, List.of(answer));
        }
    }

    Statement next();

    /** Null if what has been told settles none. Asking does not change how the story goes on. */
    @Nullable
    Question question(Random choices);
}
