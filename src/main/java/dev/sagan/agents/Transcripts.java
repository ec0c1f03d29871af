package dev.sagan.agents;

import static dev.sagan.platform.schema.Tables.AGENT_RUN_EVENTS;

import dev.sagan.platform.Json;
import dev.sagan.platform.Secrets;
import dev.sagan.platform.database.Changes;
import dev.sagan.platform.schema.tables.records.AgentRunEventsRecord;
import dev.sagan.platform.schema.tables.records.AgentRunsRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** The events of runs. Nothing gets in unredacted. */
@Component
class Transcripts {
    private static final int LONGEST_TEXT = 50_000;
    private static final int LONGEST_TOOL_TEXT = 4_000;

    private final DSLContext db;
    private final Secrets secrets;
    private final Changes changes;

    Transcripts(DSLContext db, Secrets secrets, Changes changes) {
        this.db = db;
        this.secrets = secrets;
        this.changes = changes;
    }

    /** The caller holds the run's row lock. */
    void append(AgentRunsRecord run, List<NewRunEvent> events) {
        if (events.isEmpty()) {
            return;
        }
        Cleaner cleaner = new Cleaner(secrets.redactor());
        long position = db.select(DSL.coalesce(DSL.max(AGENT_RUN_EVENTS.POSITION), 0L))
                .from(AGENT_RUN_EVENTS)
                .where(AGENT_RUN_EVENTS.RUN_ID.eq(run.getId()))
                .fetchSingle()
                .value1();
        List<AgentRunEventsRecord> rows = new ArrayList<>();
        for (NewRunEvent event : events) {
            rows.add(row(event, cleaner).setRunId(run.getId()).setPosition(++position));
        }
        db.batchInsert(rows).execute();
        run.setLastEventAt(Instant.now()).update();
        changes.announce(run.getId());
    }

    private static AgentRunEventsRecord row(NewRunEvent event, Cleaner cleaner) {
        String type = event.eventType();
        int limit = type.equals(NewRunEvent.TOOL_CALL) || type.equals(NewRunEvent.TOOL_RESULT)
                ? LONGEST_TOOL_TEXT
                : LONGEST_TEXT;
        return new AgentRunEventsRecord()
                .setId(UUID.randomUUID())
                .setEventType(cleaner.text(type))
                .setBody(event.body() == null ? null : cleaner.text(event.body(), limit))
                .setMetadata(event.metadata() == null ? null : Json.toColumn(cleaner.json(event.metadata(), limit)));
    }

    List<AgentRunEvent> read(UUID runId, long afterPosition, int limit) {
        return db.selectFrom(AGENT_RUN_EVENTS)
                .where(AGENT_RUN_EVENTS.RUN_ID.eq(runId).and(AGENT_RUN_EVENTS.POSITION.gt(afterPosition)))
                .orderBy(AGENT_RUN_EVENTS.POSITION)
                .limit(limit)
                .fetch(row -> new AgentRunEvent(
                        row.getId(),
                        row.getRunId(),
                        row.getPosition(),
                        row.getEventType(),
                        row.getBody(),
                        Json.fromNullableColumn(row.getMetadata(), JsonNode.class),
                        row.getCreatedAt()));
    }
}
