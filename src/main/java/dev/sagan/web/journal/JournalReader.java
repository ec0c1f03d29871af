package dev.sagan.web.journal;

import static java.util.Objects.requireNonNullElseGet;

import dev.sagan.access.Account;
import dev.sagan.access.Permissions;
import dev.sagan.discussion.Comments;
import dev.sagan.inbox.Label;
import dev.sagan.inbox.Labels;
import dev.sagan.journal.DailyLog;
import dev.sagan.journal.LogEntry;
import dev.sagan.journal.Snapshots;
import dev.sagan.schedules.OwnersCalendar;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.Trail;
import dev.sagan.web.page.Paged;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads the log and the trail for pages. */
@Component
class JournalReader {
    private final OwnersCalendar calendar;
    private final DailyLog log;
    private final Snapshots snapshots;
    private final Trail trail;
    private final Labels labels;
    private final Permissions permissions;
    private final Comments comments;

    JournalReader(
            OwnersCalendar calendar,
            DailyLog log,
            Snapshots snapshots,
            Trail trail,
            Labels labels,
            Permissions permissions,
            Comments comments) {
        this.calendar = calendar;
        this.log = log;
        this.snapshots = snapshots;
        this.trail = trail;
        this.labels = labels;
        this.permissions = permissions;
        this.comments = comments;
    }

    DayPage day(LocalDate day) {
        return new DayPage(
                day,
                calendar.today(),
                calendar.zone(),
                calendar.isZoneChosen(),
                log.on(day).reversed().stream().map(this::row).toList(),
                log.archivedOn(day).stream().map(this::row).toList(),
                snapshots.find(day).orElse(null),
                trail(day, 1).rows());
    }

    EntriesPage entries(LogEntry.@Nullable Kind kind, String words, int page) {
        String path = EntriesPage.href(kind, words);
        return new EntriesPage(
                kind,
                words,
                calendar.zone(),
                Paged.<LogEntry>read(path, page, (limit, offset) -> log.find(kind, words, limit, offset))
                        .map(this::row));
    }

    TrailPage trail(@Nullable LocalDate day, int page) {
        Instant from = day == null ? Instant.EPOCH : calendar.startOf(day);
        Instant until =
                calendar.startOf(requireNonNullElseGet(day, calendar::today).plusDays(1));
        Paged<Trail.Step> steps = Paged.read(
                day == null ? "/log" : "/log/" + day,
                page,
                (limit, offset) -> trail.between(from, until, limit, offset));
        Map<Entity, Label> named = new HashMap<>();
        return new TrailPage(
                day,
                calendar.zone(),
                steps.map(step -> new StepRow(step, named.computeIfAbsent(step.entity(), labels::of))));
    }

    EntryRow row(LogEntry entry) {
        return new EntryRow(
                entry,
                entry.about().map(labels::of).orElse(null),
                guestsOf(entry.sendable()),
                comments.on(entry.entity()).size());
    }

    List<String> guestsOf(Entity entity) {
        return permissions.readers(entity).stream()
                .filter(reader -> reader.role() != Account.Role.OWNER)
                .map(Account::name)
                .toList();
    }
}
