package dev.sagan.inbox;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something about machines or deadlines that waits for the owner.
 *
 * @param label the work that it concerns; null for an orphan or an account
 * @param usd what is at stake: a day's billing, or the most that the extensions cost
 * @param extensions one for each job that is near its deadline
 * @param href where it is settled
 */
public record MachineAlert(
        String key,
        InboxItem.Ask ask,
        @Nullable Label label,
        String title,
        String context,
        BigDecimal usd,
        List<Extension> extensions,
        String href,
        Instant since) {

    public String marker() {
        return label == null ? "" : label.marker();
    }
}
