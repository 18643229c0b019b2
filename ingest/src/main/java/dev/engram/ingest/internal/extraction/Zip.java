package dev.engram.ingest.internal.extraction;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.engram.index.InvalidInputException;
import dev.engram.ingest.internal.text.Allowance;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.CRC32;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ChecksumInputStream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;

/** The parts of a file that is an archive of XML. Nothing outside it is fetched. */
final class Zip implements Closeable {
    /** In bytes of memory, with the page that is made of it. */
    private static final int ELEMENT = 300;

    private static final int ATTRIBUTE = 80;
    private static final int BYTE = 3;

    /** Parts that are read as a stream take time, and no memory. */
    private static final long MOST_STREAMED = 1L << 30;

    private final ZipFile archive;
    private final Allowance allowance;
    private long streamed;

    /** Hears of an element's start, and may read on to its end. */
    interface Visitor {
        void start(XMLStreamReader element) throws XMLStreamException;
    }

    /** What a part refers to. Its kind is the last word of its type, which Strict Open XML has too. */
    record Related(String kind, String part) {}

    Zip(byte[] file, Allowance allowance) throws IOException {
        allowance.spend(file.length);
        this.archive = ZipFile.builder()
                .setSeekableByteChannel(new SeekableInMemoryByteChannel(file))
                .get();
        this.allowance = allowance;
    }

    boolean has(String part) {
        return archive.getEntry(part) != null;
    }

    /** Its root element. */
    Element tree(String part) throws IOException {
        allowance.spend(BYTE * size(part));
        byte[] xml;
        try (InputStream input = open(part)) {
            xml = input.readAllBytes();
        }
        for (int i = 1; i < xml.length; i++) {
            allowance.spend(xml[i] == '=' ? ATTRIBUTE : xml[i - 1] == '<' && xml[i] != '/' ? ELEMENT : 0);
        }
        return Jsoup.parse(new ByteArrayInputStream(xml), null, "", Parser.xmlParser())
                .child(0);
    }

    void stream(String part, Visitor visitor) throws IOException {
        streamed += size(part);
        if (streamed > MOST_STREAMED) {
            throw new InvalidInputException("its sheets unpack to more than 1 GiB; cut it up");
        }
        XMLInputFactory parsers = XMLInputFactory.newDefaultFactory();
        parsers.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        try (InputStream input = open(part)) {
            for (XMLStreamReader xml = parsers.createXMLStreamReader(input); xml.hasNext(); ) {
                if (xml.next() == XMLStreamReader.START_ELEMENT) {
                    visitor.start(xml);
                }
            }
        } catch (XMLStreamException e) {
            throw new IOException(part + " is malformed", e);
        }
    }

    /** By their ids. The empty name stands for the archive itself. */
    Map<String, Related> related(String part) throws IOException {
        String list = part.replaceFirst("[^/]*$", "_rels/$0.rels");
        Map<String, Related> related = new LinkedHashMap<>();
        for (Element link : has(list) ? tree(list).children() : List.<Element>of()) {
            String target = resolve(part, link.attr("Target"));
            if (has(target)) {
                related.put(link.attr("Id"), new Related(link.attr("Type").replaceFirst(".*/", ""), target));
            }
        }
        return related;
    }

    List<String> related(String part, String kind) throws IOException {
        return related(part).values().stream()
                .filter(link -> link.kind().equals(kind))
                .map(Related::part)
                .toList();
    }

    /** The part that another means by a path. */
    String resolve(String from, String path) {
        String whole = path.startsWith("/") ? path : "/" + from.replaceFirst("[^/]*$", "") + path;
        String name =
                Objects.toString(FilenameUtils.normalize(whole, true), "/").substring(1);
        return has(name) || !name.matches("(?:[^%]|%\\p{XDigit}{2})*+")
                ? name
                : URLDecoder.decode(name.replace("+", "%2B"), UTF_8);
    }

    private long size(String part) throws IOException {
        if (!has(part)) {
            throw new IOException("it lacks " + part);
        }
        return archive.getEntry(part).getSize();
    }

    /** It is held to the size and the checksum that the archive states. */
    private InputStream open(String part) throws IOException {
        ZipArchiveEntry entry = archive.getEntry(part);
        return ChecksumInputStream.builder()
                .setChecksum(new CRC32())
                .setExpectedChecksumValue(entry.getCrc())
                .setCountThreshold(entry.getSize())
                .setInputStream(BoundedInputStream.builder()
                        .setInputStream(archive.getInputStream(entry))
                        .setMaxCount(entry.getSize())
                        .get())
                .get();
    }

    @Override
    public void close() throws IOException {
        archive.close();
    }
}
