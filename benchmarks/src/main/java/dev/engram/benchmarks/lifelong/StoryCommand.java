package dev.engram.benchmarks.lifelong;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.engram.ingest.json.DocumentJson;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "story",
        description =
                "Prints the first of these life-long stories with its questions between, as JSON Lines for engram eval.")
public final class StoryCommand implements Runnable {
    @Mixin
    StoryOptions options = new StoryOptions();

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Override
    public void run() {
        PrintWriter out = spec.commandLine().getOut();
        LifelongStory story = options.stories().values().iterator().next().get();
        for (long length : options.lengths()) {
            story.until(length).forEach(document -> out.println(DocumentJson.write(document)));
            for (LifelongStory.Asked asked : story.questions(options.questions, options.seed + length)) {
                ObjectNode line = JsonNodeFactory.instance.objectNode().put("question", asked.text());
                asked.answers().forEach(line.putArray("answers")::add);
                out.println(
                        asked.asOf() == null
                                ? line
                                : line.put("as_of", asked.asOf().toString()));
            }
        }
    }
}
