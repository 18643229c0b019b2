package dev.engram.ingest.internal.extraction;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.engram.index.InvalidInputException;
import dev.engram.index.internal.facts.Attribution;
import dev.engram.ingest.internal.extraction.Block.Kind;
import dev.engram.ingest.internal.text.Allowance;
import dev.engram.ingest.internal.text.Article;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDResources;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;

/** Reads the text of a PDF. */
public final class Pdf {
    /** How far from the file's end its end marker may be. */
    private static final int TRAILER = 4096;

    private static final int PAGES_NAMED = 10;

    private Pdf() {}

    /** The notices name any pages that have only pictures, when others have text. */
    public static Article read(byte[] file, Consumer<String> notices) {
        try {
            Allowance allowance = new Allowance();
            PdfStreams streams = new PdfStreams(file, allowance);
            try (PDDocument document = streams.parse()) {
                requireEnd(file);
                return read(document, PdfLines.of(document, streams, allowance), notices);
            }
        } catch (InvalidPasswordException e) {
            throw new InvalidInputException("this PDF is protected by a password; save a copy without one");
        } catch (NoClassDefFoundError e) {
            // PDFBox needs Bouncy Castle for nothing else that is done here, and without the key it would not help.
            throw new InvalidInputException("this PDF is encrypted with a certificate; save a copy without it");
        } catch (InvalidInputException e) {
            throw e;
        } catch (IOException | RuntimeException | StackOverflowError e) {
            throw Damage.of("PDF", e);
        }
    }

    /** The parser would give what it can save of a file that is cut short, and not say what is missing. */
    private static void requireEnd(byte[] file) {
        int length = Math.min(file.length, TRAILER);
        if (!new String(file, file.length - length, length, ISO_8859_1).contains("%%EOF")) {
            throw Damage.of("PDF", "its end is missing");
        }
    }

    private static Article read(PDDocument document, PdfLines lines, Consumer<String> notices) {
        PdfMargins margins = PdfMargins.of(lines.lines());
        if (margins.body().isEmpty()) {
            throw new InvalidInputException(
                    "this PDF has no text, as when it is a scan; run it through text recognition (OCR)");
        }
        List<String> scanned = scannedPages(document, margins.body());
        if (!scanned.isEmpty()) {
            notices.accept("passed over pages with pictures and no text: "
                    + String.join(", ", scanned.subList(0, Math.min(scanned.size(), PAGES_NAMED)))
                    + (scanned.size() > PAGES_NAMED ? " and " + (scanned.size() - PAGES_NAMED) + " more" : ""));
        }
        Blocks blocks = new Blocks();
        PdfParagraphs.addTo(blocks, margins.body());
        blocks.attribute(0, Attribution.NONE);
        margins.running().forEach(line -> blocks.add(Kind.VERBATIM, line));
        lines.asides().forEach((line, page) -> {
            blocks.attribute(0, Attribution.at("page " + page));
            blocks.add(Kind.VERBATIM, line);
        });
        // The title among a file's properties is too often that of a template, or a file's name.
        return blocks.article(null);
    }

    private static List<String> scannedPages(PDDocument document, List<PdfLine> lines) {
        Set<Integer> withText = lines.stream().map(PdfLine::page).collect(Collectors.toSet());
        List<String> scanned = new ArrayList<>();
        for (int page = 1; page <= document.getNumberOfPages(); page++) {
            PDResources resources =
                    withText.contains(page) ? null : document.getPage(page - 1).getResources();
            if (resources != null && resources.getXObjectNames().iterator().hasNext()) {
                scanned.add(Integer.toString(page));
            }
        }
        return scanned;
    }
}
