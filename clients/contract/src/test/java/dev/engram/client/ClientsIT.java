package dev.engram.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.client.langchain4j.EngramContentRetriever;
import dev.engram.client.springai.EngramAdvisor;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.UserMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.Generation;

/** Each client runs the same cases, from a package that is installed outside the checkout. Without Node or Python it says what it skips. */
@Timeout(1500)
class ClientsIT {
    private static final Path CASES = Path.of("cases.json").toAbsolutePath();
    private static final Path CLIENTS = CASES.getParent().getParent();

    @TempDir
    static Path folder;

    private static Replicas replicas;

    @BeforeAll
    static void start() throws Exception {
        replicas = new Replicas(folder);
    }

    @AfterAll
    static void stop() {
        replicas.close();
    }

    @AfterEach
    void allWasAsDescribed() {
        assertThat(replicas.faults).isEmpty();
    }

    @TestFactory
    Stream<DynamicTest> java() throws IOException {
        JavaCases cases = new JavaCases(new EngramClient(replicas.url()));
        return Connection.JSON
                .readTree(Files.readString(CASES).replace("$", "java"))
                .propertyStream()
                .map(one -> DynamicTest.dynamicTest(one.getKey(), () -> cases.run(one.getValue())));
    }

    @Test
    void python() throws Exception {
        need("python3");
        Path source = CLIENTS.resolve("python");
        Path bin = folder.resolve("venv/bin");
        run(folder, "python3 -m venv venv");
        run(
                folder,
                "mkdir -p clone/clients && cp -R \"$0\" clone/clients && cd clone && git init -q && git add . && git -c user.name=a -c user.email=a@example.com -c commit.gpgsign=false commit -qm all",
                source);
        run(
                folder,
                "\"$0/pip\" wheel -q --no-deps -w wheels \"git+file://$PWD/clone#subdirectory=clients/python\"",
                bin);
        run(folder, "\"$0/pip\" install -q --no-compile -r \"$1/checks.txt\" wheels/*.whl", bin, source);
        run(
                source,
                "\"$0/ruff\" check --no-cache && \"$0/ruff\" format --no-cache --check && \"$0/mypy\" --cache-dir \"$1\"",
                bin,
                Path.of("target/mypy").toAbsolutePath());
        Path command = Files.writeString(
                folder.resolve("engram"),
                "#!/bin/sh\nexec '%s' -XX:TieredStopAtLevel=1 -jar '%s' \"$@\"\n"
                        .formatted(Replicas.JAVA, Replicas.JAR));
        run(
                folder,
                "chmod +x engram && ENGRAM_COMMAND=\"$1\" \"$0/pytest\" -q -p no:cacheprovider \"$2/tests\"",
                bin,
                command,
                source);
    }

    @Test
    void typescript() throws Exception {
        need("npm");
        Path source = CLIENTS.resolve("typescript");
        Path application = Files.createDirectory(folder.resolve("application"));
        run(source, "npm ci --no-audit --no-fund && npm pack --pack-destination \"$0\"", application);
        run(
                application,
                "echo {} >package.json && npm install --no-audit --no-fund ./*.tgz && cp \"$0\"/test/* . && node --test contract.test.mjs",
                source);
    }

    interface Assistant {
        String chat(@MemoryId String user, @UserMessage String message);
    }

    @Test
    void aLangChain4jServiceShowsItsModelOneUsersMemories() {
        EngramClient client = new EngramClient(replicas.url());
        client.user("Odile")
                .add(
                        "My bicycle is a red Peugeot.",
                        Options.NONE.id("bike").time(Instant.parse("2026-02-03T10:00:00Z")));
        client.user("Wim").add("My bicycle is a black Gazelle.", Options.NONE);
        ChatModel parrot = new ChatModel() {
            @Override
            public ChatResponse doChat(ChatRequest request) {
                return ChatResponse.builder()
                        .aiMessage(AiMessage.from(request.messages().toString()))
                        .build();
            }
        };
        Assistant assistant = AiServices.builder(Assistant.class)
                .chatModel(parrot)
                .chatMemoryProvider(user -> MessageWindowChatMemory.withMaxMessages(2))
                .contentRetriever(EngramContentRetriever.byMemoryId(client))
                .build();

        assertThat(assistant.chat("Odile", "Which bicycle do I ride?"))
                .contains("[2026-02-03, bike] Odile: My bicycle is a red Peugeot.")
                .doesNotContain("Gazelle");
    }

    @Test
    void aSpringAiClientRemembersWhatAUserSaid() {
        ChatClient chat = ChatClient.builder(prompt ->
                        new org.springframework.ai.chat.model.ChatResponse(List.of(new Generation(new AssistantMessage(
                                "Saw: " + prompt.getSystemMessage().getText())))))
                .defaultSystem("Be brief.")
                .defaultAdvisors(new EngramAdvisor(new EngramClient(replicas.url())))
                .build();
        BinaryOperator<String> say = (user, words) -> chat.prompt()
                .user(words)
                .advisors(call -> call.param(EngramAdvisor.USER, user))
                .call()
                .content();

        assertThat(say.apply("Noor", "I cannot eat {gluten}.")).isEqualTo("Saw: Be brief.");
        assertThat(say.apply("Noor", "What can I not eat?"))
                .startsWith("Saw: Be brief.")
                .contains("Noor: I cannot eat {gluten}.");
        assertThat(say.apply("Pau", "What can I not eat?")).isEqualTo("Saw: Be brief.");
        assertThatThrownBy(() -> chat.prompt("Who am I?").call().content()).hasMessageContaining("EngramAdvisor.USER");
    }

    private static void need(String program) throws Exception {
        boolean found =
                new ProcessBuilder("sh", "-c", "command -v " + program).start().waitFor() == 0;
        if (!found) {
            assertThat(System.getenv("CI")).as("CI needs " + program).isNull();
            System.out.println("SKIPPED a client's tests: there is no " + program + " on the PATH.");
        }
        Assumptions.assumeTrue(found);
    }

    /** The paths are $0, $1 and so on. */
    private static void run(Path where, String script, Path... paths) throws Exception {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(
                                Stream.of("sh", "-c", script), Stream.of(paths).map(Path::toString))
                        .toList())
                .directory(where.toFile())
                .redirectErrorStream(true);
        builder.environment()
                .putAll(Map.of("ENGRAM_CONTRACT_URL", replicas.url(), "ENGRAM_CONTRACT_CASES", CASES.toString()));
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }
}
