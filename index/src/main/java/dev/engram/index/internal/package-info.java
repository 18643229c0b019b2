/** What is under this package is for Engram's own modules, and may change in any release. */
@NullMarked
package dev.engram.index.internal;

import org.jspecify.annotations.NullMarked;
