package dev.engram.query.client;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.engram.index.CitedFact;
import dev.engram.index.DocumentSummary;
import dev.engram.index.SpaceStats;
import dev.engram.index.Times;
import dev.engram.index.Tuple;

/** The JSON forms of what a space lists, which the commands and the service share. */
public final class Listings {
    private Listings() {}

    public static ObjectNode of(DocumentSummary document) {
        ObjectNode json = object().put("id", document.id());
        if (document.title() != null) {
            json.put("title", document.title());
        }
        if (document.speaker() != null) {
            json.put("speaker", document.speaker());
        }
        if (document.thread() != null) {
            json.put("thread", document.thread());
        }
        if (!document.metadata().isEmpty()) {
            json.set("metadata", document.metadata().toJson());
        }
        if (document.fingerprint() != null) {
            json.put("fingerprint", document.fingerprint());
        }
        return json.put("time", Times.ofMicros(document.time()).toString())
                .put("sentences", document.sentences())
                .put("facts", document.facts());
    }

    public static ObjectNode of(CitedFact cited) {
        Tuple tuple = cited.fact().tuple();
        ObjectNode json = object();
        json.putArray("fact")
                .add(tuple.subject().text())
                .add(tuple.relation().text())
                .add(tuple.object().text());
        return json.put("ends", cited.fact().ends())
                .put("confidence", cited.fact().confidence())
                .put("time", Times.ofMicros(cited.order().time()).toString())
                .put("document", cited.citation().document())
                .put("sentence", cited.citation().sentence())
                .put("start", cited.citation().start())
                .put("end", cited.citation().end());
    }

    public static ObjectNode of(SpaceStats stats) {
        return object().put("documents", stats.documents())
                .put("sentences", stats.sentences())
                .put("sentences_without_facts", stats.sentencesWithoutFacts())
                .put("facts", stats.facts())
                .put("model", stats.model());
    }

    private static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }
}
