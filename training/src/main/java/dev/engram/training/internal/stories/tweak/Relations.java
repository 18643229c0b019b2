package dev.engram.training.internal.stories.tweak;

import dev.engram.machine.internal.encode.stories.Schema;
import dev.engram.machine.internal.encode.stories.Template;
import dev.engram.machine.internal.model.Wording;
import dev.engram.training.internal.pairs.Tally;
import dev.engram.training.internal.stories.corpus.Text;
import dev.engram.training.internal.stories.explore.Trace;
import dev.engram.training.internal.stories.explore.Trace.Crossing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Reads a structure off traces: wordings that the same step of the same question crosses become one relation. */
final class Relations {
    private final Names names;
    private final Structure earlier;
    private final Clusters<Member> clusters = new Clusters<>();
    private final NavigableMap<Wording, Tally<Blanks>> readings = new TreeMap<>();
    private final NavigableMap<Wording, Tally<Integer>> topicVotes = new TreeMap<>();
    private final Tally<Wording> crossed = new Tally<>();
    private final Tally<Wording> ended = new Tally<>();

    private sealed interface Member {}

    /** It runs from its earlier blank to its later one. */
    private record Sentences(Wording wording) implements Member {}

    private record Step(int exploration, String form, int number) implements Member {}

    private record Known(int relation) implements Member {}

    private record Blanks(int earlier, int later) {}

    /** @param merge false leaves each wording a relation of its own */
    Relations(Names names, List<Trace> traces, Structure earlier, boolean merge) {
        this.names = names;
        this.earlier = earlier;
        earlier.templates()
                .forEach((wording, own) -> clusters.pin(
                        new Known(own.get(0).relation()),
                        new Sentences(wording),
                        own.get(0).subjectLast()));
        for (Trace trace : traces) {
            for (int step = 0; step < trace.crossings().size(); step++) {
                add(trace, step);
            }
        }
        if (merge) {
            clusters.merge();
        }
    }

    Structure structure(Map<String, String> aliases) {
        List<Schema.Relation> relations = new ArrayList<>(earlier.schema().relations());
        Map<Integer, Integer> relationOfGroup = new HashMap<>();
        for (int relation = 0; relation < relations.size(); relation++) {
            relationOfGroup.put(clusters.place(new Known(relation)).group(), relation);
        }
        Tally<Clusters.Place> directions = new Tally<>();
        readings.keySet().forEach(wording -> directions.add(place(wording), crossed.count(wording)));

        NavigableMap<Wording, List<Template>> templates = new TreeMap<>(earlier.templates());
        readings.forEach((wording, votes) -> {
            Clusters.Place place = place(wording);
            int relation = relationOfGroup.computeIfAbsent(place.group(), group -> relationOfGroup.size());
            // A new relation runs in the direction in which most of its sentences are written.
            boolean turned = relation >= relations.size()
                    && directions.count(new Clusters.Place(place.group(), true))
                            > directions.count(new Clusters.Place(place.group(), false));
            Blanks blanks = votes.winner();
            boolean ends = 2 * ended.count(wording) > crossed.count(wording);
            templates.putIfAbsent(
                    wording,
                    List.of(
                            place.reversed() ^ turned
                                    ? new Template(relation, blanks.later(), blanks.earlier(), ends)
                                    : new Template(relation, blanks.earlier(), blanks.later(), ends)));
        });
        RelationNames naming = new RelationNames(templates, crossed, relations);
        while (relations.size() < relationOfGroup.size()) {
            relations.add(new Schema.Relation(naming.name(relations.size()), false, false));
        }
        NavigableMap<Wording, Integer> topics = new TreeMap<>(earlier.topics());
        topicVotes.forEach((wording, votes) -> topics.putIfAbsent(wording, votes.winner()));
        return new Structure(new Schema(relations, aliases), templates, topics);
    }

    private void add(Trace trace, int step) {
        Crossing crossing = trace.crossings().get(step);
        if (!names.contains(trace.unit(crossing, crossing.from()))
                || !names.contains(trace.unit(crossing, crossing.to()))) {
            return;
        }
        Text sentence = trace.sentence(crossing);
        Wording wording = names.wording(sentence);
        int from = names.blank(sentence, crossing.from());
        int to = names.blank(sentence, crossing.to());
        readings.computeIfAbsent(wording, key -> new Tally<>()).add(new Blanks(Math.min(from, to), Math.max(from, to)));
        crossed.add(wording);
        ended.add(wording, crossing.ends() ? 1 : 0);
        clusters.vote(new Step(trace.exploration(), trace.form(), step), new Sentences(wording), from > to);
        if (Math.min(from, to) == Template.CONTEXT) {
            Text before = trace.lesson().story().get(crossing.sentence() - 1);
            topicVotes
                    .computeIfAbsent(names.wording(before), key -> new Tally<>())
                    .add(names.blank(before, crossing.topic()));
        }
    }

    private Clusters.Place place(Wording wording) {
        return clusters.place(new Sentences(wording));
    }
}
