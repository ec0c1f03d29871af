package dev.sagan.web.knowledge;

import dev.sagan.schedules.Schedule;
import dev.sagan.web.page.Paged;

public record InsightsPage(Paged<InsightPage> insights, Schedule schedule, int proposedLinks) {}
