package dev.engram.machine;

import dev.engram.index.Passage;
import java.util.List;

/**
 * The passages that bear on a question, as one block for a prompt.
 *
 * @param text in order of time; each passage starts a line with its date and source in brackets, and then its speaker
 * @param passages what it was made from, the best first; the text of each is what the block has of it
 * @param truncated whether the budget left out or shortened a passage that was found
 */
public record Context(String text, List<Passage> passages, boolean truncated) {
    public Context {
        passages = List.copyOf(passages);
    }
}
