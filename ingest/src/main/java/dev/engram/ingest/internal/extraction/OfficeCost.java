package dev.engram.ingest.internal.extraction;

import dev.engram.ingest.internal.text.Allowance;
import java.io.ByteArrayInputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.Predicate;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.poi.util.XMLHelper;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.DefaultHandler;

/** Counts what POI will build of a Word file or a workbook, before it does: every part unpacked, and trees of XML. */
final class OfficeCost {
    /** In bytes of memory. An element has POI's objects around it, as a paragraph has. */
    private static final int ELEMENT = 400;

    private static final int ATTRIBUTE = 150;
    private static final int UNPACKED_BYTE = 2;

    private final Allowance allowance;

    OfficeCost(Allowance allowance) {
        this.allowance = allowance;
    }

    /** @param parsedWhole by a part's name, whether it becomes a tree if it is XML */
    void spendOnArchive(byte[] file, Predicate<String> parsedWhole) throws IOException {
        allowance.spend(file.length);
        try (ZipArchiveInputStream zip = new ZipArchiveInputStream(new ByteArrayInputStream(file))) {
            InputStream counted = new ProxyInputStream(zip) {
                @Override
                protected void afterRead(int bytes) {
                    allowance.spend((long) UNPACKED_BYTE * Math.max(0, bytes));
                }
            };
            for (ZipArchiveEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                if (parsedWhole.test(entry.getName())) {
                    spendOnTree(CloseShieldInputStream.wrap(counted));
                }
                counted.transferTo(OutputStream.nullOutputStream());
            }
        }
    }

    void spendOnTree(InputStream xml) throws IOException {
        spendOnXml(xml, ELEMENT, ATTRIBUTE, Allowance.CHARACTER);
    }

    /** Closes the stream. */
    void spendOnXml(InputStream xml, int element, int attribute, int character) throws IOException {
        DefaultHandler counter = new DefaultHandler() {
            @Override
            public void startElement(String uri, String name, String qualified, Attributes attributes) {
                allowance.spend(element + (long) attribute * attributes.getLength());
            }

            @Override
            public void startPrefixMapping(String prefix, String uri) {
                allowance.spend(attribute);
            }

            @Override
            public void processingInstruction(String target, String data) {
                allowance.spend(element);
            }

            @Override
            public void characters(char[] text, int start, int length) {
                allowance.spend((long) character * length);
            }
        };
        try (xml) {
            XMLReader parser = XMLHelper.newXMLReader();
            parser.setContentHandler(counter);
            parser.setErrorHandler(counter);
            parser.parse(new InputSource(xml));
        } catch (SAXException | ParserConfigurationException | CharConversionException e) {
            // A picture, say. If POI takes it for XML, it stops at the same place.
        }
    }
}
