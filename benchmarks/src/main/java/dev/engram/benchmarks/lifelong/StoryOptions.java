package dev.engram.benchmarks.lifelong;

import dev.engram.index.InvalidInputException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The options that choose life-long stories. */
final class StoryOptions {
    @Option(names = "--tasks", split = ",", description = "Which of bAbI's.")
    List<Integer> tasks = List.of(1, 2, 3, 6, 7, 8, 11, 15, 16);

    @Option(names = "--forms", split = ",", description = "Four people, or 100,000.")
    List<Form> forms = List.of(Form.values());

    @Option(names = "--sentences", description = "Each story's length.")
    long sentences = 10_000_000;

    @Option(names = "--sentences-per-document", description = "The length of each document.")
    int sentencesPerDocument = 100;

    @Option(names = "--questions", description = "How many to ask at each length.")
    int questions = 4000;

    @Option(names = "--seed", description = "The same seed gives the same stories.")
    long seed = 1;

    /** Each wanted story by its name, as a way to begin it. */
    Map<String, Supplier<LifelongStory>> stories() {
        Map<String, Supplier<LifelongStory>> stories = new LinkedHashMap<>();
        for (Task task : tasks.stream().map(Task::numbered).toList()) {
            forms.stream()
                    .filter(task::has)
                    .forEach(form -> stories.put(
                            "Task " + task.number + ", " + form,
                            () -> new LifelongStory(task, form, sentencesPerDocument, seed)));
        }
        if (stories.isEmpty() || sentences < 1 || questions < 1) {
            throw new InvalidInputException(
                    "--sentences and --questions must be at least 1, and tasks 15 and 16 have only the wide form.");
        }
        return stories;
    }

    /** A thousand, each further power of ten, and the whole length. */
    List<Long> lengths() {
        return Stream.concat(
                        Stream.iterate(1000L, length -> length < sentences, length -> 10 * length),
                        Stream.of(sentences))
                .toList();
    }
}
