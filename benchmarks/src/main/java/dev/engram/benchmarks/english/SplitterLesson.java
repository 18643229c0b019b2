package dev.engram.benchmarks.english;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.english.Amount;
import dev.engram.machine.internal.english.Splitter;
import dev.engram.machine.internal.nn.Losses;
import dev.engram.machine.internal.nn.Noise;
import dev.engram.machine.internal.nn.Pass;
import dev.engram.machine.internal.nn.Sense;
import java.util.List;

/**
 * A question, and how it is split.
 *
 * @param words as they are written
 * @param aboutSomeone whether the inner question asks "who"
 */
record SplitterLesson(List<String> words, List<Splitter.Place> places, Amount amount, boolean aboutSomeone) {
    /** The loss on some lessons, given the senses of their words. */
    static NDArray loss(Pass pass, List<SplitterLesson> lessons, List<Sense> senses, Noise noise) {
        Splitter.Outputs outputs =
                Splitter.read(pass, lessons.stream().map(SplitterLesson::words).toList(), senses, noise);
        List<Integer> places = lessons.stream()
                .flatMap(lesson -> lesson.places().stream())
                .map(List.of(Splitter.Place.values())::indexOf)
                .toList();
        List<Integer> amounts = lessons.stream()
                .map(SplitterLesson::amount)
                .map(List.of(Amount.values())::indexOf)
                .toList();
        List<float[]> someone = lessons.stream()
                .map(lesson -> new float[] {
                    !lesson.places().contains(Splitter.Place.INNER) ? 0.5f : lesson.aboutSomeone() ? 1 : 0
                })
                .toList();
        return Losses.choice(pass, outputs.places(), places)
                .add(Losses.choice(pass, outputs.amounts(), amounts))
                .add(Losses.decisions(outputs.someone(), pass.matrix(someone, 1)));
    }
}
