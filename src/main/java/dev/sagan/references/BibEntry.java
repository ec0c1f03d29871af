package dev.sagan.references;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A BibTeX entry as it was written.
 *
 * @param fields by lower-case name, in LaTeX
 */
public record BibEntry(String type, String key, Map<String, String> fields) {
    public BibEntry without(Collection<String> names) {
        Map<String, String> kept = new LinkedHashMap<>(fields);
        kept.keySet().removeAll(names);
        return new BibEntry(type, key, kept);
    }
}
