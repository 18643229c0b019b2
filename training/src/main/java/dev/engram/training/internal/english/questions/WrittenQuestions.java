package dev.engram.training.internal.english.questions;

import dev.engram.machine.internal.questions.Aim;
import dev.engram.machine.internal.questions.Amount;
import dev.engram.training.internal.descent.Deck;
import dev.engram.training.internal.english.Resource;
import dev.engram.training.internal.english.everyday.Everyday;
import dev.engram.training.internal.english.relations.Catalogue;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Deals the model-written questions, with other names each time. A line is a kind, a bar, and the notation of {@link QuestionLesson}. */
final class WrittenQuestions {
    private static final int FILES = 5;
    private static final Pattern NAME =
            Pattern.compile("(?<=\\{)\\p{Lu}[^}]*(?=})|(?<= )\\p{Lu}\\p{Ll}+(?: \\p{Lu}\\p{Ll}+)*(?![^{]*})");

    private final Everyday text;
    private final Catalogue catalogue;
    private final Deck<String> lines;

    WrittenQuestions(Everyday text, Catalogue catalogue, Random random) {
        this.text = text;
        this.catalogue = catalogue;
        this.lines = new Deck<>(
                IntStream.rangeClosed(1, FILES)
                        .boxed()
                        .flatMap(file -> Resource.text("questions/marked-" + file + ".txt")
                                .lines())
                        .filter(line -> !line.isBlank())
                        .toList(),
                random);
    }

    QuestionLesson next() {
        String[] line = lines.deal().split(" \\| ", 2);
        String marked = NAME.matcher(line[1])
                .replaceAll(name -> Matcher.quoteReplacement(
                        text.chance(0.6) ? QuestionLesson.plain(catalogue.name()) : name.group()));
        Aim aim = switch (line[0]) {
            case "ONE", "MANY", "COUNT" -> Aim.WHAT;
            case "BEFORE" -> Aim.IS_EARLIER;
            case "AFTER" -> Aim.IS_LATER;
            default -> Aim.valueOf(line[0]);
        };
        return Asking.lesson(
                text,
                marked,
                aim,
                line[0].equals("MANY") ? Amount.LIST : line[0].equals("COUNT") ? Amount.COUNT : Amount.ONE);
    }
}
