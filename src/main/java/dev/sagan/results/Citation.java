package dev.sagan.results;

import dev.sagan.timeline.Entity;

/**
 * A record that rests on a result.
 *
 * @param how what the record does, as the start of a sentence that ends with the result: "Its plan mentions"
 */
public record Citation(Entity citing, String how) {}
