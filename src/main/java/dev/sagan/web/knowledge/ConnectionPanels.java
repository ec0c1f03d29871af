package dev.sagan.web.knowledge;

import dev.sagan.access.Caller;
import dev.sagan.inbox.Label;
import dev.sagan.knowledge.BeliefUpdates;
import dev.sagan.knowledge.FollowUpLineage;
import dev.sagan.knowledge.Tie;
import dev.sagan.knowledge.Ties;
import dev.sagan.sharing.ReadersLabels;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.web.page.LinkedPage;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Reads a record's links for whoever is signed in, and hands them to each {@link LinkedPage}, whichever controller shows it. */
@Component
public class ConnectionPanels implements WebMvcConfigurer, HandlerInterceptor {

    private final Ties ties;
    private final ReadersLabels labels;
    private final FollowUpLineage lineage;
    private final BeliefUpdates updates;

    ConnectionPanels(Ties ties, ReadersLabels labels, FollowUpLineage lineage, BeliefUpdates updates) {
        this.ties = ties;
        this.labels = labels;
        this.lineage = lineage;
        this.updates = updates;
    }

    public Connections read(Entity record) {
        Caller reader = Caller.current();
        Function<Entity, Label> label = labels.of(reader);
        List<Tie> all = ties.of(record, reader);
        boolean hasFamily = reader.isOwner() && all.stream().anyMatch(tie -> tie.origin() == Tie.Origin.FOLLOW_UP);
        return new Connections(
                record,
                all.stream()
                        .map(tie -> new Connections.Row(tie, label.apply(tie.other())))
                        .toList(),
                hasFamily ? lineage.of(record.id()) : List.of(),
                reader.isOwner() && record.kind() == EntityKind.CLEAN_RESULT
                        ? updates.waitingOn(record.id())
                        : List.of());
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this);
    }

    @Override
    public void postHandle(
            HttpServletRequest request, HttpServletResponse response, Object handler, @Nullable ModelAndView view) {
        // A page with no frame is read by a share link, which leads to nothing else.
        if (view != null
                && view.getModel().containsKey("frame")
                && view.getModel().get("page") instanceof LinkedPage page) {
            view.addObject("connections", read(page.subject()));
        }
    }
}
