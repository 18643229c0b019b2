package dev.engram.machine.internal.english;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.Implied;
import dev.engram.index.internal.facts.Setting;
import dev.engram.index.internal.facts.Terms;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One sentence to read for one question.
 *
 * @param known the answer that an older sentence gave, if the point is whether this one changes it
 * @param referents what the sentence's pronouns stand for, apart from the speaker
 */
public record Query(String question, @Nullable String known, Setting setting, List<String> referents, String sentence) {
    public static Query of(String question, @Nullable String known, Excerpt excerpt) {
        // A referent that the setting names would stand there twice.
        List<String> settled = Implied.terms(
                        new Setting(null, null, excerpt.setting().speaker()), List.of())
                .stream()
                .toList();
        List<String> referents = excerpt.referents().stream()
                .map(Symbol::text)
                .filter(name -> !name.equals(excerpt.setting().title())
                        && !name.equals(excerpt.setting().heading()))
                .filter(name -> settled.isEmpty() || !Terms.of(name).containsAll(settled))
                .toList();
        return new Query(question, known, excerpt.setting(), referents, excerpt.wording());
    }
}
