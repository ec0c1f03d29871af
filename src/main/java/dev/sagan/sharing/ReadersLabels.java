package dev.sagan.sharing;

import dev.sagan.access.Caller;
import dev.sagan.inbox.Label;
import dev.sagan.inbox.Labels;
import dev.sagan.timeline.Entity;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.springframework.stereotype.Service;

/** Names records as a reader may see them. It checks no permission. */
@Service
public class ReadersLabels {

    private final Labels labels;
    private final Discretion discretion;

    ReadersLabels(Labels labels, Discretion discretion) {
        this.labels = labels;
        this.discretion = discretion;
    }

    public Function<Entity, Label> of(Caller reader) {
        if (reader.isOwner()) {
            return labels::of;
        }
        UnaryOperator<String> filter = discretion.filter();
        return entity -> {
            Label own = labels.of(entity);
            return new Label(entity, own.marker(), filter.apply(own.title()), GuestView.hrefOf(entity));
        };
    }
}
