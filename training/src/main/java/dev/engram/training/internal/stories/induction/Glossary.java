package dev.engram.training.internal.stories.induction;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Link;
import dev.engram.machine.internal.encode.stories.Meaning;
import dev.engram.machine.internal.encode.stories.Template;
import dev.engram.machine.internal.model.Wording;
import dev.engram.training.internal.stories.tweak.Structure;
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

    static Glossary of(ParsedStories parsed, Structure earlier) {
        Map<Integer, Integer> topics = new HashMap<>();
        for (int wording = 0; wording < parsed.wordings.size(); wording++) {
            Wording written = parsed.wordings.get(wording);
            topics.compute(wording, (key, none) -> earlier.topics().get(written));
        }
        List<Symbol> names = earlier.schema().symbols();
        return new Glossary(
                parsed.wordings.stream().map(earlier::meaning).toList(),
                topics,
                earlier.schema().singleValued().stream()
                        .map(link -> new Link(RELATIONS.get(names.indexOf(link.relation())), link.direction()))
                        .collect(Collectors.toSet()));
    }

    List<Template> templates(int wording) {
        return meanings.get(wording).templates();
    }

    List<Template> templates(int wording, OpenRelation openRelation) {
        return templates(wording).stream().filter(openRelation::covers).toList();
    }

    /** With other facts for some wordings, in place of those that they state in an open relation. */
    Glossary with(OpenRelation openRelation, BitSet wordings, IntFunction<List<Template>> templates) {
        return changed(
                wordings.stream(),
                wording -> Stream.concat(
                                templates(wording).stream().filter(template -> !openRelation.covers(template)),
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

    /** The numbers of those of an open relation's stages that some wording states, in order. */
    List<Integer> used(OpenRelation openRelation) {
        return meanings.stream()
                .flatMap(meaning -> meaning.templates().stream())
                .filter(openRelation::covers)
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
