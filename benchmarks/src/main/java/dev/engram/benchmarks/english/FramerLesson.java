package dev.engram.benchmarks.english;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.english.Aim;
import dev.engram.machine.internal.english.Framer;
import dev.engram.machine.internal.nn.Losses;
import dev.engram.machine.internal.nn.Noise;
import dev.engram.machine.internal.nn.Pass;
import java.util.List;

/**
 * A question, and its frame.
 *
 * @param words as they are written
 */
record FramerLesson(List<String> words, List<Framer.Use> uses, Aim aim) {
    static NDArray loss(Pass pass, List<FramerLesson> lessons, Noise noise) {
        Framer.Outputs outputs =
                Framer.read(pass, lessons.stream().map(FramerLesson::words).toList(), noise);
        List<Integer> uses = lessons.stream()
                .flatMap(lesson -> lesson.uses().stream())
                .map(List.of(Framer.Use.values())::indexOf)
                .toList();
        List<Integer> aims = lessons.stream()
                .map(FramerLesson::aim)
                .map(List.of(Aim.values())::indexOf)
                .toList();
        return Losses.choice(pass, outputs.uses(), uses).add(Losses.choice(pass, outputs.aims(), aims));
    }
}
