/**
 * Joins an encoder and its answerers into the parts that a model file can have: stories, triples, English, a domain and tables.
 *
 * <p>Each knows the names of its entries in the file, which are part of the format, and leaves the work to the stages before it.
 */
@NullMarked
package dev.engram.machine.internal.skills;

import org.jspecify.annotations.NullMarked;
