package dev.sagan.journal;

import dev.sagan.experiments.Run;
import dev.sagan.timeline.Entity;
import dev.sagan.writeups.Confidence;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * Something that the owner has sent to a guest.
 *
 * @param day the day whose page it is on
 * @param accepted false for a result that the owner has not accepted
 * @param retracted whether it is a retracted result, or rests on one
 * @param run the run behind a result, which says whether the owner found it useful
 */
public record Update(
        Entity entity,
        LocalDate day,
        boolean accepted,
        boolean retracted,
        @Nullable Confidence confidence,
        @Nullable Run run) {}
