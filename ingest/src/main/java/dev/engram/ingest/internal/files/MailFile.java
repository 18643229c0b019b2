package dev.engram.ingest.internal.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.engram.index.Document;
import dev.engram.index.InvalidInputException;
import dev.engram.ingest.Format;
import dev.engram.ingest.IngestListener;
import dev.engram.ingest.internal.Part;
import dev.engram.ingest.internal.extraction.Mail;
import dev.engram.ingest.internal.text.Article;
import dev.engram.ingest.internal.text.QuotedMail;
import dev.engram.ingest.io.Lines;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.machine.internal.networks.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reads one e-mail, or a mailbox of them one at a time. A message is a document, and so is each attachment that Engram reads. */
final class MailFile {
    private static final int MOST_BYTES = 64 << 20;

    /** A mailbox has such a line before each message. Its writer puts ">" before any other that starts so, or else this tells them apart. */
    private static final Pattern SEPARATOR = Pattern.compile("From \\S* .*\\d\\d:\\d\\d.*\\d{4}.*");

    private static final Pattern ESCAPED = Pattern.compile("^>(?=>*From )");
    private static final Pattern FIELD =
            Pattern.compile("(?i)(?:^|\\n)(?:from|to|subject|date|message-id|content-type):");

    private final PartSink sink;
    private final IngestListener listener;

    private MailFile(PartSink sink, IngestListener listener) {
        this.sink = sink;
        this.listener = listener;
    }

    static void read(Input input, PartSink sink, Consumer<String> problems, IngestListener listener)
            throws IOException {
        MailFile reader = new MailFile(sink, listener);
        if (!FileInput.start(input.bytes()).startsWith("From ")) {
            try (InputStream bytes = input.bytes().open()) {
                reader.add(input, bytes.readNBytes(MOST_BYTES + 1), false);
            }
            return;
        }
        // Each part names its own encoding, so lines are only bytes here.
        try (Reader bytes = new InputStreamReader(input.bytes().open(), ISO_8859_1)) {
            StringBuilder message = new StringBuilder();
            Lines lines = new Lines(bytes);
            long first = 1;
            for (boolean more = lines.advance(); more; ) {
                more = lines.advance();
                String line = more ? lines.raw() : "";
                if (more && !SEPARATOR.matcher(line).matches()) {
                    message.append(
                            message.length() > MOST_BYTES
                                    ? ""
                                    : ESCAPED.matcher(line).replaceFirst("") + "\n");
                    continue;
                }
                try {
                    reader.add(input, message.toString().stripTrailing().getBytes(ISO_8859_1), true);
                } catch (InvalidInputException | IOException e) {
                    problems.accept(input.shown() + ":" + first + ": " + e.getMessage());
                }
                message.setLength(0);
                first = lines.number();
            }
        }
    }

    /** A mailbox's messages are known by their own ids, which stay when others are removed. */
    private void add(Input input, byte[] bytes, boolean isOneOfMany) throws IOException {
        if (bytes.length > MOST_BYTES) {
            throw new InvalidInputException("a mail may have 64 MiB");
        }
        if (!FIELD.matcher(new String(bytes, 0, Math.min(bytes.length, 1 << 16), ISO_8859_1))
                .find()) {
            throw new InvalidInputException(
                    "this is no mail: it has no From, To, Subject or Date; --format text reads it as it is");
        }
        Mail mail = Mail.parse(bytes);
        String own = Sha256.hex(mail.id() == null ? bytes : mail.id().getBytes(UTF_8))
                .substring(0, 16);
        add(input, mail, isOneOfMany ? input.id() + "#" + own : input.id());
    }

    private void add(Input input, Mail mail, String id) throws IOException {
        Document heading = mail.heading(id);
        String body = mail.body();
        String fingerprint = new Fingerprint(input.file(), Format.MAIL)
                .add(DocumentJson.write(heading.withId("mail")).toString())
                .add(body)
                .finish();
        if (sink.wants(id, fingerprint)) {
            Article article = mail.read(body, Articles.tabulation(input.shown(), input.notation(), listener));
            Part.of(
                            heading.withContents(article.text(), List.of()).withFingerprint(fingerprint),
                            QuotedMail.before(heading.time(), article.sentences()))
                    .forEach(sink::accept);
        }
        Set<String> names = new HashSet<>();
        for (Mail.Attachment attachment : mail.attachments()) {
            String name = names.add(attachment.name()) ? attachment.name() : names.size() + "-" + attachment.name();
            names.add(name);
            attach(input.inner(attachment.bytes(), name, id + "/" + name), attachment, heading);
        }
    }

    /** The message is kept whatever is wrong with what it carries. */
    private void attach(Input input, Mail.Attachment attachment, Document mail) {
        Format format = FileKinds.byName(attachment.name());
        try {
            if (format == Format.MAIL) {
                read(input, sink, listener::notice, listener);
            } else if (format == Format.TEXT || (format != null && Articles.reads(format))) {
                PartSink dated = new AmendingSink(
                        sink, document -> document.withTime(mail.time()).withMetadata(mail.metadata()));
                DocumentFile.read(input, format, dated, listener);
            } else if (!attachment.isPicture()) {
                listener.notice("Passed over " + input.shown() + ": Engram does not read attachments of this kind.");
            }
        } catch (InvalidInputException | IOException e) {
            String cause = String.valueOf(e.getMessage());
            listener.notice(
                    "Passed over " + (cause.startsWith(input.shown()) ? "" : input.shown() + ": ") + cause + ".");
        }
    }
}
