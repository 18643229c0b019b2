/**
 * Teaching and scoring, for programs that need more than {@code engram-ingest}. {@link dev.engram.training.QuestionFile} reads them, {@link
 * dev.engram.training.Training} teaches a model from them, and {@link
 * dev.engram.training.Evaluation} scores a model on them through a real store. Answering sees a question's
 * text and time, and nothing else of it.
 */
@NullMarked
package dev.engram.training;

import org.jspecify.annotations.NullMarked;
