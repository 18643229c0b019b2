package dev.engram.ingest.internal.extraction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.index.InvalidInputException;
import dev.engram.ingest.Notation;
import dev.engram.ingest.internal.tables.Tabulation;
import dev.engram.ingest.internal.text.Article;
import dev.engram.ingest.internal.text.Shown;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.poi.common.usermodel.PictureType;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.apache.poi.poifs.crypt.EncryptionMode;
import org.apache.poi.poifs.crypt.Encryptor;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.wp.usermodel.HeaderFooterType;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.apache.poi.xwpf.usermodel.XWPFFootnote;
import org.apache.poi.xwpf.usermodel.XWPFParagraph;
import org.apache.poi.xwpf.usermodel.XWPFRun;
import org.apache.poi.xwpf.usermodel.XWPFStyle;
import org.apache.poi.xwpf.usermodel.XWPFTableRow;
import org.apache.xmlbeans.XmlException;
import org.apache.xmlbeans.XmlObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openxmlformats.schemas.wordprocessingml.x2006.main.CTStyle;

class WordTest {
    private final XWPFDocument document = new XWPFDocument();

    @Test
    void readsStylesTablesAndNotes() throws IOException {
        defineStyle("berschrift1", "heading 1", "Normal");
        defineStyle("Mine", "Chapter", "berschrift1");
        add("Title", "The house");
        XWPFParagraph paragraph = add(null, "Mary went to the kit");
        paragraph.createRun().setText("chen.");
        XWPFFootnote note = document.createFootnote();
        note.createParagraph().createRun().setText("It was late.");
        paragraph.addFootnoteReference(note);
        add("Mine", "Usage");
        add("SourceCode", "Mary went to the cellar.");
        add(null, "Bob went to the cellar.").getRuns().get(0).setFontFamily("Consolas");
        XWPFTableRow row = document.createTable(1, 2).getRow(0);
        row.getCell(0).setText("Ann");
        row.getCell(1).setText("hall");
        document.createTable(1, 1).getRow(0).getCell(0).setText("Sam left.");
        document.createHeader(HeaderFooterType.DEFAULT)
                .createParagraph()
                .createRun()
                .setText("Draft");

        Article article = read(bytes());

        assertThat(article.title()).isEqualTo("The house");
        assertThat(Shown.of(article))
                .containsExactly(
                        "(The house)",
                        "The house > Mary went to the kitchen.",
                        "(Usage)",
                        "Usage > (Mary went to the cellar.)",
                        "Usage > (Bob went to the cellar.)",
                        "Usage > (Ann | hall)",
                        "Usage > Sam left.",
                        "(Notes)",
                        "Notes > It was late.",
                        "Notes > (Draft)");
    }

    @Test
    void acceptsTrackedChangesAndLeavesOutWhatIsStruck() throws IOException, XmlException {
        setXml("""
                <w:r><w:t xml:space="preserve">Mary went to the </w:t></w:r>
                <w:del><w:r><w:delText>kitchen</w:delText></w:r></w:del>
                <w:moveFrom><w:r><w:t>office</w:t></w:r></w:moveFrom>
                <w:r><w:rPr><w:strike/></w:rPr><w:t>hall</w:t></w:r>
                <w:ins><w:r><w:t>garden</w:t></w:r></w:ins>
                <w:r><w:instrText>PAGEREF x</w:instrText></w:r>
                <w:hyperlink><w:r><w:t>.</w:t></w:r></w:hyperlink>""");

        assertThat(read(bytes()).text()).isEqualTo("Mary went to the garden.");
    }

    @Test
    void readsATextBoxOnceAndAfterItsParagraph() throws IOException, XmlException {
        String box = "<w:pict><w:txbxContent><w:p><w:r><w:t>Bob left.</w:t></w:r></w:p></w:txbxContent></w:pict>";
        setXml("<w:r><w:t>Ann</w:t></w:r><w:r>" + box + box
                + "</w:r><w:r><w:t xml:space='preserve'> left.</w:t></w:r>");

        assertThat(Shown.of(read(bytes()))).containsExactly("Ann left.", "Bob left.");
    }

    @Test
    void refusesAScan() throws Exception {
        XWPFRun run = document.createParagraph().createRun();
        run.addPicture(new ByteArrayInputStream(new byte[8]), PictureType.PNG, "scan.png", 100, 100);

        assertRefused(bytes(), "OCR");
    }

    @Test
    void refusesAnEncryptedFile() throws Exception {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (POIFSFileSystem container = new POIFSFileSystem()) {
            Encryptor encryptor = new EncryptionInfo(EncryptionMode.standard).getEncryptor();
            encryptor.confirmPassword("secret");
            try (OutputStream encrypted = encryptor.getDataStream(container)) {
                encrypted.write(bytes());
            }
            container.writeFilesystem(file);
        }
        assertRefused(file.toByteArray(), "protected by a password");
    }

    @Test
    void refusesADamagedFile() throws IOException {
        add(null, "Ann left.");
        byte[] whole = bytes();

        assertRefused(Arrays.copyOf(whole, whole.length / 2), "damaged");
        assertRefused(new byte[0], "damaged");
        assertRefused(new byte[] {'A', 'n', 'n'}, "not a file of an office program");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <w:sdt><w:sdtContent><w:del><w:r><w:delText>300</w:delText></w:r></w:del><w:ins><w:r><w:t>400</w:t></w:r></w:ins></w:sdtContent></w:sdt> | 400
            <w:fldSimple><w:moveFrom><w:r><w:t>300</w:t></w:r></w:moveFrom><w:r><w:t>400</w:t></w:r></w:fldSimple> | 400
            <w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent><w:r><w:t>Type here</w:t></w:r></w:sdtContent></w:sdt><w:r><w:t>x</w:t></w:r> | x
            <w:r><w:rPr><w:rStyle w:val="Draft"/></w:rPr><w:t>1</w:t></w:r><w:r><w:rPr><w:rStyle w:val="Draft"/><w:vanish w:val="0"/></w:rPr><w:t>2</w:t></w:r> | 2
            <w:r><w:fldChar w:fldCharType="begin"/><w:t>1</w:t><w:fldChar w:fldCharType="separate"/><w:t>2</w:t><w:fldChar w:fldCharType="end"/></w:r> | 2
            <w:r><w:t>40</w:t></w:r><w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>2</w:t></w:r> | 40²
            <m:oMath xmlns:m="m"><m:f><m:num><m:r><m:t>1</m:t></m:r></m:num><m:den><m:r><m:t>x+2</m:t></m:r></m:den></m:f></m:oMath> | 1/(x+2)
            """)
    void readsRunsAsTheyAreShown(String runs, String shown) throws IOException, XmlException {
        CTStyle hidden = CTStyle.Factory.newInstance();
        hidden.setStyleId("Hidden");
        hidden.addNewRPr().addNewVanish();
        document.createStyles().addStyle(new XWPFStyle(hidden));
        defineStyle("Draft", "Draft", "Hidden");
        setXml(runs);

        assertThat(read(bytes()).text()).isEqualTo(shown);
    }

    private static Article read(byte[] file) {
        return Office.read(file, Tabulation.strict(Notation.UNSTATED));
    }

    private XWPFParagraph add(String style, String text) {
        XWPFParagraph paragraph = document.createParagraph();
        if (style != null) {
            paragraph.setStyle(style);
        }
        paragraph.createRun().setText(text);
        return paragraph;
    }

    private void defineStyle(String id, String name, String basis) {
        CTStyle style = CTStyle.Factory.newInstance();
        style.setStyleId(id);
        style.addNewName().setVal(name);
        style.addNewBasedOn().setVal(basis);
        document.createStyles().addStyle(new XWPFStyle(style));
    }

    private void setXml(String runs) throws XmlException {
        document.createParagraph()
                .getCTP()
                .set(XmlObject.Factory.parse(
                        "<xml-fragment xmlns:w='http://schemas.openxmlformats.org/wordprocessingml/2006/main'>" + runs
                                + "</xml-fragment>"));
    }

    private byte[] bytes() throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        document.write(file);
        return file.toByteArray();
    }

    private static void assertRefused(byte[] file, String cause) {
        assertThatThrownBy(() -> read(file))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(cause);
    }
}
