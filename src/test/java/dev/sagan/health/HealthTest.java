package dev.sagan.health;

import static dev.sagan.platform.schema.Tables.SCHEDULED_TASKS;
import static dev.sagan.testing.TestClient.owner;
import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.health.HealthCheck.Grade;
import dev.sagan.health.HealthCheck.Section;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jooq.DSLContext;
import org.junit.jupiter.api.Test;

class HealthTest {
    @Test
    void everyPartIsReported() {
        assertThat(owner().get("/api/admin/health").ok().path("checks").findValuesAsString("section"))
                .contains("queues", "schedule", "providers", "backends", "channels", "storage");
    }

    @Test
    void aTaskThatKeepsFailingIsListedFirst() {
        DSLContext db = service(DSLContext.class);
        db.insertInto(SCHEDULED_TASKS)
                .set(SCHEDULED_TASKS.TASK_NAME, "Stumbling")
                .set(SCHEDULED_TASKS.TASK_INSTANCE, "one")
                .set(SCHEDULED_TASKS.EXECUTION_TIME, Instant.now().plus(Duration.ofDays(1)))
                .set(SCHEDULED_TASKS.PICKED, false)
                .set(SCHEDULED_TASKS.CONSECUTIVE_FAILURES, 3)
                .set(SCHEDULED_TASKS.VERSION, 1L)
                .execute();
        try {
            assertThat(owner().with("Accept", "text/html").get("/admin/health").text())
                    .containsSubsequence("Needs attention", "Stumbling", "Failed 3 times in a row", "<h2>Queues");
        } finally {
            db.deleteFrom(SCHEDULED_TASKS)
                    .where(SCHEDULED_TASKS.TASK_NAME.eq("Stumbling"))
                    .execute();
        }
    }

    @Test
    void aCheckThatBreaksIsAFailureOfItsOwnSection() {
        HealthChecks broken = new HealthChecks() {
            @Override
            public Section section() {
                return Section.STORAGE;
            }

            @Override
            public List<HealthCheck> check(boolean probe) {
                throw new IllegalStateException("Broken on purpose");
            }
        };

        assertThat(Health.ask(broken, false))
                .singleElement()
                .returns(Section.STORAGE, HealthCheck::section)
                .returns(Grade.FAILED, HealthCheck::status);
    }
}
