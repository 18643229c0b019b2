package dev.engram.machine;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;

/**
 * One of the values that a question or a program gave, with the reasons to believe it.
 *
 * @param text the words, number or date that answer; yes, no or the like if the question asked for a decision
 * @param confidence from 0 to 1: the program's, times that of each fact it used
 * @param evidence the facts that led to it, in the order of the program's steps
 * @param possiblyOutdated whether a newer sentence may have changed it; that sentence is among the
 *     reply's passages
 */
public record Answer(
        String text,
        double confidence,
        List<Evidence> evidence,
        @JsonProperty("possibly_outdated") boolean possiblyOutdated) {}
