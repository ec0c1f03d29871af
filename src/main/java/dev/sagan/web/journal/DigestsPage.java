package dev.sagan.web.journal;

import dev.sagan.journal.Digest;
import dev.sagan.schedules.Schedule;
import dev.sagan.web.page.Paged;
import java.time.LocalDate;

public record DigestsPage(Paged<Row> rows, Schedule schedule, LocalDate today) {
    public record Row(Digest digest, boolean out) {}
}
