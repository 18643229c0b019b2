package dev.engram.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.engram.ingest.Engram;
import dev.engram.machine.Answer;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Reply;
import dev.engram.training.Match;
import dev.engram.training.Scorer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import picocli.CommandLine.Option;

/** Asks questions of several kinds as a user would, and prints the share of each that is right. */
public final class Quiz {
    private final List<Outcome> outcomes = new ArrayList<>();
    private final List<Scorer> scorers;

    @Option(names = "--failures", description = "Prints each question that went wrong.")
    boolean showsFailures;

    private record Outcome(String kind, boolean right, boolean withheld, boolean guessedRight) {}

    /**
     * A quiz with no answers yet.
     *
     * @param scorers an answer is right if one of them says so
     */
    public Quiz(List<Scorer> scorers) {
        this.scorers = scorers;
    }

    /** Asks each question of a JSON Lines file. Its other lines are passed over. */
    public void ask(Engram engram, String space, Path file) throws IOException {
        for (String line : Files.readAllLines(file)) {
            JsonNode node = new ObjectMapper().readTree(line);
            if (node.has("question")) {
                outcomes.add(ask(engram, space, node));
            }
        }
    }

    public void print() {
        print("all", outcomes);
        outcomes.stream()
                .collect(Collectors.groupingBy(Outcome::kind, TreeMap::new, Collectors.toList()))
                .forEach(Quiz::print);
    }

    private Outcome ask(Engram engram, String space, JsonNode posed) {
        String question = posed.path("question").asText();
        List<String> answers =
                posed.path("answers").valueStream().map(JsonNode::asText).toList();
        Reply reply = engram.ask(space, question, AskOptions.DEFAULT);
        Reply guess = reply.answers().isEmpty()
                ? engram.ask(space, question, AskOptions.DEFAULT.withMinConfidence(0))
                : reply;
        if (showsFailures && !isRight(reply, answers)) {
            System.out.println(question + " " + answers + ": " + guess.program() + " gave "
                    + guess.answers().stream()
                            .map(answer -> answer.text() + " " + answer.confidence())
                            .toList());
        }
        return new Outcome(
                posed.path("kind").asText(),
                isRight(reply, answers),
                reply.answers().isEmpty(),
                isRight(guess, answers));
    }

    /** Exactly the answers, in any order. */
    private boolean isRight(Reply reply, List<String> answers) {
        List<String> given = reply.answers().stream().map(Answer::text).toList();
        return scorers.stream()
                .anyMatch(scorer -> scorer.mark(given, answers, Match.SET).right());
    }

    private static void print(String group, List<Outcome> outcomes) {
        ToDoubleFunction<Predicate<Outcome>> percent =
                counted -> 100.0 * outcomes.stream().filter(counted).count() / outcomes.size();
        System.out.printf(
                Locale.ROOT,
                "%-8s %3d questions: %5.1f%% right, %5.1f%% withheld; %5.1f%% right with the best guess for those%n",
                group,
                outcomes.size(),
                percent.applyAsDouble(Outcome::right),
                percent.applyAsDouble(Outcome::withheld),
                percent.applyAsDouble(Outcome::guessedRight));
    }
}
