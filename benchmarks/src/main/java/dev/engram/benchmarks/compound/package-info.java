/** Compound questions: MetaQA, Liang et al.'s comparison of learners, and the experiments of "Learning to Decompose". */
@NullMarked
package dev.engram.benchmarks.compound;

import org.jspecify.annotations.NullMarked;
