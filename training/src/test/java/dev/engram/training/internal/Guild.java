package dev.engram.training.internal;

import dev.engram.index.internal.facts.Setting;
import dev.engram.machine.internal.model.Narrative;
import dev.engram.training.internal.pairs.Example;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * A made-up domain of workshops, with invented names. Each has an entry with a title, a note without one that goes on
 * with a pronoun, and a message in the first person. Wardens change.
 */
final class Guild {
    final List<Narrative> documents = new ArrayList<>();
    final List<Example> pairs = new ArrayList<>();

    private final Random random;

    Guild(int workshops, long seed) {
        this.random = new Random(seed);
        for (int i = 0; i < workshops; i++) {
            addWorkshop();
        }
    }

    static Narrative document(Setting setting, String... sentences) {
        return new Narrative(List.of(sentences), null, Collections.nCopies(sentences.length, setting));
    }

    static Narrative titled(String title, String... sentences) {
        return document(new Setting(title, null, null), sentences);
    }

    private void addWorkshop() {
        String workshop = word() + " " + pick("Forge", "Mill", "Works");
        String founder = person();
        List<String> makers = new ArrayList<>();
        for (int count = 1 + random.nextInt(3); count > 0; count--) {
            makers.add(person());
        }
        documents.add(titled(
                workshop,
                pick(workshop + " is a workshop", "This is a small workshop") + " founded by " + founder + ".",
                "It employs " + String.join(pick(", ", " and "), makers) + ".",
                "It was once visited by " + person() + "."));
        ask(pick("Who founded [%s]?", "Who is the founder of %s?"), workshop, List.of(founder));
        ask("Which workshop was founded by %s?", founder, List.of(workshop));
        ask(pick("Who works at %s?", "Who does [%s] employ?"), workshop, makers);

        String town = word();
        String year = String.valueOf(1900 + random.nextInt(99));
        documents.add(Narrative.of(List.of(
                pick("", "Today ", "With " + person() + " away, ") + founder + " lives in " + town + ".",
                pick("She", "He") + " retired in " + year + ".")));
        ask("Where does %s live?", founder, List.of(town));
        ask("When did %s retire?", founder, List.of(year));

        String tool = word().toLowerCase(Locale.ROOT);
        documents.add(document(new Setting(null, null, makers.get(0)), "these days i use the " + tool + " a lot"));
        ask("What tool does %s use?", makers.get(0), List.of(tool));

        String warden = "";
        for (int count = 1 + random.nextInt(2); count > 0; count--) {
            warden = person();
            documents.add(Narrative.of(List.of(town + " has elected " + warden + " as warden.")));
        }
        ask("Who is warden of %s?", town, List.of(warden));
    }

    private void ask(String frame, String name, List<String> answers) {
        pairs.add(new Example(frame.replace("%s", name), answers, List.of()));
    }

    private String person() {
        return word() + " " + word();
    }

    private String word() {
        StringBuilder word = new StringBuilder(pick("B", "D", "K", "L", "M", "N", "R", "S", "T", "V"));
        for (int count = 2 + random.nextInt(2); count > 0; count--) {
            word.append(pick("a", "e", "i", "o", "u")).append(pick("l", "m", "n", "r", "s", "v", "k", "d"));
        }
        return word.toString();
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
