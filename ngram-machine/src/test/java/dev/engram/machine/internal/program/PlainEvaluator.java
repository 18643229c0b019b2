package dev.engram.machine.internal.program;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What a program means, stated directly over a list of events. It shares no code with the executor or the store. */
final class PlainEvaluator {
    record Event(String subject, String relation, String object, boolean ends) {
        Event reversed() {
            return new Event(object, relation, subject, ends);
        }
    }

    /** A relation and the way that it is crossed. */
    record Way(String relation, boolean back) {
        Way reversed() {
            return new Way(relation, !back);
        }
    }

    /** A symbol, and how it was reached: from where, which way, and by which event. */
    record Reached(String symbol, String from, Way way, int event) {
        static Reached start(String symbol) {
            return new Reached(symbol, null, null, -1);
        }
    }

    private final List<Event> history;
    private final Set<Way> singleValued;

    /** @param history oldest first, and cut off at the moment that the program is run as of */
    PlainEvaluator(List<Event> history, Set<Way> singleValued) {
        this.history = history;
        this.singleValued = singleValued;
    }

    List<Reached> hop(List<Reached> values, Way way, String function) {
        List<Reached> reached = new ArrayList<>();
        for (Reached value : values) {
            int moment = isPast(value) ? value.event : history.size() - 1;
            List<Reached> all = new ArrayList<>();
            for (int i = 0; i <= moment; i++) {
                Event event = seen(i, way);
                boolean walksBack = way.reversed().equals(value.way) && event.object.equals(value.from);
                if (event.relation.equals(way.relation) && event.subject.equals(value.symbol) && !walksBack) {
                    all.add(new Reached(event.object, value.symbol, way, i));
                }
            }
            List<Reached> holding =
                    all.stream().filter(step -> holds(step.event, way, moment)).toList();
            reached.addAll(
                    switch (function) {
                        case "latest" -> latest(all, holding, way);
                        case "recent" -> holding.subList(Math.max(0, holding.size() - 8), holding.size());
                        default -> holding;
                    });
        }
        return reached;
    }

    List<Reached> except(List<Reached> values, List<Reached> removed) {
        Set<String> symbols = answers(removed);
        return values.stream().filter(value -> !symbols.contains(value.symbol)).toList();
    }

    Set<String> answers(List<Reached> values) {
        return values.stream()
                .filter(value -> !isPast(value))
                .map(Reached::symbol)
                .collect(Collectors.toSet());
    }

    /** An ending is followed if it is the latest event, unless the way is single-valued and has a value still. */
    private List<Reached> latest(List<Reached> all, List<Reached> holding, Way way) {
        Reached last = all.isEmpty() ? null : all.get(all.size() - 1);
        if (last != null && isPast(last) && (!singleValued.contains(way) || holding.isEmpty())) {
            return List.of(last);
        }
        return holding.stream().max(Comparator.comparingInt(Reached::event)).stream()
                .toList();
    }

    private boolean holds(int number, Way way, int moment) {
        Event event = seen(number, way);
        for (int i = number + 1; i <= moment; i++) {
            Event later = seen(i, way);
            boolean sameSubject = later.subject.equals(event.subject);
            boolean sameObject = later.object.equals(event.object);
            boolean replaces = (sameSubject && singleValued.contains(way))
                    || (sameObject && singleValued.contains(way.reversed()));
            if (later.relation.equals(event.relation) && ((sameSubject && sameObject) || (!later.ends && replaces))) {
                return false;
            }
        }
        return !event.ends;
    }

    private boolean isPast(Reached value) {
        return value.event >= 0 && history.get(value.event).ends;
    }

    private Event seen(int number, Way way) {
        return way.back ? history.get(number).reversed() : history.get(number);
    }
}
