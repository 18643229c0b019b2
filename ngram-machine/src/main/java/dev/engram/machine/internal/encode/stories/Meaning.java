package dev.engram.machine.internal.encode.stories;

import dev.engram.index.Fact;
import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.machine.internal.program.Compound;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What sentences of one wording say.
 *
 * @param topics the blanks that a pronoun in the next sentence stands for
 */
public record Meaning(int blanks, List<Template> templates, List<Integer> topics) {
    /** With no topic given, its topics are the subjects of its first relation. */
    public static Meaning of(int blanks, List<Template> templates, @Nullable Integer topic) {
        return new Meaning(
                blanks,
                templates,
                topic != null
                        ? List.of(topic)
                        : templates.stream()
                                .filter(template ->
                                        template.relation() == templates.get(0).relation())
                                .map(Template::subject)
                                .distinct()
                                .toList());
    }

    /**
     * The facts of one sentence.
     *
     * @param names one for each blank
     * @param context the {@link #topic} of the sentence before
     */
    public List<Fact> facts(List<Symbol> names, @Nullable Symbol context, List<Symbol> relations, float confidence) {
        List<Fact> facts = new ArrayList<>(templates.size());
        for (Template template : templates) {
            for (Symbol subject : symbols(template.subject(), names, context)) {
                for (Symbol object : symbols(template.object(), names, context)) {
                    Tuple tuple = new Tuple(
                            join(Compound.JOINT, subject, template.with(), names),
                            relations.get(template.relation()),
                            join(Compound.EITHER, object, template.or(), names));
                    facts.add(new Fact(tuple, template.ends(), confidence));
                }
            }
        }
        return facts;
    }

    /** Several topics make one joint symbol. */
    public @Nullable Symbol topic(List<Symbol> names, @Nullable Symbol context) {
        if (topics.size() == 1) {
            return topics.get(0) == Template.CONTEXT ? context : names.get(topics.get(0));
        }
        List<Symbol> all = topics.stream()
                .flatMap(blank -> symbols(blank, names, context).stream())
                .toList();
        return all.isEmpty() ? null : Compound.JOINT.of(all);
    }

    public boolean needsContext() {
        for (Template template : templates) {
            if (template.earlier() == Template.CONTEXT) {
                return true;
            }
        }
        return topics.contains(Template.CONTEXT);
    }

    private static List<Symbol> symbols(int blank, List<Symbol> names, @Nullable Symbol context) {
        return blank != Template.CONTEXT
                ? List.of(names.get(blank))
                : context == null ? List.of() : Compound.JOINT.parts(context);
    }

    private static Symbol join(Compound compound, Symbol first, List<Integer> further, List<Symbol> names) {
        return further.isEmpty()
                ? first
                : compound.of(Stream.concat(Stream.of(first), further.stream().map(names::get))
                        .toList());
    }
}
