/**
 * The decomposer of questions about prose. One pass of a small network tells what a question is after, which of its phrases must be
 * looked up first, which two things it compares, and what each of its words means as the name of a relation.
 */
@NullMarked
package dev.engram.machine.internal.questions;

import org.jspecify.annotations.NullMarked;
