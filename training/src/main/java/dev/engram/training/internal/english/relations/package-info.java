/** Many wordings of many relations, from which statements and nested questions are made. */
@NullMarked
package dev.engram.training.internal.english.relations;

import org.jspecify.annotations.NullMarked;
