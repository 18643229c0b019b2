package dev.engram.ingest.internal.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.engram.index.Fact;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Sentence;
import dev.engram.index.internal.store.EncodedDocument;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.ingest.json.JsonFields;
import dev.engram.ingest.json.LayoutJson;
import dev.engram.ingest.json.UnknownFields;
import java.util.ArrayList;
import java.util.List;

/**
 * An encoded document as the facts topic has it: the document's own JSON, its encoder's hash, and its sentences. A
 * sentence is as {@link LayoutJson} has it, and then its facts. A fact is [subject, relation, object, ends, confidence].
 */
final class FactsJson {
    private FactsJson() {}

    static byte[] write(EncodedDocument contents) {
        ObjectNode json = DocumentJson.write(contents.document()).put("encoder", contents.encoder());
        ArrayNode sentences = json.putArray("sentences");
        LayoutJson layout = new LayoutJson(contents.document().text());
        for (Sentence sentence : contents.sentences()) {
            ArrayNode row = layout.write(sentence, sentences);
            for (Fact fact : sentence.facts()) {
                row.addArray()
                        .add(fact.tuple().subject().text())
                        .add(fact.tuple().relation().text())
                        .add(fact.tuple().object().text())
                        .add(fact.ends())
                        .add(fact.confidence());
            }
        }
        return json.toString().getBytes(UTF_8);
    }

    static EncodedDocument read(byte[] bytes) {
        JsonNode json = JsonFields.parse(new String(bytes, UTF_8)).object();
        List<Sentence> sentences = new ArrayList<>();
        LayoutJson layout = new LayoutJson(json.path("text").asText());
        for (JsonNode row : json.path("sentences")) {
            List<Fact> facts = new ArrayList<>();
            for (int i = 4; i < row.size() && row.get(i).isArray(); i++) {
                JsonNode fact = row.get(i);
                Tuple tuple = Tuple.of(
                        fact.get(0).asText(), fact.get(1).asText(), fact.get(2).asText());
                facts.add(new Fact(tuple, fact.get(3).asBoolean(), fact.get(4).floatValue()));
            }
            sentences.add(layout.read(row, facts).withVector(LayoutJson.vector(row)));
        }
        return new EncodedDocument(
                DocumentJson.read(json, () -> "", UnknownFields.IGNORED),
                sentences,
                json.path("encoder").asText());
    }
}
