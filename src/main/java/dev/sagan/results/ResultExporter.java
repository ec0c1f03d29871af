package dev.sagan.results;

import java.util.UUID;

/** Writes a result as one HTML file that needs nothing else. The pages implement it, as they know how a result looks. */
public interface ResultExporter {
    record File(String name, String html) {}

    File export(UUID resultId);
}
