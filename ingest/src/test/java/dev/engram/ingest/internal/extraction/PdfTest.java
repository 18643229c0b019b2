package dev.engram.ingest.internal.extraction;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.index.InvalidInputException;
import dev.engram.ingest.internal.text.Article;
import dev.engram.ingest.internal.text.Shown;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSInteger;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts.FontName;
import org.apache.pdfbox.util.Matrix;
import org.junit.jupiter.api.Test;

class PdfTest {
    private final List<String> notices = new ArrayList<>();

    @Test
    void tellsHeadingsAndCodeByTheirType() throws IOException {
        Article article = read(new PdfSample()
                .page()
                .block(FontName.HELVETICA, 18, "The house")
                .prose("Mary went to the kit-", "chen. It is a well-", "known place, known as well to Bob.")
                .prose("Ann stayed")
                .block(FontName.TIMES_BOLD, 10, "Usage")
                .block(FontName.COURIER, 10, "Mary went to the cellar.")
                .block(FontName.COURIER, 10, "--all")
                .prose("It lists everything."));

        assertThat(article.title()).isEqualTo("The house");
        assertThat(Shown.of(article))
                .containsExactly(
                        "(The house)",
                        "The house > Mary went to the kitchen.",
                        "The house > It is a well-known place, known as well to Bob.",
                        "The house > Ann stayed",
                        "(Usage)",
                        "Usage > (Mary went to the cellar.)",
                        "Usage > (--all)",
                        "--all > It lists everything.");
    }

    @Test
    void aSentenceCrossesColumnsAndPagesWithoutTheirHeaders() throws IOException {
        PdfSample sample = new PdfSample().page();
        sample.prose("Ann left. Mary went", "to the").at(320, 680).prose("kitchen. The key", "was given to");
        sample.at(72, 760).prose("Yearly report").at(300, 30).prose("Page 1 of 2");
        sample.page().at(72, 760).prose("Yearly report").at(72, 680).prose("Bob.");
        sample.at(300, 30).prose("Page 2 of 2");

        assertThat(Shown.of(read(sample)))
                .containsExactly(
                        "Ann left.", "Mary went to the kitchen.", "The key was given to Bob.", "(Yearly report)");
    }

    @Test
    void aSentenceAtTheTopOfEveryPageIsNoHeader() throws IOException {
        PdfSample sample = new PdfSample();
        sample.page().at(72, 750).prose("Mary went to room 1.");
        sample.page().at(72, 750).prose("Mary went to room 2.");

        assertThat(Shown.of(read(sample))).containsExactly("Mary went to room 1.", "Mary went to room 2.");
    }

    @Test
    void aTypewrittenDocumentIsNotCode() throws IOException {
        assertThat(Shown.of(read(new PdfSample().page().block(FontName.COURIER, 10, "Mary went home."))))
                .containsExactly("Mary went home.");
    }

    @Test
    void namesTheScannedPagesAndRefusesAWholeScan() throws IOException {
        assertThat(read(oneLine().page().picture().page()).text()).isEqualTo("Ann left.");
        assertThat(notices).containsExactly("passed over pages with pictures and no text: 2");
        assertRefused(new PdfSample().page().picture().bytes(), "OCR");
    }

    @Test
    void refusesAnEncryptedFileUnlessItOpensWithoutAPassword() throws IOException {
        byte[] locked = oneLine().password("secret").bytes();
        assertRefused(locked, "protected by a password");
        assertRefused(
                new String(locked, ISO_8859_1)
                        .replace("/Standard", "/Adobe.PubSec")
                        .getBytes(ISO_8859_1),
                "certificate");
        assertThat(read(oneLine().password("")).text()).isEqualTo("Ann left.");
    }

    @Test
    void refusesAFileThatIsCutShortAtAnyLength() throws IOException {
        byte[] whole = oneLine().bytes();
        for (int length = 0; length < whole.length - 6; length += 37) {
            assertRefused(Arrays.copyOf(whole, length), "damaged");
        }
    }

    @Test
    void aRaisedDigitDoesNotJoinTheNumberBeforeIt() throws IOException {
        PDFont font = new PDType1Font(FontName.COURIER);
        PdfSample sample = new PdfSample()
                .page()
                .piece(font, 10, Matrix.getTranslateInstance(72, 600), "We have 40")
                .piece(font, 6, Matrix.getTranslateInstance(132, 604), "2")
                .piece(font, 10, Matrix.getTranslateInstance(136, 600), " boats.")
                .piece(font, 6, Matrix.getTranslateInstance(178, 604), "3")
                .piece(font, 10, Matrix.getTranslateInstance(182, 600), " Ann left.");

        assertThat(Shown.of(read(sample))).containsExactly("We have 40² boats.", "Ann left.");
    }

    @Test
    void aStampInTheMarginStaysOutOfTheSentenceAndEachSentenceHasItsPage() throws IOException {
        PdfSample sample = new PdfSample().page().prose("Ann left for the day. The key was given to the");
        sample.piece(
                new PDType1Font(FontName.HELVETICA), 14, Matrix.getRotateInstance(Math.PI / 2, 30, 300), "Draft 17");
        Article article = read(sample.page().prose("porter. He lost it."));

        assertThat(Shown.of(article))
                .containsExactly(
                        "Ann left for the day.", "The key was given to the porter.", "He lost it.", "(Draft 17)");
        assertThat(article.sentences())
                .map(span -> span.attribution().location())
                .containsExactly("page 1", "page 1", "page 2", "page 1");
    }

    @Test
    void aLigatureGoesByItsNameWhereTheFontMapsItWrongly() throws IOException {
        PDFont font = new PDType1Font(FontName.TIMES_ROMAN);
        PdfSample sample = new PdfSample().page().piece(font, 10, Matrix.getTranslateInstance(72, 600), "Sta! left.");
        COSDictionary encoding = new COSDictionary();
        encoding.setItem(COSName.DIFFERENCES, new COSArray(List.of(COSInteger.get('!'), COSName.getPDFName("ff"))));
        font.getCOSObject().setItem(COSName.ENCODING, encoding);
        COSStream map = new COSStream();
        try (OutputStream out = map.createOutputStream()) {
            out.write("1 begincodespacerange <00> <FF> endcodespacerange 1 beginbfchar <21> <21B5> endbfchar"
                    .getBytes(ISO_8859_1));
        }
        font.getCOSObject().setItem(COSName.TO_UNICODE, map);

        assertThat(read(sample).text()).isEqualTo("Staff left.");
    }

    @Test
    void twoWordsKeepTheHyphenThatALineEndsIn() throws IOException {
        assertThat(Shown.of(read(new PdfSample()
                        .page()
                        .prose("It is a solar-", "powered lamp for the base-", "ment, number AB-", "12."))))
                .containsExactly("It is a solar-powered lamp for the basement, number AB-12.");
    }

    private static PdfSample oneLine() throws IOException {
        return new PdfSample().page().prose("Ann left.");
    }

    private Article read(PdfSample sample) throws IOException {
        return Pdf.read(sample.bytes(), notices::add);
    }

    private void assertRefused(byte[] file, String cause) {
        assertThatThrownBy(() -> Pdf.read(file, notices::add))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(cause);
    }
}
