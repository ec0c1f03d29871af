/** Streams rows out of CSV, TSV, JSON and JSON Lines files, as people and programs really save them. */
@NullMarked
package dev.sagan.evidence.table;

import org.jspecify.annotations.NullMarked;
