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
    /** A Word file is one document. */
    DOCX,
    /** A line is one document: a JSON object with the fields of the HTTP routes, such as "id" and "text". */
    JSONL,
    /** A line is one given fact: a subject, a relation and an object, between bars or as in a CSV or TSV file. */
    TRIPLES,
    /** A file is one table, whose fields are parted by commas, semicolons, tabs or bars. */
    CSV,
    /** The same as {@link #CSV}. */
    TSV,
    /** A workbook is one document, and each of its sheets a table. */
    XLSX,
    /** Each JSON object is a version of an entity, as a {@link RecordMapping} says: one on each line, or all in a list. */
    RECORDS
}
