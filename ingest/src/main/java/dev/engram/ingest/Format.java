package dev.engram.ingest;

/** The kinds of input that Engram reads. */
public enum Format {
    /** A file is one document. Headings and code are told by their layout. */
    TEXT,
    /** A file is one document, whose first heading is its title. */
    MARKDOWN,
    /** A page is one document: the text that it shows. */
    HTML,
    /** A file is one document: the text of its pages. */
    PDF,
    /** The same as {@link #OFFICE}. */
    DOCX,
    /** A line is one document: a JSON object with the fields of the HTTP routes, such as "id" and "text". */
    JSONL,
    /** A line is one given fact: a subject, a relation and an object, between bars or as in a CSV or TSV file. */
    TRIPLES,
    /** A file is one table, whose fields are parted by commas, semicolons, tabs or bars. */
    CSV,
    /** The same as {@link #CSV}. */
    TSV,
    /** The same as {@link #OFFICE}. */
    XLSX,
    /** Each JSON object is a version of an entity, as a {@link RecordMapping} says: one on each line, or all in a list. */
    RECORDS,
    /** A file of Word, PowerPoint, Excel or OpenDocument, or in RTF or EPUB, is one document. Its contents tell which it is. */
    OFFICE,
    /** WebVTT or SubRip. A file is one document, whose sentences have their speakers and times. */
    CAPTIONS,
    /** One e-mail, or a mailbox of them. Each message is a document, and so is each attachment. */
    MAIL,
    /** JSON that Slack exported, or messages with a "role" and a "content". Each is a document. */
    CHAT
}
