package dev.engram.index.internal.facts;

import dev.engram.index.Fact;
import dev.engram.index.Symbol;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a sentence is about without saying it. Search finds "She owns it" by the names behind the pronouns. */
public final class Implied {
    /** Of a longer title, heading or name, only the start counts. */
    private static final int LONGEST = 160;

    private Implied() {}

    /** The terms of a setting and of some referents, each once. */
    public static Set<String> terms(Setting setting, List<Symbol> referents) {
        Set<String> terms = new LinkedHashSet<>();
        add(setting.title(), terms);
        add(setting.heading(), terms);
        add(setting.speaker(), terms);
        referents.forEach(referent -> add(referent.text(), terms));
        return terms;
    }

    /** The subjects and objects of a sentence's facts that the sentence does not hold. */
    public static List<Symbol> referents(String sentence, List<Fact> facts) {
        List<Symbol> referents = new ArrayList<>();
        String letters = null;
        for (Fact fact : facts) {
            for (Symbol symbol : List.of(fact.tuple().subject(), fact.tuple().object())) {
                if (!sentence.contains(symbol.text()) && !referents.contains(symbol)) {
                    // A sentence keeps its markup and its line breaks, and a symbol does not.
                    letters = letters == null ? letters(sentence) : letters;
                    if (!letters.contains(letters(symbol.text()))) {
                        referents.add(symbol);
                    }
                }
            }
        }
        return referents;
    }

    private static String letters(String text) {
        return String.join(" ", Word.keys(Word.split(text)));
    }

    private static void add(@Nullable String text, Set<String> terms) {
        if (text != null) {
            terms.addAll(Terms.of(text.substring(0, Math.min(text.length(), LONGEST))));
        }
    }
}
