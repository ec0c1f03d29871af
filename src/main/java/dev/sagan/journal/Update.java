package dev.sagan.journal;

import dev.sagan.experiments.Run;
import dev.sagan.results.CleanResult;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Something that the owner can send to a mentor. */
public sealed interface Update {
    Entity entity();

    /** The day whose page it is on. */
    LocalDate day();

    String title();

    boolean retracted();

    /** Its page for a guest. */
    default String href() {
        return "/mentor/updates/" + entity().kind().code() + "/" + entity().id();
    }

    record OfResult(CleanResult result, LocalDate day, Run.@Nullable Classification classification) implements Update {
        @Override
        public Entity entity() {
            return new Entity(EntityKind.CLEAN_RESULT, result.id());
        }

        @Override
        public String title() {
            return result.text().title();
        }

        @Override
        public boolean retracted() {
            return result.retraction() != null;
        }
    }

    record OfEntry(LogEntry entry) implements Update {
        @Override
        public Entity entity() {
            return entry.entity();
        }

        @Override
        public LocalDate day() {
            return entry.day();
        }

        @Override
        public String title() {
            return entry.title();
        }

        @Override
        public boolean retracted() {
            return entry.retracted();
        }
    }

    /** It counts as retracted if a result behind it is. */
    record OfDigest(Digest digest, LocalDate day, boolean retracted) implements Update {
        @Override
        public Entity entity() {
            return digest.entity();
        }

        @Override
        public String title() {
            return digest.title();
        }
    }
}
