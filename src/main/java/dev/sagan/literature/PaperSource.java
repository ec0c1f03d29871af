package dev.sagan.literature;

import dev.sagan.literature.outside.Arxiv;
import dev.sagan.literature.outside.Feeds;
import dev.sagan.literature.outside.Finder;
import dev.sagan.literature.outside.HackerNews;
import dev.sagan.literature.outside.OpenReview;
import dev.sagan.literature.outside.PoliteClient;
import dev.sagan.literature.outside.SemanticScholar;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Texts;
import dev.sagan.platform.schema.tables.records.LitReadingsRecord;
import dev.sagan.references.WebAddress;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Something that the daily job reads.
 *
 * @param limit how many items one reading takes at most
 * @param latest its latest reading
 */
public record PaperSource(
        UUID id,
        Kind kind,
        String query,
        int limit,
        boolean enabled,
        @Nullable Reading latest) {
    public enum Kind implements Coded {
        ARXIV("arXiv", 7),
        FEED("Feed", 30),
        SEMANTIC_SCHOLAR("Semantic Scholar", 30),
        HACKER_NEWS("Hacker News", 2),
        OPENREVIEW("OpenReview", 0);

        private final String label;
        private final int lagDays;

        Kind(String label, int lagDays) {
            this.label = label;
            this.lagDays = lagDays;
        }

        public String label() {
            return label;
        }

        /** How long after an item's own date the source may first show it. A reading goes back that much further. */
        int lagDays() {
            return lagDays;
        }

        Finder finder(PoliteClient client) {
            return switch (this) {
                case ARXIV -> new Arxiv(client);
                case FEED -> new Feeds(client);
                case SEMANTIC_SCHOLAR -> new SemanticScholar(client);
                case HACKER_NEWS -> new HackerNews(client);
                case OPENREVIEW -> new OpenReview(client);
            };
        }
    }

    /**
     * How one run of the daily job fared with it.
     *
     * @param added how many of those that it found were new to the library
     * @param note why it failed, or that it stopped at its limit
     */
    public record Reading(
            Status status,
            int found,
            int added,
            @Nullable String note,
            @Nullable Instant endedAt) {
        public enum Status implements Coded {
            PENDING,
            READ,
            FAILED
        }

        public String words() {
            String count = added + " new of " + found + ".";
            return switch (status) {
                case PENDING -> "Being read.";
                case READ -> note == null ? count : count + " " + note;
                case FAILED -> note + (found == 0 ? "" : " Before that: " + count);
            };
        }

        static Reading of(LitReadingsRecord row) {
            return new Reading(
                    Coded.parse(Status.class, row.getStatus()),
                    row.getFound(),
                    row.getAdded(),
                    row.getNote(),
                    row.getEndedAt());
        }
    }

    /** A feed's address may hold a token, so only its host is named. */
    public String name() {
        return kind == Kind.FEED
                ? WebAddress.parse(query).orElseThrow().host()
                : kind.label() + ": " + Texts.cut(query, 80);
    }

    public boolean isBeingRead() {
        return latest != null && latest.status() == Reading.Status.PENDING;
    }

    public boolean hasFailed() {
        return latest != null && latest.status() == Reading.Status.FAILED;
    }
}
