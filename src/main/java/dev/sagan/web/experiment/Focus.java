package dev.sagan.web.experiment;

import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What the reader asked the experiment page for, by its query.
 *
 * @param job whose log to show
 * @param all the list to show whole
 */
public record Focus(@Nullable UUID job, @Nullable Listing all) {
    static final Focus NONE = new Focus(null, null);

    public enum Listing {
        JOBS,
        OUTPUTS,
        TIMELINE
    }

    public Focus on(UUID otherJob) {
        return new Focus(otherJob, all);
    }

    public Focus showing(Listing listing) {
        return new Focus(job, listing);
    }

    public String query() {
        return "?job=" + Objects.toString(job, "") + "&all=" + Objects.toString(all, "");
    }
}
