package dev.engram.ingest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.index.Document;
import dev.engram.index.InvalidInputException;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.ingest.json.JsonFields;
import dev.engram.ingest.json.RecordJson;
import dev.engram.ingest.json.RecordSeries;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One call's records, which become writes and deletes in their order. */
record RecordWrite(Engram engram, String space, Function<String, List<String>> idsStarting) {
    /** So many of them are looked for in the space. */
    private static final int SHOWN = 100;

    String run(String json, RecordMapping mapping) {
        List<RecordJson> records = new ArrayList<>();
        List<@Nullable Document> documents = new ArrayList<>();
        List<JsonNode> items = JsonFields.items(json);
        try {
            items.forEach(item -> records.add(RecordJson.of(item, mapping)));
        } catch (InvalidInputException e) {
            throw new InvalidInputException("record " + (records.size() + 1) + ": " + e.getMessage());
        }
        RecordSeries series = new RecordSeries(
                mapping.collection() != null
                        ? mapping.collection()
                        : RecordSeries.collection(
                                records.subList(0, Math.min(SHOWN, records.size())), idsStarting, "records"),
                DocumentJson.newId());
        records.forEach(record -> documents.add(record.deletes() ? null : series.document(record)));
        List<Document> waiting = new ArrayList<>();
        String position = engram.position();
        for (int i = 0; i < records.size(); i++) {
            Document document = documents.get(i);
            if (document != null) {
                waiting.add(document);
            } else {
                engram.write(space, List.copyOf(waiting));
                waiting.clear();
                position = engram.delete(space, List.of(series.entityId(records.get(i))));
            }
        }
        return waiting.isEmpty() ? position : engram.write(space, waiting);
    }
}
