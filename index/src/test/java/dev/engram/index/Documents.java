package dev.engram.index;

import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.Sentence;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.store.Change;
import dev.engram.index.internal.store.EncodedDocument;
import dev.engram.index.internal.store.Snapshot;
import dev.engram.index.internal.store.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.util.IOUtils;

/** Documents and folders for tests. */
final class Documents {
    static final Space SPACE = new Space("default", "model-1");
    static final Link WENT = new Link(Symbol.of("went"), Direction.FORWARD);

    private Documents() {}

    static Store storeWithSpace(Path folder) {
        Store store = Store.openOrCreate(folder);
        store.createSpace(SPACE, new byte[] {1, 2, 3});
        return store;
    }

    /** Each sentence of three words is also a fact. */
    static EncodedDocument encode(String id, String... sentences) {
        StringBuilder text = new StringBuilder();
        List<Sentence> encoded = new ArrayList<>();
        for (String sentence : sentences) {
            String[] words = sentence.split(" ", -1);
            List<Fact> facts = words.length == 3
                    ? List.of(new Fact(Tuple.of(words[0], words[1], words[2]), false, 1f))
                    : List.of();
            encoded.add(new Sentence(text.length(), text.length() + sentence.length(), facts));
            text.append(sentence).append('\n');
        }
        return new EncodedDocument(Document.of(id, text.toString()), encoded, "encoder-1");
    }

    static Change.Put put(String id, String... sentences) {
        return new Change.Put(SPACE, encode(id, sentences));
    }

    static String placeOf(Store store, String person) {
        try (Snapshot snapshot = store.snapshot()) {
            return placeOf(snapshot, person);
        }
    }

    static String placeOf(Snapshot snapshot, String person) {
        StoredFact fact = snapshot.space(SPACE.name()).latest(Symbol.of(person), WENT, Order.END, null);
        return fact == null ? null : fact.tuple().object().text();
    }

    static void removeLucene(Path folder) throws IOException {
        IOUtils.rm(folder.resolve("lucene"));
    }
}
