package dev.engram.benchmarks.english.worlds;

import dev.engram.benchmarks.Capital;
import dev.engram.benchmarks.Dice;
import dev.engram.benchmarks.Resource;
import dev.engram.benchmarks.english.Exercise;
import dev.engram.benchmarks.english.everyday.Everyday;
import dev.engram.index.internal.facts.Setting;
import dev.engram.machine.internal.english.Query;
import dev.engram.machine.internal.nn.WordPieces;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Questions on sentences of software documentation, and on the sentences of the same project that do not answer them. */
public final class Manuals {
    private static final Pattern SLOT = Pattern.compile("\\{(\\w)}");

    private final Map<String, List<String>> pools = new HashMap<>();
    private final List<Matter> matters = new ArrayList<>();
    private final Everyday everyday;
    private final Dice dice;

    /** Questions, and sentences that answer each of them. */
    private record Matter(List<String> questions, List<String> sentences) {}

    public Manuals(Everyday everyday, Random random) {
        this.everyday = everyday;
        this.dice = new Dice(random);
        for (List<String> fields : Resource.lines("worlds/manuals.txt").toList()) {
            String first = fields.get(0);
            if (first.startsWith("@")) {
                pools.put(
                        first.substring(1, 2),
                        Stream.concat(
                                        Stream.of(first.substring(5)),
                                        fields.stream().skip(1))
                                .toList());
            } else if (first.startsWith("? ")) {
                matters.add(new Matter(Resource.split(first.substring(2), ";"), new ArrayList<>()));
            } else {
                matters.get(matters.size() - 1).sentences().add(first);
            }
        }
    }

    public Exercise next() {
        Map<String, String> slots = new HashMap<>();
        // The first matter is what the project is, which people ask most.
        Matter asked = dice.chance(0.2) ? matters.get(0) : dice.pick(matters);
        Matter told = dice.chance(0.6) ? asked : dice.pick(matters);
        String question = fill(dice.pick(asked.questions()), slots);
        boolean isAboutAnother = dice.chance(0.1);
        if (isAboutAnother) {
            slots.clear();
        }
        String template = dice.pick(told.sentences());
        String name = fill("{N}", slots);
        boolean pronoun = template.contains("{n}") && dice.chance(0.4);
        slots.put("n", pronoun ? (template.startsWith("{n}") ? "It" : "it") : name);
        String heading = dice.chance(0.15)
                ? fill(dice.pick(told.questions()), slots)
                : dice.chance(0.5) ? everyday.expand("@heading") : null;
        Setting setting = new Setting(dice.any(name, name, "README for " + name, name + " FAQ"), heading, null);
        MarkedSentence sentence = MarkedSentence.of(fill(template, slots));
        Query query = new Query(
                question, null, setting, pronoun && dice.chance(0.5) ? List.of(name) : List.of(), sentence.text());
        boolean isOverlap = !told.equals(asked) && matters.indexOf(asked) < 2 && matters.indexOf(told) < 2;
        boolean namesAnother = isAboutAnother && asked.questions().stream().allMatch(one -> one.contains("{"));
        if (isOverlap || isAboutAnother != namesAnother || (!told.equals(asked) && template.contains("{L}"))) {
            return next();
        }
        return told.equals(asked) && !isAboutAnother
                ? Exercise.answered(query, sentence.answer(), 1)
                : Exercise.silent(query);
    }

    private String fill(String template, Map<String, String> slots) {
        return SLOT.matcher(template)
                .replaceAll(slot -> Matcher.quoteReplacement(slots.computeIfAbsent(slot.group(1), this::filler)));
    }

    private String filler(String slot) {
        return switch (slot) {
            case "N", "X" -> project();
            case "U" ->
                "https://" + dice.any("www.", "", "git.") + word() + dice.any(".org", ".io", ".example.com")
                        + dice.any("", "/", "/" + word(), "/" + word() + "/issues");
            case "E" -> dice.any("bug-", "", "") + word() + "@" + word() + ".org";
            case "P" -> everyday.expand("@fullname");
            case "O" -> dice.any("--", "--with-", "--enable-", "--no-", "-D") + word();
            case "V" -> everyday.expand("#d.#d");
            case "R" -> everyday.expand("#d#d#d#d");
            case "T" -> word() + " " + word() + " " + word();
            default -> dice.pick(Objects.requireNonNull(pools.get(slot), slot));
        };
    }

    private String project() {
        String word = word();
        String stem =
                word.substring(0, Math.min(word.length(), 3 + dice.random().nextInt(4)));
        return dice.any(
                "lib" + stem,
                stem + "d",
                stem + "2",
                "GNU " + stem,
                stem.toUpperCase(Locale.ROOT),
                word + "-utils",
                Capital.first(word));
    }

    private String word() {
        return WordPieces.commonWord(dice.random());
    }
}
