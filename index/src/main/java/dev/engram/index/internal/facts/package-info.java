/** What answering reads, apart from any store: symbols' links, facts with their places, search results and tables. Also the
 * words, terms and limits that writing and reading must agree on. */
@NullMarked
package dev.engram.index.internal.facts;

import org.jspecify.annotations.NullMarked;
