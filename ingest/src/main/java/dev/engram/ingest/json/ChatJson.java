package dev.engram.ingest.json;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.index.Document;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Metadata;
import dev.engram.index.Times;
import dev.engram.index.internal.Internal;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The messages of one file that a chat program exported, as documents. */
@Internal
public final class ChatJson {
    /** Slack's other kinds of message only tell who joined, left or renamed something. */
    private static final Set<String> SPOKEN = Set.of("", "bot_message", "thread_broadcast", "me_message", "file_share");

    /** What a model was told by its host, or by a tool, is no part of the conversation. */
    private static final Set<String> UNSPOKEN = Set.of("system", "developer", "tool", "function");

    private static final Pattern SLACK_MARKUP = Pattern.compile("<([@#!]?)([^<>|]+)(?:\\|([^<>]*))?>");
    private static final Pattern SLACK_EMPHASIS = Pattern.compile(
            "(?<![\\w*])([*_])(\\S(?:[^*_\\n]{0,500}\\S)?)\\1(?![\\w*])|(?<!\\S)~[^~\\n]{1,500}\\S~(?!\\w)");

    private final String file;
    private final Map<String, String> people = new HashMap<>();
    private int conversations;
    private int turns;

    /** @param file its id, which those of its messages start with */
    public ChatJson(String file) {
        this.file = file;
    }

    /** Takes an item of Slack's users.json. */
    public void addPerson(JsonNode person) {
        people.put(person.path("id").asText(), first(person, "/real_name", "/profile/real_name", "/name"));
    }

    /** Those of one message, or of a whole conversation. */
    public List<Document> read(JsonNode item) {
        if (item.has("ts")) {
            return ofSlack(item).stream().toList();
        }
        if (item.has("role")) {
            return ofTurn(item, file).stream().toList();
        }
        List<JsonNode> messages = item.has("mapping")
                ? lastBranch(item)
                : item.path(item.has("messages") ? "messages" : "chat_messages")
                        .valueStream()
                        .toList();
        if (messages.isEmpty()
                && Stream.of("mapping", "messages", "chat_messages").noneMatch(item::has)) {
            throw new InvalidInputException(
                    "a message needs a \"role\" and a \"content\", or Slack's \"ts\" and \"text\"");
        }
        String thread = file + "#" + ++conversations;
        return messages.stream()
                .flatMap(message -> (message.has("ts") ? ofSlack(message) : ofTurn(message, thread)).stream())
                .toList();
    }

    /** ChatGPT keeps every edit of a conversation, as a tree. */
    private static List<JsonNode> lastBranch(JsonNode conversation) {
        JsonNode nodes = conversation.path("mapping");
        List<JsonNode> branch = Stream.iterate(
                        nodes.path(conversation.path("current_node").asText()),
                        JsonNode::isObject,
                        node -> nodes.path(node.path("parent").asText()))
                .limit(nodes.size())
                .map(node -> node.path("message"))
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.reverse(branch);
        return branch;
    }

    private Optional<Document> ofTurn(JsonNode message, String thread) {
        turns++;
        String role = first(message, "/role", "/author/role", "/sender");
        String text = message.hasNonNull("content") ? words(message.get("content")) : first(message, "/text");
        if (text.isBlank() || UNSPOKEN.contains(role)) {
            return Optional.empty();
        }
        String speaker = first(message, "/name", "/author/name", "/role", "/author/role", "/sender");
        Long time = time(first(message, "/time", "/timestamp", "/created_at", "/create_time"));
        return Optional.of(
                new Document(file + ":" + turns, null, text, time, null, speaker.isEmpty() ? null : speaker, List.of())
                        .withThread(thread));
    }

    /** A content is a string, or a list of parts of which some are text. */
    private static String words(JsonNode content) {
        if (content.isArray()) {
            return content.valueStream()
                    .map(ChatJson::words)
                    .filter(part -> !part.isBlank())
                    .collect(Collectors.joining("\n\n"));
        }
        return content.isTextual()
                ? content.textValue()
                : content.has("parts")
                        ? words(content.get("parts"))
                        : content.path("type").asText().endsWith("text")
                                ? content.path("text").asText()
                                : "";
    }

    /** An export has a folder for each channel. */
    private Optional<Document> ofSlack(JsonNode message) {
        String text = SLACK_MARKUP
                .matcher(message.path("text").asText())
                .replaceAll(mark -> Matcher.quoteReplacement(shown(mark)));
        if (text.isBlank() || !SPOKEN.contains(message.path("subtype").asText())) {
            return Optional.empty();
        }
        String channel = file.replaceFirst("/[^/]*$", "");
        String user = message.path("user").asText();
        String own = first(message, "/user_profile/real_name", "/username", "/bot_profile/name", "/user");
        String speaker = user.isEmpty() ? own : people.computeIfAbsent(user, unknown -> own);
        String plain = SLACK_EMPHASIS
                .matcher(text)
                .replaceAll("$2")
                .replace("&lt;", "<")
                .replace("&gt;", ">")
                .replace("&amp;", "&");
        String sent = message.path("ts").asText();
        return Optional.of(new Document(
                        file + "#" + sent, null, plain, time(sent), null, speaker.isEmpty() ? null : speaker, List.of())
                .withThread(channel
                        + (message.has("thread_ts")
                                ? "#" + message.path("thread_ts").asText()
                                : ""))
                .withMetadata(Metadata.of(Map.of("channel", channel.replaceFirst(".*/", "")))));
    }

    private String shown(MatchResult mark) {
        String label = requireNonNullElse(mark.group(3), mark.group(2));
        return switch (mark.group(1)) {
            case "@" -> people.getOrDefault(mark.group(2), label);
            case "#" -> "#" + label;
            default -> label;
        };
    }

    private static @Nullable Long time(String written) {
        if (written.matches("\\d{9,10}\\.\\d+")) {
            return new BigDecimal(written).movePointRight(6).longValue();
        }
        return written.isEmpty() ? null : Long.valueOf(Times.micros(Times.parse(written)));
    }

    /** The first of some fields that is not empty, or else the empty string. */
    private static String first(JsonNode json, String... pointers) {
        return Stream.of(pointers)
                .map(pointer -> json.at(pointer).asText(""))
                .filter(text -> !text.isBlank())
                .findFirst()
                .orElse("");
    }
}
