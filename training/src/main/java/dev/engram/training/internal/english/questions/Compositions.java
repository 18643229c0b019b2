package dev.engram.training.internal.english.questions;

import dev.engram.machine.internal.questions.Aim;
import dev.engram.machine.internal.questions.Amount;
import dev.engram.training.internal.english.everyday.Everyday;
import dev.engram.training.internal.english.relations.Catalogue;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Nests the catalogue's noun phrases in its questions, up to four relations deep. */
final class Compositions {
    private static final Pattern STARS = Pattern.compile("\\*([^*]+)\\*");

    /** The noun that says what kind of thing is meant, where that does not name the relation too. */
    private static final Pattern HEAD = Pattern.compile(
            "^(the |(?:\\p{L}+ )?(?:[Ww]hich|What) )(?!is |was |does |did |do |has |are )(\\p{Ll}+)(?= )");

    private final Catalogue catalogue;
    private final Everyday text;

    /** A noun phrase or a name, and whether its innermost phrase stands for a person. */
    record Phrase(String marked, boolean someone) {}

    Compositions(Catalogue catalogue, Everyday text) {
        this.catalogue = catalogue;
        this.text = text;
    }

    QuestionLesson next() {
        int number = catalogue.draw();
        Catalogue.Block block = catalogue.blocks().get(number);
        boolean forX = text.chance(0.5);
        String end = forX ? "x" : "y";
        String use = text.pick(
                List.of("ask-" + end, "ask-" + end, "ask-" + end, end, end, "all-" + end, "count-" + end, "whether"));
        if (block.lines(use).isEmpty()) {
            return next();
        }
        String line = use.equals(end)
                ? (block.kind(forX).equals("person") ? "Who" : "What")
                        + text.pick(List.of(" is ", " is ", " was ", "'s ", " is the name of "))
                        + text.pick(block.lines(use)) + "?"
                : text.pick(block.lines(use));
        Phrase known = phrase(block.kind(!forX), text.pick(List.of(0, 0, 1, 1, 1, 2, 2, 3)));
        String filled = fill(line, number, forX, known, catalogue.name(block.kind(forX)));
        return filled == null
                ? next()
                : Asking.lesson(
                                text,
                                filled,
                                use.equals("whether") ? Aim.WHETHER : Aim.WHAT,
                                use.startsWith("all")
                                        ? Amount.LIST
                                        : use.startsWith("count") ? Amount.COUNT : Amount.ONE)
                        .aboutSomeone(known.someone())
                        .wanting(
                                use.startsWith("count") || use.equals("whether")
                                        ? null
                                        : Catalogue.coarse(block.kind(forX)));
    }

    /** Something of a kind, at most so many relations from a name. */
    Phrase phrase(String kind, int depth) {
        for (int tries = 0; depth > 0 && tries < 200; tries++) {
            int number = catalogue.draw();
            Catalogue.Block block = catalogue.blocks().get(number);
            boolean forX = text.chance(0.5);
            List<String> lines = block.lines(forX ? "x" : "y");
            if (block.kind(forX).equals(kind) && !lines.isEmpty()) {
                Phrase known = phrase(block.kind(!forX), depth - 1);
                String filled = fill(text.pick(lines), number, forX, known, "");
                if (filled != null) {
                    return known.marked().contains("[")
                            ? new Phrase(filled, known.someone())
                            : new Phrase("[" + filled + "]", kind.equals("person"));
                }
            }
        }
        String name = QuestionLesson.plain(catalogue.name(kind));
        return new Phrase(kind.equals("work") && text.chance(0.3) ? '"' + name + '"' : name, false);
    }

    /** Null where a possessive would follow a clause. */
    private static @Nullable String fill(String line, int number, boolean forX, Phrase known, String other) {
        if (line.contains((forX ? "{Y}" : "{X}") + "'s")
                && known.marked().matches("\\[?(?:the|who\\w*) .*\\*.*")
                && !known.marked().matches("\\[?the [^*]+\\*[^*~]+\\*]?")) {
            return null;
        }
        String way = number + (forX ? "-" : "+");
        String named =
                HEAD.matcher(STARS.matcher(line).replaceAll("*" + way + "$1*")).replaceFirst("$1*" + way + "~$2*");
        String plain = QuestionLesson.plain(other);
        return Catalogue.fill(named, forX ? plain : known.marked(), forX ? known.marked() : plain)
                .replaceAll("\\b[Tt]he (\\[?the )", "$1");
    }
}
