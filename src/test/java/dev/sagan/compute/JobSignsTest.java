package dev.sagan.compute;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class JobSignsTest {
    private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

    private static String worry(int heartbeatMinute, int outputMinute, int nowMinute) {
        return JobSigns.worry(
                new Job.Signs(at(heartbeatMinute), at(outputMinute), 1, null, null), START, at(nowMinute));
    }

    private static Instant at(int minute) {
        return START.plus(Duration.ofMinutes(minute));
    }

    @Test
    void pointsOutAStoppedHeartbeatAndALongSilence() {
        assertThat(worry(59, 0, 59)).isNull();
        assertThat(worry(61, 0, 61)).contains("logged nothing");
        assertThat(worry(5, 5, 16)).contains("heartbeat has stopped");
    }
}
