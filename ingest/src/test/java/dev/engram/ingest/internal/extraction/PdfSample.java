package dev.engram.ingest.internal.extraction;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.PDPageContentStream.AppendMode;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts.FontName;
import org.apache.pdfbox.pdmodel.graphics.image.LosslessFactory;
import org.apache.pdfbox.util.Matrix;

/** Writes a PDF from the top of each page down. */
public final class PdfSample {
    private final PDDocument document = new PDDocument();
    private PDPage page;
    private float x;
    private float y;

    public PdfSample page() {
        page = new PDPage();
        document.addPage(page);
        return at(72, 680);
    }

    PdfSample at(float left, float up) {
        x = left;
        y = up;
        return this;
    }

    public PdfSample prose(String... lines) throws IOException {
        return block(FontName.TIMES_ROMAN, 10, lines);
    }

    PdfSample block(FontName font, float size, String... lines) throws IOException {
        try (PDPageContentStream content = new PDPageContentStream(document, page, AppendMode.APPEND, false)) {
            for (String line : lines) {
                content.beginText();
                content.setFont(new PDType1Font(font), size);
                content.newLineAtOffset(x, y);
                content.showText(line);
                content.endText();
                y -= 1.2f * size;
            }
        }
        y -= size;
        return this;
    }

    /** One piece of text, in a font of its own, placed and turned by a matrix. */
    PdfSample piece(PDFont font, float size, Matrix place, String text) throws IOException {
        try (PDPageContentStream content = new PDPageContentStream(document, page, AppendMode.APPEND, false)) {
            content.beginText();
            content.setFont(font, size);
            content.setTextMatrix(place);
            content.showText(text);
            content.endText();
        }
        return this;
    }

    PdfSample picture() throws IOException {
        try (PDPageContentStream content = new PDPageContentStream(document, page, AppendMode.APPEND, false)) {
            BufferedImage scan = new BufferedImage(8, 8, BufferedImage.TYPE_BYTE_GRAY);
            content.drawImage(LosslessFactory.createFromImage(document, scan), 0, 0, 600, 780);
        }
        return this;
    }

    PdfSample password(String toOpen) throws IOException {
        StandardProtectionPolicy policy = new StandardProtectionPolicy("owner", toOpen, new AccessPermission());
        policy.setEncryptionKeyLength(256);
        document.protect(policy);
        return this;
    }

    public byte[] bytes() throws IOException {
        try (document) {
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            document.save(file);
            return file.toByteArray();
        }
    }
}
