package dev.engram.client.langchain4j;

import dev.engram.client.EngramClient;
import dev.engram.client.Memory;
import dev.engram.client.Options;
import dev.langchain4j.data.document.Metadata;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.rag.content.Content;
import dev.langchain4j.rag.content.ContentMetadata;
import dev.langchain4j.rag.content.retriever.ContentRetriever;
import dev.langchain4j.rag.query.Query;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Gives a model the passages of a context, each with its date and speaker. They follow hops, and come with what replaced them. */
public final class EngramContentRetriever implements ContentRetriever {
    private final Function<Query, Memory> memories;
    private final Options options;

    public EngramContentRetriever(Memory memory) {
        this(query -> memory, Options.NONE);
    }

    /**
     * One that picks a memory for each query.
     *
     * @param options the filters and the budget
     */
    public EngramContentRetriever(Function<Query, Memory> memories, Options options) {
        this.memories = memories;
        this.options = options;
    }

    /** One that takes a service's {@code @MemoryId} for the user. A call without one fails, and reads nobody's memory. */
    public static EngramContentRetriever byMemoryId(EngramClient client) {
        return new EngramContentRetriever(
                query -> {
                    Object id =
                            query.metadata() == null ? null : query.metadata().chatMemoryId();
                    if (id == null || id.equals("default")) {
                        throw new IllegalArgumentException("The call needs a @MemoryId, which is the user's id.");
                    }
                    return client.user(id.toString());
                },
                Options.NONE);
    }

    @Override
    public List<Content> retrieve(Query query) {
        return memories.apply(query).recall(query.text(), options).passages().stream()
                .map(passage -> Content.from(
                        TextSegment.from(
                                passage.dated(),
                                Metadata.from(Map.of("document", passage.document(), "time", passage.time()))),
                        Map.of(ContentMetadata.SCORE, passage.score())))
                .toList();
    }
}
