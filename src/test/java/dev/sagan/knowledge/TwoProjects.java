package dev.sagan.knowledge;

import static dev.sagan.platform.schema.Tables.PROJECTS;
import static dev.sagan.testing.TestClient.owner;
import static dev.sagan.testing.TestServer.service;

import dev.sagan.schedules.OwnersCalendar;
import dev.sagan.schedules.ScheduledJob;
import dev.sagan.schedules.ScheduledRun;
import dev.sagan.schedules.Schedules;
import dev.sagan.timeline.Entity;
import dev.sagan.workflow.Lab;
import dev.sagan.writeups.Confidence;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jooq.DSLContext;

/** Two projects for a scan to compare. Closing it archives their beliefs, and dismisses what is still proposed. */
final class TwoProjects implements AutoCloseable {

    /** Other tests' projects, archived meanwhile, as their beliefs would take the scan's five places. */
    private final List<UUID> setAside = service(DSLContext.class)
            .update(PROJECTS)
            .set(PROJECTS.STATUS, "archived")
            .where(PROJECTS.STATUS.eq("active"))
            .returning(PROJECTS.ID)
            .fetch()
            .getValues(PROJECTS.ID);

    final UUID one = project();
    final UUID other = project();

    private final List<Belief> written = new ArrayList<>();

    Belief believe(UUID project, String title) {
        written.add(service(Beliefs.class)
                .create(BeliefContent.of(title, project).standing(BeliefStatus.ACTIVE, Confidence.LOW), Lab.OWNER));
        return written.getLast();
    }

    /** Runs a scan to its end. */
    ScheduledRun scan() {
        Schedules schedules = service(Schedules.class);
        UUID id = schedules
                .runNow(
                        ScheduledJob.Kind.INSIGHT_SCAN,
                        service(OwnersCalendar.class).today())
                .id();
        Lab.until(() -> schedules.get(id).completedAt() != null);
        return schedules.get(id);
    }

    /** Those that wait, between its own beliefs. */
    List<Insight> proposed() {
        List<Entity> own = written.stream().map(Belief::entity).toList();
        return service(Insights.class).waiting().stream()
                .filter(insight -> own.containsAll(List.of(insight.from(), insight.to())))
                .toList();
    }

    @Override
    public void close() {
        service(DSLContext.class)
                .update(PROJECTS)
                .set(PROJECTS.STATUS, "active")
                .where(PROJECTS.ID.in(setAside))
                .execute();
        written.forEach(belief -> owner().patch("/api/beliefs/" + belief.id(), Map.of("status", "archived"))
                .ok());
        service(Insights.class)
                .waiting()
                .forEach(insight -> service(Insights.class).dismiss(insight.id(), Lab.OWNER));
    }

    private static UUID project() {
        return UUID.fromString(owner().post("/api/projects", Map.of("title", "Scanned " + UUID.randomUUID()))
                .ok()
                .at("/project/id")
                .asString());
    }
}
