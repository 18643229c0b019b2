package dev.engram.training.internal.triples;

import dev.engram.index.internal.facts.Terms;
import dev.engram.machine.internal.layers.WordPieces;
import dev.engram.machine.internal.model.Wording;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** Makes wordings that look like known ones and ask for something else, so that an answerer learns to give no answer. */
final class Nonsense {
    private Nonsense() {}

    /** Each is one of some wordings, with random words for all but its function words. There may be fewer than asked. */
    static List<Wording> like(List<Wording> wordings, int count, Random random) {
        Set<Wording> known = Set.copyOf(wordings);
        return Stream.generate(() -> wordings.get(random.nextInt(wordings.size())))
                .limit(count)
                .map(wording -> Wording.of(wording.words().stream()
                        .map(word -> word.equals(Wording.BLANK) || Terms.isFunctionWord(word)
                                ? word
                                : WordPieces.commonWord(random))
                        .toList()))
                .filter(wording -> !known.contains(wording))
                .toList();
    }
}
