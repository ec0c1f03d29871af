package dev.sagan.writeups;

/**
 * One placeholder, and what it was filled with. Stored as JSON.
 *
 * @param line in the source, from 1
 * @param start with {@code end}, where it lies in the filled text, in UTF-16 units
 * @param placeholder as it was written, braces included
 * @param text what the reader sees, as plain text; of a sample its label, and of a figure its caption
 */
public record Binding(Part part, int line, int start, int end, String placeholder, String text, Bound value) {}
