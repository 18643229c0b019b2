package dev.engram.training.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Setting;
import dev.engram.index.internal.facts.StoredTable;
import dev.engram.machine.internal.model.Narrative;
import dev.engram.machine.internal.networks.Sha256;
import dev.engram.training.internal.pairs.Example;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;

/** The SHA-256 of what a model was taught from, in its order. */
final class DataHash {
    private DataHash() {}

    static String ofTriples(List<Example> examples, List<Tuple> triples) {
        MessageDigest digest = Sha256.start();
        for (Example example : examples) {
            digest.update(line(example));
            digest.update((String.join("\t", example.chain()) + '\n').getBytes(UTF_8));
        }
        triples.forEach(triple -> digest.update(
                (triple.subject() + "\t" + triple.relation() + '\t' + triple.object() + '\n').getBytes(UTF_8)));
        return HexFormat.of().formatHex(digest.digest());
    }

    static String ofDocuments(List<Example> examples, List<Narrative> documents) {
        MessageDigest digest = Sha256.start();
        examples.forEach(example -> digest.update(line(example)));
        for (Narrative document : documents) {
            for (int i = 0; i < document.sentences().size(); i++) {
                Setting setting = document.settings().get(i);
                digest.update((i + "\t" + setting.title() + '\t' + setting.heading() + '\t' + setting.speaker() + '\t'
                                + document.sentences().get(i) + '\n')
                        .getBytes(UTF_8));
            }
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    static String ofTables(List<Example> examples, List<StoredTable> tables) {
        MessageDigest digest = Sha256.start();
        for (Example example : examples) {
            digest.update(line(example));
            digest.update((example.table() + '\n').getBytes(UTF_8));
        }
        for (StoredTable table : tables) {
            digest.update((table.name() + "\t" + table.title() + '\t' + table.columns() + '\n').getBytes(UTF_8));
            for (int cell = 0, width = table.columns().size(); cell < table.rows() * width; cell++) {
                digest.update((table.cell(cell / width, cell % width) + '\t').getBytes(UTF_8));
            }
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    private static byte[] line(Example example) {
        return (example.question() + '\t' + String.join("\t", example.answers()) + '\n').getBytes(UTF_8);
    }

    static String ofStories(List<Example> examples) {
        MessageDigest digest = Sha256.start();
        List<String> story = List.of();
        for (Example example : examples) {
            digest.update(line(example));
            // Questions about the same documents share one story, which may be long.
            if (!example.story().equals(story)) {
                story = example.story();
                story.forEach(sentence -> digest.update((sentence + '\n').getBytes(UTF_8)));
            }
        }
        return HexFormat.of().formatHex(digest.digest());
    }
}
