package dev.sagan.api;

import dev.sagan.access.Caller;
import dev.sagan.api.JournalJson.DayLog;
import dev.sagan.api.JournalJson.DayTrail;
import dev.sagan.api.JournalJson.EntryChange;
import dev.sagan.api.JournalJson.EntryList;
import dev.sagan.api.JournalJson.EntryReply;
import dev.sagan.api.JournalJson.EntryView;
import dev.sagan.api.JournalJson.NewEntry;
import dev.sagan.api.JournalJson.SnapshotAnswer;
import dev.sagan.api.JournalJson.SnapshotAsk;
import dev.sagan.api.JournalJson.SnapshotReply;
import dev.sagan.api.JournalJson.SnapshotSave;
import dev.sagan.api.JournalJson.TrailStep;
import dev.sagan.api.http.InputErrors;
import dev.sagan.inbox.Labels;
import dev.sagan.journal.DailyLog;
import dev.sagan.journal.LogEntry;
import dev.sagan.journal.Snapshots;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Transactions;
import dev.sagan.schedules.OwnersCalendar;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.Trail;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/daily-log")
@Tag(name = "Journal")
class DailyLogController {
    private final Transactions transactions;
    private final OwnersCalendar calendar;
    private final DailyLog log;
    private final Snapshots snapshots;
    private final Trail trail;
    private final Labels labels;

    DailyLogController(
            Transactions transactions,
            OwnersCalendar calendar,
            DailyLog log,
            Snapshots snapshots,
            Trail trail,
            Labels labels) {
        this.transactions = transactions;
        this.calendar = calendar;
        this.log = log;
        this.snapshots = snapshots;
        this.trail = trail;
        this.labels = labels;
    }

    @GetMapping
    @Operation(summary = "A day's entries, oldest first")
    DayLog getDailyLog(@RequestParam(required = false) @Nullable String day) {
        LocalDate date = queried(day);
        return new DayLog(
                date,
                calendar.zone().getId(),
                log.on(date).stream().map(EntryView::of).toList());
    }

    @PostMapping
    @Operation(summary = "Log a note, decision, blocker or result")
    EntryReply addLogEntry(@AuthenticationPrincipal Caller caller, @Valid @RequestBody NewEntry entry) {
        return EntryReply.of(log.add(
                calendar.parse(entry.day()), entry.kind(), entry.bodyMd(), about(entry), Callers.actor(caller)));
    }

    @PatchMapping("/{id}")
    @Operation(summary = "Change or restore an entry. One that a guest has been sent needs the approve scope")
    EntryReply changeLogEntry(
            @AuthenticationPrincipal Caller caller, @PathVariable UUID id, @RequestBody EntryChange change) {
        return EntryReply.of(transactions.call(() -> {
            LogEntry edited = log.edit(caller, id, change.kind(), change.bodyMd());
            return change.archived() == null ? edited : log.setArchived(caller, id, change.archived());
        }));
    }

    @DeleteMapping("/{id}")
    @Operation(summary = "Archive an entry")
    Ok archiveLogEntry(@AuthenticationPrincipal Caller caller, @PathVariable UUID id) {
        log.setArchived(caller, id, true);
        return Ok.DONE;
    }

    @GetMapping("/entries")
    @Operation(summary = "The entries of all days that hold every word of q, newest first")
    EntryList findLogEntries(
            @RequestParam(defaultValue = "") String q,
            @RequestParam(required = false) @Nullable String kind,
            @Valid @ParameterObject Page page) {
        List<LogEntry> found =
                log.find(InputErrors.queryCode("kind", LogEntry.Kind.class, kind), q, page.limitOr(50), page.start());
        return new EntryList(found.stream().map(EntryView::of).toList());
    }

    @GetMapping("/trail")
    @Operation(summary = "What was done on a day, and why, newest first")
    DayTrail getDailyTrail(@RequestParam(required = false) @Nullable String day, @Valid @ParameterObject Page page) {
        LocalDate date = queried(day);
        List<Trail.Step> steps = trail.between(
                calendar.startOf(date), calendar.startOf(date.plusDays(1)), page.limitOr(Page.LARGEST), page.start());
        return new DayTrail(
                date,
                steps.stream()
                        .map(step -> TrailStep.of(step, labels.of(step.entity())))
                        .toList());
    }

    @GetMapping("/clean-result")
    @Operation(summary = "A day's snapshot, or null")
    SnapshotReply getSnapshot(@RequestParam(required = false) @Nullable String day) {
        return new SnapshotReply(snapshots.find(queried(day)).orElse(null));
    }

    @PostMapping("/clean-result/question")
    @Operation(summary = "Start a day's snapshot, or start it over, with one question")
    SnapshotReply askSnapshotQuestion(@RequestBody SnapshotAsk ask) {
        return new SnapshotReply(snapshots.ask(calendar.parse(ask.day())));
    }

    @PostMapping("/clean-result/draft")
    @Operation(summary = "Answer the question, and have the snapshot drafted")
    SnapshotReply draftSnapshot(@Valid @RequestBody SnapshotAnswer answer) {
        return new SnapshotReply(snapshots.answer(calendar.parse(answer.day()), answer.answer()));
    }

    @PostMapping("/clean-result/save")
    @Operation(summary = "Put the draft, or an edit of it, in the log as a result")
    SnapshotReply saveSnapshot(@AuthenticationPrincipal Caller caller, @RequestBody SnapshotSave save) {
        return new SnapshotReply(snapshots.save(caller, calendar.parse(save.day()), save.bodyMd()));
    }

    private LocalDate queried(@Nullable String day) {
        try {
            return calendar.parse(day);
        } catch (Refusal notADay) {
            throw InputErrors.query("day", "must be a date such as 2026-03-29, today or yesterday");
        }
    }

    private @Nullable Entity about(NewEntry entry) {
        if (entry.entityKind() == null && entry.entityId() == null) {
            return null;
        }
        if (entry.entityKind() == null || entry.entityId() == null) {
            throw Refusal.invalid("Give entityKind and entityId together.");
        }
        var about = new Entity(entry.entityKind(), entry.entityId());
        labels.of(about);
        return about;
    }
}
