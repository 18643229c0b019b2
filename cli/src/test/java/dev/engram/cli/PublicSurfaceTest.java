package dev.engram.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.internal.Internal;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A change to the library shows as a change to api.txt. A line that goes needs an upgrade step in the changelog. */
class PublicSurfaceTest {
    private static final Pattern QUALIFIER =
            Pattern.compile("\\b(java|dev\\.engram)(\\.(?!internal)[a-z]+)+\\.(?=[A-Z])");

    /** The others are made by Engram or from a default, and may gain components. */
    private static final Set<String> MADE_BY_USERS = Set.of(
            "Document",
            "Tuple",
            "Given",
            "Piped",
            "Stored",
            "Notation",
            "Question",
            "QuestionFile",
            "Training",
            "Evaluation");

    @Test
    void thePublicTypesAndMembersAreThoseListed() throws IOException {
        assertThat(surface()).containsExactlyInAnyOrderElementsOf(Files.readAllLines(Path.of("api.txt")));
    }

    @Test
    void noneOfThemNeedsAnInternalType() throws IOException {
        assertThat(surface()).isNotEmpty().noneMatch(line -> line.contains(".internal."));
    }

    static List<String> surface() throws IOException {
        List<String> lines = new ArrayList<>();
        for (String module : List.of("index", "ngram-machine", "ingest", "training")) {
            Path sources = Path.of("..", module, "src", "main", "java");
            try (Stream<Path> files = Files.walk(sources)) {
                files.map(file -> sources.relativize(file).toString().replace(File.separatorChar, '.'))
                        .filter(name -> name.endsWith(".java")
                                && !name.contains(".internal.")
                                && !name.contains("package-info"))
                        .sorted()
                        .forEach(name -> describe(load(name.substring(0, name.length() - ".java".length())), lines));
            }
        }
        return lines;
    }

    private static void describe(Class<?> type, List<String> lines) {
        if (!Modifier.isPublic(type.getModifiers()) || type.isAnnotationPresent(Internal.class)) {
            return;
        }
        lines.add(type.getName());
        Stream.concat(
                        Stream.of(type.getFields())
                                .filter(field -> field.getDeclaringClass() == type)
                                .map(Field::toGenericString),
                        Stream.<Executable>concat(
                                        Stream.of(type.getConstructors())
                                                .filter(constructor -> MADE_BY_USERS.contains(type.getSimpleName())),
                                        Stream.of(type.getDeclaredMethods()))
                                .filter(member -> Modifier.isPublic(member.getModifiers())
                                        && !member.isSynthetic()
                                        && !member.isAnnotationPresent(Internal.class))
                                .filter(member -> !List.of("equals", "hashCode", "toString")
                                        .contains(member.getName()))
                                .map(Executable::toGenericString))
                .map(member -> "  " + QUALIFIER.matcher(member).replaceAll("").replaceAll("public |final ", ""))
                .sorted()
                .forEach(lines::add);
        Stream.of(type.getDeclaredClasses())
                .sorted(Comparator.comparing(Class::getName))
                .forEach(nested -> describe(nested, lines));
    }

    private static Class<?> load(String name) {
        try {
            return Class.forName(name, false, PublicSurfaceTest.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }
}
