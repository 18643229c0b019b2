package dev.engram.training.internal.stories.tweak;

import dev.engram.machine.internal.encode.stories.Meaning;
import dev.engram.machine.internal.encode.stories.Schema;
import dev.engram.machine.internal.encode.stories.Template;
import dev.engram.machine.internal.model.Wording;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How sentences are to be encoded.
 *
 * @param templates a wording that is not among them states no fact
 * @param topics the blank that a following pronoun stands for, where traces showed one
 */
public record Structure(
        Schema schema, NavigableMap<Wording, List<Template>> templates, NavigableMap<Wording, Integer> topics) {
    static final Structure EMPTY =
            new Structure(new Schema(List.of(), new TreeMap<>()), new TreeMap<>(), new TreeMap<>());

    public Meaning meaning(Wording wording) {
        return Meaning.of(wording.blanks(), templates.getOrDefault(wording, List.of()), topics.get(wording));
    }

    /** Whether the wording states no more than one fact about two blanks, as exploration assumes. */
    public boolean isSimple(Wording wording) {
        List<Template> own = templates.getOrDefault(wording, List.of());
        return own.size() <= 1 && own.stream().allMatch(Template::hasOnlyTwoBlanks);
    }

    Structure with(Wording wording, @Nullable Template template) {
        NavigableMap<Wording, List<Template>> changed = new TreeMap<>(templates);
        changed.compute(wording, (key, old) -> template == null ? null : List.of(template));
        return new Structure(schema, changed, topics);
    }

    /** The wording states no fact, but a following pronoun stands for one of its blanks. */
    Structure withTopicOnly(Wording wording, int blank) {
        NavigableMap<Wording, Integer> changed = new TreeMap<>(topics);
        changed.put(wording, blank);
        return new Structure(schema, with(wording, null).templates, changed);
    }

    Structure with(Schema changed) {
        return new Structure(changed, templates, topics);
    }
}
