/**
 * The Kafka roles. Not public API.
 *
 * <p>An encoder moves records from the <i>sources</i>, which are the partitions of the documents topic and of users'
 * topics, to the facts topic, with its offsets, in one transaction. A follower applies committed facts records in log
 * order, with its offsets, in one store batch. These invariants keep all replicas equal:
 *
 * <ul>
 *   <li>A follower reads the control topic to its end after each poll, so a record never reaches it before the change
 *       of a space that it depends on.
 *   <li>A writer reads the control topic between sending and committing, and aborts if one of its spaces has changed.
 *       So what was written for an earlier state of a space lies before the end that the facts topic had at the change.
 *   <li>The last record of a key is its latest version, so compaction changes no node's result. A key names its source,
 *       which has one encoder at a time; any other writer goes through an {@code Amendment}.
 *   <li>A delete is a record with a value. Tombstones only remove what no node needs, so none is harmed by missing one.
 *       A purge writes a delete again under its sealed id, with its first place in order, and only then erases it.
 * </ul>
 */
@NullMarked
package dev.engram.ingest.internal.kafka;

import org.jspecify.annotations.NullMarked;
