package dev.sagan.web.task;

import dev.sagan.deliveries.Deliveries;
import dev.sagan.deliveries.Delivery;
import dev.sagan.platform.Refusal;
import dev.sagan.web.experiment.Diff;
import org.springframework.stereotype.Component;

@Component
class DeliveryDiffs {
    private final Deliveries deliveries;

    DeliveryDiffs(Deliveries deliveries) {
        this.deliveries = deliveries;
    }

    /** A repository that has gone is no reason to withhold the report, so the cause stands in for the diff. */
    Diff of(Delivery delivery) {
        try {
            return Diff.parse(deliveries.diff(delivery));
        } catch (Refusal refusal) {
            return Diff.parse("The diff cannot be read. " + refusal.getMessage());
        }
    }
}
