package dev.engram.training.internal.stories.corpus;

import java.util.List;

/**
 * A sentence or a question.
 *
 * @param id its place among its corpus's distinct texts
 */
public record Text(int id, List<String> units) {}
