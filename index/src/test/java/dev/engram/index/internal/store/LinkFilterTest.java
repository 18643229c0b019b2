package dev.engram.index.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.BytesRef;
import org.junit.jupiter.api.Test;

class LinkFilterTest {
    @Test
    void itPassesEveryTermAndSoonRefusesMostOthers() throws IOException {
        try (Directory directory = new ByteBuffersDirectory();
                IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
            for (int i = 0; i < 1000; i++) {
                writer.addDocument(List.of(new StringField(Rows.LINKS, "held" + i, Field.Store.NO)));
            }
            try (DirectoryReader reader = DirectoryReader.open(writer)) {
                LeafReader segment = reader.leaves().get(0).reader();
                int passed = 0;
                for (int i = 0; i < 1000; i++) {
                    assertThat(LinkFilter.of(segment).mayHave(new BytesRef("held" + i), segment))
                            .isTrue();
                    passed += LinkFilter.of(segment).mayHave(new BytesRef("lacking" + i), segment) ? 1 : 0;
                }
                assertThat(passed).isBetween(16, 60);
            }
        }
    }
}
