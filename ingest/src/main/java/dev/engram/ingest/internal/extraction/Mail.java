package dev.engram.ingest.internal.extraction;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.engram.index.Document;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Metadata;
import dev.engram.index.Times;
import dev.engram.ingest.internal.tables.HtmlTable;
import dev.engram.ingest.internal.tables.Tabulation;
import dev.engram.ingest.internal.text.Allowance;
import dev.engram.ingest.internal.text.Article;
import dev.engram.ingest.internal.text.Outline;
import dev.engram.ingest.internal.text.QuotedMail;
import dev.engram.ingest.internal.text.TextLayout;
import dev.engram.ingest.io.Bytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.james.mime4j.codec.DecodeMonitor;
import org.apache.james.mime4j.codec.DecoderUtil;
import org.apache.james.mime4j.dom.Entity;
import org.apache.james.mime4j.dom.Message;
import org.apache.james.mime4j.dom.Multipart;
import org.apache.james.mime4j.dom.SingleBody;
import org.apache.james.mime4j.dom.TextBody;
import org.apache.james.mime4j.dom.address.Mailbox;
import org.apache.james.mime4j.dom.field.ContentTypeField;
import org.apache.james.mime4j.message.DefaultMessageBuilder;
import org.apache.james.mime4j.message.DefaultMessageWriter;
import org.apache.james.mime4j.stream.Field;
import org.apache.james.mime4j.stream.MimeConfig;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Entities;
import org.jspecify.annotations.Nullable;

/** One e-mail, as a mail program shows it. */
public final class Mail {
    /** So many recipients are kept as metadata. */
    private static final int RECIPIENTS = 50;

    private static final Pattern REFERENCE = Pattern.compile("<([^<>\\s]{1,500})>");

    private final Message message;
    private final List<Entity> shown = new ArrayList<>();
    private final List<Attachment> attachments = new ArrayList<>();

    public record Attachment(String name, Bytes bytes, boolean isPicture) {}

    private Mail(Message message) {
        this.message = message;
        sort(message);
    }

    public static Mail parse(byte[] bytes) throws IOException {
        DefaultMessageBuilder parser = new DefaultMessageBuilder();
        parser.setMimeEntityConfig(MimeConfig.PERMISSIVE);
        try {
            return new Mail(parser.parseMessage(new ByteArrayInputStream(bytes)));
        } catch (StackOverflowError e) {
            throw Damage.of("mail", "its parts are nested too deeply");
        }
    }

    public @Nullable String id() {
        return references("Message-ID").findFirst().orElse(null);
    }

    public List<Attachment> attachments() {
        return attachments;
    }

    /** Its document, without the text. A thread is named by its first message. */
    public Document heading(String id) {
        Mailbox sender = message.getFrom() == null || message.getFrom().isEmpty()
                ? null
                : message.getFrom().get(0);
        Map<String, Object> metadata = new LinkedHashMap<>();
        if (sender != null) {
            metadata.put("from", Objects.toString(Outline.label(sender.getAddress()), ""));
        }
        List<String> recipients = Stream.of(message.getTo(), message.getCc())
                .flatMap(list -> list == null ? Stream.empty() : list.flatten().stream())
                .flatMap(recipient -> Stream.ofNullable(Outline.label(recipient.getAddress())))
                .limit(RECIPIENTS)
                .toList();
        if (!recipients.isEmpty()) {
            metadata.put("to", recipients);
        }
        String speaker =
                sender == null ? null : Outline.label(requireNonNullElse(sender.getName(), sender.getAddress()));
        return new Document(
                        id,
                        Outline.label(Objects.toString(message.getSubject(), "")),
                        "",
                        time(),
                        null,
                        speaker,
                        List.of())
                .withThread(Stream.of("References", "In-Reply-To", "Message-ID")
                        .flatMap(this::references)
                        .findFirst()
                        .orElse(null))
                .withMetadata(metadata.isEmpty() ? Metadata.NONE : Metadata.of(metadata));
    }

    /** As HTML if any part is that. One that says nothing has its subject, so that it can be found. */
    public String body() throws IOException {
        StringJoiner body = new StringJoiner("\n\n");
        for (Entity part : shown) {
            String text = text(part);
            body.add(isHtml() && !isHtml(part) ? Entities.escape(text).replace("\n", "<br>") : text);
        }
        return body.toString().isBlank() ? Objects.toString(message.getSubject(), "") : body.toString();
    }

    public Article read(String body, Tabulation tabulation) {
        if (!isHtml()) {
            Blocks.checkLength(body.length());
            return TextLayout.readMail(body);
        }
        Article page = Html.read(body, tabulation);
        return new Article(null, page.text(), QuotedMail.in(page.text(), true).attribute(page.sentences()));
    }

    private void sort(Entity part) {
        String type = part.getMimeType();
        if (type.matches("multipart/encrypted|application/(?:x-)?pkcs7-mime")) {
            throw new InvalidInputException("this mail is encrypted; save it from a program that has the key");
        } else if (part.getBody() instanceof Multipart parts) {
            (type.equals("multipart/alternative") ? best(parts.getBodyParts()) : parts.getBodyParts())
                    .forEach(this::sort);
        } else if (part.getBody() instanceof Message inner) {
            attachments.add(new Attachment(
                    "message.eml", () -> new ByteArrayInputStream(DefaultMessageWriter.asBytes(inner)), false));
        } else if (type.matches("text/(?:plain|html)")
                && part.getFilename() == null
                && !"attachment".equals(part.getDispositionType())) {
            shown.add(part);
        } else if (part.getBody() instanceof SingleBody contents && !type.endsWith("-signature")) {
            String name = Objects.toString(
                    Outline.label(DecoderUtil.decodeEncodedWords(name(part), DecodeMonitor.SILENT)
                            .replace('/', '-')),
                    "attachment.bin");
            attachments.add(new Attachment(name, contents::getInputStream, type.startsWith("image/")));
        }
    }

    private static String name(Entity part) {
        String ofType = part.getHeader().getField("Content-Type") instanceof ContentTypeField field
                ? field.getParameter("name")
                : null;
        return requireNonNullElse(part.getFilename(), Objects.toString(ofType, ""));
    }

    /** The plain text marks its quotes, but only HTML keeps a table, and some senders leave the plain text all but empty. */
    private static List<Entity> best(List<Entity> forms) {
        Optional<Entity> plain = forms.stream()
                .filter(form -> form.getMimeType().equals("text/plain"))
                .findFirst();
        Optional<Entity> rich = forms.stream()
                .filter(form -> isHtml(form) || form.isMultipart())
                .reduce((earlier, later) -> later);
        try {
            boolean isEnough = plain.isPresent()
                    && (rich.isEmpty() || (isHtml(rich.get()) && !saysMore(text(rich.get()), text(plain.get()))));
            return (isEnough ? plain : rich).map(List::of).orElse(forms);
        } catch (IOException e) {
            throw Damage.of("mail", e);
        }
    }

    private static boolean saysMore(String html, String plain) {
        HtmlCost.spend(html.getBytes(UTF_8), new Allowance());
        Element page = Jsoup.parse(html).body();
        return page.text().length() > 2 * plain.strip().length()
                || page.select("table").stream()
                        .anyMatch(table -> !HtmlTable.rows(table).isEmpty());
    }

    private static String text(Entity part) throws IOException {
        if (!(part.getBody() instanceof TextBody body)) {
            return "";
        }
        boolean isNamed = !part.getCharset().matches("(?i)us-ascii|iso-8859-1");
        try (Reader text = isNamed ? body.getReader() : ((Bytes) body::getInputStream).text()) {
            return IOUtils.toString(text).replace("\r\n", "\n").replace("\0", "");
        }
    }

    private boolean isHtml() {
        return shown.stream().anyMatch(Mail::isHtml);
    }

    private static boolean isHtml(Entity part) {
        return part.getMimeType().equals("text/html");
    }

    private @Nullable Long time() {
        if (message.getDate() != null) {
            return Times.micros(message.getDate().toInstant());
        }
        Field written = message.getHeader().getField("Date");
        try {
            return written == null
                    ? null
                    : Long.valueOf(Times.micros(Times.parse(written.getBody().strip())));
        } catch (InvalidInputException noDate) {
            return null;
        }
    }

    private Stream<String> references(String field) {
        return message.getHeader().getFields(field).stream()
                .flatMap(found -> REFERENCE.matcher(found.getBody()).results())
                .map(id -> id.group(1));
    }
}
