package dev.sagan.journal;

import static dev.sagan.platform.schema.Tables.WEEKLY_DIGESTS;

import dev.sagan.access.Accounts;
import dev.sagan.agents.AgentRequest;
import dev.sagan.agents.Material;
import dev.sagan.agents.Role;
import dev.sagan.notifications.Notice;
import dev.sagan.notifications.NotificationKind;
import dev.sagan.notifications.Notifier;
import dev.sagan.platform.schema.tables.records.WeeklyDigestsRecord;
import dev.sagan.schedules.Cadence;
import dev.sagan.schedules.CappedAgents;
import dev.sagan.schedules.CappedAgents.Reply;
import dev.sagan.schedules.ScheduledJob;
import dev.sagan.schedules.ScheduledRun;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.jooq.DSLContext;
import org.springframework.stereotype.Component;

/** Stores a digest from the facts at once, then lets an agent improve on it. One that is edited or passed on is never replaced. */
@Component
class DigestJob implements ScheduledJob {
    private final DSLContext db;
    private final WeekFacts weekFacts;
    private final Digests digests;
    private final CappedAgents agents;
    private final Notifier notifier;
    private final Accounts accounts;

    DigestJob(
            DSLContext db,
            WeekFacts weekFacts,
            Digests digests,
            CappedAgents agents,
            Notifier notifier,
            Accounts accounts) {
        this.db = db;
        this.weekFacts = weekFacts;
        this.digests = digests;
        this.agents = agents;
        this.notifier = notifier;
        this.accounts = accounts;
    }

    @Override
    public ScheduledJob.Kind kind() {
        return ScheduledJob.Kind.WEEKLY_DIGEST;
    }

    @Override
    public Cadence cadence() {
        return Cadence.weekly(DayOfWeek.SUNDAY, LocalTime.of(22, 0));
    }

    @Override
    public ScheduledJob.Progress advance(ScheduledRun run) {
        LocalDate monday = Digest.weekOf(run);
        WeeklyDigestsRecord row = db.selectFrom(WEEKLY_DIGESTS)
                .where(WEEKLY_DIGESTS.WEEK_START.eq(monday))
                .forNoKeyUpdate()
                .fetchOne();
        if (row != null && (row.getEditedAt() != null || digests.isOut(Digest.of(row)))) {
            agents.cancel(key(run));
            return new ScheduledJob.Progress.Skipped(
                    "You have edited or shared that week's digest, so it stays as it is.");
        }
        if (row == null || !row.getDraftedIn().equals(run.id())) {
            WeekFacts.Facts facts = weekFacts.of(monday);
            if (facts.quiet() && !run.byHand()) {
                return new ScheduledJob.Progress.Skipped("Nothing was logged or done that week.");
            }
            row = row == null
                    ? db.newRecord(WEEKLY_DIGESTS)
                            .setId(UUID.randomUUID())
                            .setWeekStart(monday)
                            .setRevision(0)
                    : row;
            write(row, facts.markdown())
                    .setFactsMd(facts.markdown())
                    .setResultIds(facts.resultIds().toArray(UUID[]::new))
                    .setDraftedIn(run.id())
                    .setAgentRunId(null)
                    .setNote(null)
                    .store();
        }
        return improve(run, row);
    }

    private ScheduledJob.Progress improve(ScheduledRun run, WeeklyDigestsRecord row) {
        Digest digest = digests.get(row.getId());
        switch (agents.ask(AgentRequest.closedBook(
                key(run),
                Role.DIGEST_WRITER,
                digest.entity(),
                "Draft the digest of this week.",
                List.of(new Material("The week's facts", row.getFactsMd())),
                null))) {
            case Reply.Pending() -> {
                return new ScheduledJob.Progress.Waiting();
            }
            case Reply.None(String why) -> row.setNote(why);
            case Reply.Written(String text, UUID runId) ->
                flaw(text, row.getFactsMd())
                        .ifPresentOrElse(row::setNote, () -> write(row, text).setAgentRunId(runId));
        }
        row.update();
        String note = row.getNote() == null ? "Drafted by an agent." : "Drafted from the facts alone. " + row.getNote();
        if (!run.byHand()) {
            notifier.send(
                    Notice.of(
                            NotificationKind.SYSTEM,
                            "Your weekly digest is drafted",
                            note + " It has been sent to nobody.",
                            digest.href()),
                    List.of(accounts.owner().id()));
        }
        return new ScheduledJob.Progress.Completed(note, digest.href());
    }

    private static Optional<String> flaw(String text, String facts) {
        return WeekFacts.HEADINGS.stream()
                .filter(heading -> !text.toLowerCase(Locale.ROOT).contains(heading.toLowerCase(Locale.ROOT)))
                .findFirst()
                .map(heading -> "The agent's draft was refused: it had no part \"" + heading + "\".")
                .or(() -> JournalText.flawOfAgents(text, facts, Digests.LONGEST_BODY));
    }

    private static WeeklyDigestsRecord write(WeeklyDigestsRecord row, String body) {
        return row.setBodyMd(body).setRevision(row.getRevision() + 1).setUpdatedAt(Instant.now());
    }

    private static String key(ScheduledRun run) {
        return "digest:" + run.id();
    }
}
