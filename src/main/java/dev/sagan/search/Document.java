package dev.sagan.search;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the index is told of one record.
 *
 * @param passages the weightiest first
 */
public record Document(
        UUID id,
        String marker,
        String title,
        String href,
        Instant updatedAt,
        @Nullable UUID projectId,
        @Nullable UUID parentId,
        @Nullable String status,
        List<String> tags,
        @Nullable Outcome outcome,
        @Nullable String finding,
        List<Passage> passages) {

    public static Builder of(UUID id, String title, String href, Instant updatedAt) {
        return new Builder(id, title, href, updatedAt);
    }

    Document with(List<Passage> remarks) {
        List<Passage> all = Stream.concat(passages.stream(), remarks.stream()).toList();
        return new Document(
                id, marker, title, href, updatedAt, projectId, parentId, status, tags, outcome, finding, all);
    }

    /** Texts are Markdown or HTML, of any length. Those that are null or blank are left out. */
    public static final class Builder {
        private final UUID id;
        private final String title;
        private final String href;
        private final Instant updatedAt;
        private final List<Passage> passages = new ArrayList<>();
        private String marker = "";
        private @Nullable UUID projectId;
        private @Nullable UUID parentId;
        private @Nullable String status;
        private List<String> tags = List.of();
        private @Nullable Outcome outcome;
        private @Nullable String finding;

        private Builder(UUID id, String title, String href, Instant updatedAt) {
            this.id = id;
            this.title = title;
            this.href = href;
            this.updatedAt = updatedAt;
        }

        /** Such as "#12". A search for just that finds the record first. */
        public Builder marker(String name) {
            marker = name;
            return this;
        }

        public Builder project(@Nullable UUID project) {
            projectId = project;
            return this;
        }

        /** The record, other than a project, through which a guest may have been given this one. */
        public Builder within(@Nullable UUID parent) {
            parentId = parent;
            return this;
        }

        public Builder status(@Nullable String code) {
            status = code;
            return this;
        }

        public Builder tags(List<String> all) {
            tags = List.copyOf(all);
            return summary("Tags", String.join(", ", all));
        }

        /** {@code found} says it in a line. */
        public Builder outcome(@Nullable Outcome verdict, @Nullable String found) {
            outcome = verdict;
            finding = found;
            return this;
        }

        public Builder summary(String label, @Nullable String text) {
            return passage(Passage.Weight.SUMMARY, label, "", text);
        }

        public Builder detail(String label, @Nullable String text) {
            return passage(Passage.Weight.DETAIL, label, "", text);
        }

        public Builder passage(Passage.Weight weight, String label, String anchor, @Nullable String text) {
            if (text != null && !text.isBlank()) {
                passages.add(new Passage(weight, label, anchor, text));
            }
            return this;
        }

        public Document build() {
            List<Passage> sorted = passages.stream()
                    .sorted(Comparator.comparing(Passage::weight))
                    .toList();
            return new Document(
                    id, marker, title, href, updatedAt, projectId, parentId, status, tags, outcome, finding, sorted);
        }
    }
}
