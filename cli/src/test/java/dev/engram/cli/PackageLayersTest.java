package dev.engram.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PackageLayersTest {
    private static final Pattern PACKAGE = Pattern.compile("(?m)^package dev\\.engram\\.([a-z.]+);");
    private static final Pattern MENTION = Pattern.compile("(?m)^[^*\\n]*\\bdev\\.engram\\.([a-z.]+)\\.[A-Z]");

    @Test
    void noPackageImportsFromALaterLayer() throws IOException {
        List<List<String>> layers = Files.readAllLines(Path.of("packages.txt")).stream()
                .filter(line -> !line.startsWith("#"))
                .map(line -> List.of(line.split(" ", -1)))
                .toList();

        for (Path source : sources()) {
            String text = Files.readString(source);
            String own =
                    PACKAGE.matcher(text).results().findFirst().orElseThrow().group(1);
            int layer = IntStream.range(0, layers.size())
                    .filter(i -> layers.get(i).contains(own))
                    .findFirst()
                    .orElse(-1);
            List<String> allowed = layers.stream()
                    .limit(layer + 1L)
                    .flatMap(List::stream)
                    .map(name -> name.replaceAll("[()]", ""))
                    .toList();

            assertThat(allowed)
                    .as("The layers for %s", source)
                    .contains(own)
                    .containsAll(MENTION.matcher(text)
                            .results()
                            .map(found -> found.group(1))
                            .toList());
        }
    }

    @Test
    void theServiceAndTheCommandsUseNoInternalPackage() throws IOException {
        assertThat(sources().stream().filter(source -> source.startsWith("../query") || source.startsWith("../cli")))
                .isNotEmpty()
                .allSatisfy(
                        source -> assertThat(source).content().doesNotContainPattern("dev\\.engram\\.\\w+\\.internal"));
    }

    @Test
    void eachPackageSaysWhatItIsFor() throws IOException {
        assertThat(sources().stream()
                        .map(source -> source.resolveSibling("package-info.java"))
                        .distinct())
                .isNotEmpty()
                .allSatisfy(description -> assertThat(description).content().startsWith("/**"));
    }

    private static List<Path> sources() throws IOException {
        List<Path> sources = new ArrayList<>();
        for (String module : List.of("index", "ngram-machine", "ingest", "training", "query", "cli")) {
            try (Stream<Path> files = Files.walk(Path.of("..", module, "src", "main", "java"))) {
                files.filter(Files::isRegularFile).forEach(sources::add);
            }
        }
        return sources;
    }
}
