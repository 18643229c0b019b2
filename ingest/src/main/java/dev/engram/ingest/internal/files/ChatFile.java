package dev.engram.ingest.internal.files;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.index.Document;
import dev.engram.index.InvalidInputException;
import dev.engram.ingest.Format;
import dev.engram.ingest.internal.Part;
import dev.engram.ingest.json.ChatJson;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.ingest.json.JsonFields;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a chat's export, which has a document for each message. */
final class ChatFile {
    private static final Pattern OF_SLACK = Pattern.compile("\"ts\"\\s*:\\s*\"\\d{10}\\.\\d{6}\"");
    private static final Pattern OF_TURNS = Pattern.compile(
            "\"role\"\\s*:\\s*\"(?:user|assistant|system|human|model|developer)\"|\"chat_messages\"\\s*:");

    private ChatFile() {}

    /** Whether JSON that starts so is a chat. A first line that is a document stays one, whatever else it has. */
    static boolean begins(String start) {
        try {
            JsonNode first =
                    JsonFields.parse(start.lines().findFirst().orElse("")).object();
            if (DocumentJson.isDocument(first)) {
                return false;
            }
        } catch (InvalidInputException listOrLongLine) {
            // Its fields tell.
        }
        return OF_SLACK.matcher(start).find() || (OF_TURNS.matcher(start).find() && start.contains("\"content\""));
    }

    /** @param people Slack's users.json, if there may be one */
    static void read(Input input, @Nullable Path people, PartSink sink, Consumer<String> problems) throws IOException {
        ChatJson chat = new ChatJson(input.id());
        if (people != null
                && Files.isRegularFile(people)
                && OF_SLACK.matcher(FileInput.start(input.bytes())).find()) {
            try (Reader json = FileInput.bytes(people).text()) {
                JsonFields.forEachItem(json, (person, line) -> chat.addPerson(person));
            }
        }
        try (Reader json = input.bytes().text()) {
            JsonFields.forEachItem(json, (item, line) -> {
                try {
                    chat.read(item).forEach(message -> offer(message, input.file(), sink));
                } catch (InvalidInputException e) {
                    problems.accept(input.shown() + ":" + line + ": " + e.getMessage());
                }
            });
        }
    }

    private static void offer(Document message, String file, PartSink sink) {
        String fingerprint = new Fingerprint(file, Format.CHAT)
                .add(message.time() + " " + message.speaker() + " " + message.thread() + " " + message.text())
                .finish();
        if (sink.wants(message.id(), fingerprint)) {
            Part.of(message.withFingerprint(fingerprint)).forEach(sink::accept);
        }
    }
}
