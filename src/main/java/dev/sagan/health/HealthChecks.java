package dev.sagan.health;

import java.util.List;

/** Some of the Health page's lines. Every bean of this type is asked. */
interface HealthChecks {
    /** Where it is reported if these checks cannot be made at all. */
    HealthCheck.Section section();

    /** {@code probe} allows slow calls to other machines. */
    List<HealthCheck> check(boolean probe);
}
