package dev.engram.training.internal.tables;

import dev.engram.machine.internal.plan.tables.Plan;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The rewarded programs of one lesson, as one policy knows them. */
final class Buffer {
    static final int MOST = 20;

    /** A program with less of the buffer's probability is left out of most epochs, which it would only slow. */
    private static final float NEGLIGIBLE = 0.005f;

    final TableLesson lesson;

    private final Map<Long, Plan> programs = new LinkedHashMap<>();

    /** Each program's part of the buffer's probability, when it was last scored. */
    private final Map<Long, Float> parts = new LinkedHashMap<>();

    /** A program, as a checkpoint has it. */
    record Saved(long path, float part) {}

    Buffer(TableLesson lesson) {
        this.lesson = lesson;
        lesson.found().forEach(plan -> put(plan, 1));
    }

    List<Plan> programs(boolean all) {
        return programs.values().stream()
                .filter(plan -> all || parts.getOrDefault(plan.path, 1f) >= NEGLIGIBLE)
                .toList();
    }

    /** Notes a program's part. A new one takes the place of the least, if there is no room. */
    void put(Plan plan, float part) {
        if (programs.size() == MOST && !programs.containsKey(plan.path)) {
            Long least = Collections.min(parts.entrySet(), Map.Entry.comparingByValue())
                    .getKey();
            programs.remove(least);
            parts.remove(least);
        }
        programs.putIfAbsent(plan.path, plan);
        parts.put(plan.path, part);
    }

    List<Saved> save() {
        return parts.entrySet().stream()
                .map(part -> new Saved(part.getKey(), part.getValue()))
                .toList();
    }

    void restore(List<Saved> saved) {
        programs.clear();
        parts.clear();
        saved.forEach(one -> put(lesson.menu().start.follow(one.path()), one.part()));
    }
}
