/**
 * The values that go into a store and come out of it: documents, facts, spaces and pages, and what can go wrong.
 */
@NullMarked
package dev.engram.index;

import org.jspecify.annotations.NullMarked;
