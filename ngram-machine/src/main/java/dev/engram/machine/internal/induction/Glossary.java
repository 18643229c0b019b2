package dev.engram.machine.internal.induction;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Link;
import dev.engram.machine.internal.model.Wording;
import dev.engram.machine.internal.story.Meaning;
import dev.engram.machine.internal.story.Template;
import dev.engram.machine.internal.tweak.Structure;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What each wording means, in one hypothesis. Relations go by their numbers until the search is over.
 *
 * @param meanings by the wordings' numbers
 * @param topics those that an earlier model learned
 */
record Glossary(List<Meaning> meanings, Map<Integer, Integer> topics, Set<Link> singleValued) {
    /** No hypothesis has more. */
    static final int MOST_RELATIONS = 1024;

    static final List<Symbol> RELATIONS = IntStream.range(0, MOST_RELATIONS)
            .mapToObj(number -> Symbol.of("<" + number + ">"))
            .toList();

    static Glossary of(Primer primer, Structure earlier) {
        Map<Integer, Integer> topics = new HashMap<>();
        for (int wording = 0; wording < primer.wordings.size(); wording++) {
            Wording written = primer.wordings.get(wording);
            topics.compute(wording, (key, none) -> earlier.topics().get(written));
        }
        List<Symbol> names = earlier.schema().symbols();
        return new Glossary(
                primer.wordings.stream().map(earlier::meaning).toList(),
                topics,
                earlier.schema().singleValued().stream()
                        .map(link -> new Link(RELATIONS.get(names.indexOf(link.relation())), link.direction()))
                        .collect(Collectors.toSet()));
    }

    List<Template> templates(int wording) {
        return meanings.get(wording).templates();
    }

    List<Template> templates(int wording, Mould mould) {
        return templates(wording).stream().filter(mould::covers).toList();
    }

    /** With other facts for some wordings, in place of those that they state in a mould. */
    Glossary with(Mould mould, BitSet wordings, IntFunction<List<Template>> templates) {
        return changed(
                wordings.stream(),
                wording -> Stream.concat(
                                templates(wording).stream().filter(template -> !mould.covers(template)),
                                templates.apply(wording).stream())
                        .sorted(Comparator.comparingInt(Template::relation))
                        .toList());
    }

    Glossary renumbered(IntUnaryOperator relation) {
        return changed(
                IntStream.range(0, meanings.size()),
                wording -> templates(wording).stream()
                        .map(template -> template.in(relation.applyAsInt(template.relation())))
                        .toList());
    }

    /** The numbers of those of a mould's relations that some wording states, in order. */
    List<Integer> used(Mould mould) {
        return meanings.stream()
                .flatMap(meaning -> meaning.templates().stream())
                .filter(mould::covers)
                .map(Template::relation)
                .distinct()
                .sorted()
                .toList();
    }

    private Glossary changed(IntStream wordings, IntFunction<List<Template>> templates) {
        List<Meaning> changed = new ArrayList<>(meanings);
        wordings.forEach(wording -> changed.set(
                wording, Meaning.of(meanings.get(wording).blanks(), templates.apply(wording), topics.get(wording))));
        return new Glossary(changed, topics, singleValued);
    }
}
