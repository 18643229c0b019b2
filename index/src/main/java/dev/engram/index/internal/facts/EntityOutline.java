package dev.engram.index.internal.facts;

import java.util.Map;
import java.util.Set;

/**
 * What a question about one entity needs, whatever the size of its collection.
 *
 * @param id the name of its table of one row
 * @param sample it in the first row, and some recent others below. Its blank cells are filled in from theirs, so that a field can be asked for
 *     which it lacks. So this is for writing programs, and never for running them.
 * @param had for each field, the values that it has had
 */
public record EntityOutline(String id, StoredTable sample, Map<String, Set<String>> had) {}
