package dev.engram.training.internal.stories.replay;

import dev.engram.machine.internal.encode.stories.WordingNetwork;
import java.util.List;

/**
 * A wording, with its blanks filled by hidden names.
 *
 * @param words in which a blank stands for each word of a name
 * @param starts for each blank of the wording, the slot at which its name starts
 * @param continuing the slots of the words that continue a name
 */
record SampleText(List<String> words, List<Integer> starts, List<Integer> continuing) {
    /** A view of the words that one blank's name has, in a list like this specimen's up to that name's end. */
    List<String> name(int blank, List<String> like) {
        int last = starts.get(blank);
        while (continuing.contains(last + 1)) {
            last++;
        }
        return like.subList(starts.get(blank) - 1, last);
    }

    /** Of the word in a slot. */
    int tag(int slot) {
        return starts.contains(slot)
                ? WordingNetwork.STARTS
                : continuing.contains(slot) ? WordingNetwork.CONTINUES : WordingNetwork.LITERAL;
    }
}
