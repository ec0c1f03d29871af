package dev.sagan.references;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A BibTeX entry as it was written.
 *
 * @param fields by lower-case name, in LaTeX
 */
public record BibEntry(String type, String key, Map<String, String> fields) {
    /** What its owner noted on it in Zotero or Mendeley, as paragraphs. Empty if nothing. */
    public String notes() {
        return Stream.of(fields.getOrDefault("annote", fields.getOrDefault("annotation", ""))
                        .split("\\\\par\\b"))
                .map(Latex::toText)
                .filter(note -> !note.isEmpty())
                .collect(Collectors.joining("\n\n"));
    }

    public BibEntry without(Collection<String> names) {
        Map<String, String> kept = new LinkedHashMap<>(fields);
        kept.keySet().removeAll(names);
        return new BibEntry(type, key, kept);
    }
}
