package dev.engram.client;

import java.util.List;

/**
 * All that bears on a question.
 *
 * @param text for a prompt, in order of time
 * @param passages what it was made from, the best first
 */
public record Context(String text, List<Passage> passages, boolean truncated) {}
