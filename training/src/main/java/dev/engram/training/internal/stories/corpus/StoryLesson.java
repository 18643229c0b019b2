package dev.engram.training.internal.stories.corpus;

import java.util.List;

/**
 * An example, in units.
 *
 * @param answers distinct; empty if the right response is none
 * @param story oldest first, and at most {@link Corpus#MAX_SENTENCES}
 */
public record StoryLesson(int id, Text question, List<String> answers, List<Text> story) {}
