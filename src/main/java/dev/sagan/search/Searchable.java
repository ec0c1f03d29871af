package dev.sagan.search;

import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;

/**
 * Puts a kind of record in the index. Each table that it reads needs a line in {@code R__search_sources.sql}. A record's
 * comments and posted notes are added for it.
 */
public interface Searchable {
    RecordKind kind();

    /** Leaves out those that are gone, or should not be found. */
    List<Document> read(Collection<UUID> ids);

    static Searchable of(RecordKind kind, Function<Collection<UUID>, List<Document>> reader) {
        return new Searchable() {
            @Override
            public RecordKind kind() {
                return kind;
            }

            @Override
            public List<Document> read(Collection<UUID> ids) {
                return reader.apply(ids);
            }
        };
    }
}
