package dev.sagan.search;

import java.util.List;

/**
 * A record that resembles a text.
 *
 * @param score from 0 to 1. Above {@link Likeness#RELATED} it is on the same subject, and near 1 it says the same
 * @param sharedWords as the text has them, the most telling first
 */
public record Alike(Found found, double score, List<String> sharedWords) {}
