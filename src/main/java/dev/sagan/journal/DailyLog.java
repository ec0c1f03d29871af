package dev.sagan.journal;

import static dev.sagan.platform.schema.Tables.DAILY_LOG_ENTRIES;
import static dev.sagan.platform.schema.Tables.DAILY_SNAPSHOTS;
import static dev.sagan.platform.schema.Tables.RETRACTIONS;

import dev.sagan.access.Caller;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Changes;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.DailyLogEntriesRecord;
import dev.sagan.results.CleanResult;
import dev.sagan.results.ResultStatus;
import dev.sagan.schedules.OwnersCalendar;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.writeups.Syntax;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** What the owner noted, decided, was blocked by and found, day by day. */
@Service
public class DailyLog {
    public static final int LONGEST_ENTRY = 20_000;
    public static final int LONGEST_SEARCH = 200;

    private static final Pattern SPACES = Pattern.compile("\\s+", Pattern.UNICODE_CHARACTER_CLASS);

    private final DSLContext db;
    private final Transactions transactions;
    private final Changes changes;
    private final OwnersCalendar calendar;
    private final Recipients recipients;

    DailyLog(
            DSLContext db, Transactions transactions, Changes changes, OwnersCalendar calendar, Recipients recipients) {
        this.db = db;
        this.transactions = transactions;
        this.changes = changes;
        this.calendar = calendar;
        this.recipients = recipients;
    }

    /** The caller has checked that the record which it is about exists. Tomorrow is allowed: it is today in some time zone. */
    public LogEntry add(LocalDate day, LogEntry.Kind kind, String bodyMd, @Nullable Entity about, Actor author) {
        if (day.isAfter(calendar.today().plusDays(1))) {
            throw Refusal.invalid(
                    Days.brief(day) + " has not come yet. Log what has happened, and file a task for what is to come.");
        }
        DailyLogEntriesRecord row = new DailyLogEntriesRecord()
                .setId(UUID.randomUUID())
                .setDay(day)
                .setKind(kind.code())
                .setBodyMd(JournalText.checked("An entry", bodyMd, LONGEST_ENTRY))
                .setAuthorKind(author.kind())
                .setAuthorUserId(author.userId());
        if (about != null) {
            row.setEntityKind(about.kind().code()).setEntityId(about.id());
        }
        db.executeInsert(row);
        changes.announce(row.getId());
        return get(row.getId());
    }

    /** In the transaction that changed the result's status. A result is entered once, however often it is accepted. */
    public void noteIfAccepted(CleanResult result) {
        if (result.status() == ResultStatus.APPROVED
                && !db.fetchExists(
                        DAILY_LOG_ENTRIES,
                        DAILY_LOG_ENTRIES.ENTITY_ID.eq(result.id()),
                        DAILY_LOG_ENTRIES.AUTHOR_KIND.eq(Actor.SYSTEM.kind()))) {
            add(
                    calendar.today(),
                    LogEntry.Kind.CLEAN_RESULT,
                    "**" + Syntax.MARKDOWN.literal(result.text().title()) + "**\n\n"
                            + Syntax.MARKDOWN.literal(result.text().claim()),
                    new Entity(EntityKind.CLEAN_RESULT, result.id()),
                    Actor.SYSTEM);
        }
    }

    /** What is null stays. To change what a guest has been sent is to send them something, and needs the same scope. */
    public LogEntry edit(Caller caller, UUID id, LogEntry.@Nullable Kind kind, @Nullable String bodyMd) {
        requireMayChange(caller, id);
        DailyLogEntriesRecord changed = new DailyLogEntriesRecord();
        if (kind != null) {
            changed.setKind(kind.code());
        }
        if (bodyMd != null) {
            changed.setBodyMd(JournalText.checked("An entry", bodyMd, LONGEST_ENTRY));
        }
        return update(id, changed);
    }

    /** An archived entry is kept, but is in no list, draft or guest's page. To restore one that was sent is to send it again. */
    public LogEntry setArchived(Caller caller, UUID id, boolean archived) {
        if (!archived) {
            requireMayChange(caller, id);
        }
        return update(id, new DailyLogEntriesRecord().setArchivedAt(archived ? Instant.now() : null));
    }

    public LogEntry get(UUID id) {
        return where(DAILY_LOG_ENTRIES.ID.eq(id), 1, 0).stream()
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("There is no log entry " + id + "."));
    }

    /** Oldest first. */
    public List<LogEntry> on(LocalDate day) {
        return between(day, day);
    }

    public List<LogEntry> archivedOn(LocalDate day) {
        return where(
                DAILY_LOG_ENTRIES.DAY.eq(day).and(DAILY_LOG_ENTRIES.ARCHIVED_AT.isNotNull()), Integer.MAX_VALUE, 0);
    }

    /** Those that hold every one of the words, in any case. Newest first. */
    public List<LogEntry> find(LogEntry.@Nullable Kind kind, String words, int limit, int offset) {
        if (words.length() > LONGEST_SEARCH) {
            throw Refusal.invalid("A search may have up to " + LONGEST_SEARCH + " characters. Give fewer words.");
        }
        List<Condition> holdsWords = SPACES.splitAsStream(Texts.storable(words))
                .map(DAILY_LOG_ENTRIES.BODY_MD::containsIgnoreCase)
                .toList();
        return where(
                DAILY_LOG_ENTRIES
                        .ARCHIVED_AT
                        .isNull()
                        .and(DSL.and(holdsWords))
                        .and(kind == null ? DSL.noCondition() : DAILY_LOG_ENTRIES.KIND.eq(kind.code())),
                limit,
                offset);
    }

    List<LogEntry> between(LocalDate first, LocalDate last) {
        return where(
                        DAILY_LOG_ENTRIES.DAY.between(first, last).and(DAILY_LOG_ENTRIES.ARCHIVED_AT.isNull()),
                        Integer.MAX_VALUE,
                        0)
                .reversed();
    }

    private void requireMayChange(Caller caller, UUID id) {
        if (recipients.exist(get(id).entity())) {
            caller.requireApproveScope();
        }
    }

    private LogEntry update(UUID id, DailyLogEntriesRecord changed) {
        return transactions.call(() -> {
            db.update(DAILY_LOG_ENTRIES)
                    .set(changed.setUpdatedAt(Instant.now()))
                    .where(DAILY_LOG_ENTRIES.ID.eq(id))
                    .execute();
            changes.announce(id);
            return get(id);
        });
    }

    private List<LogEntry> where(Condition condition, int limit, int offset) {
        Field<Boolean> retracted = DSL.field(DSL.exists(DSL.selectOne()
                        .from(RETRACTIONS)
                        .where(RETRACTIONS.CLEAN_RESULT_ID.eq(DAILY_LOG_ENTRIES.ENTITY_ID))
                        .or(RETRACTIONS.CLEAN_RESULT_ID.eq(DSL.any(DAILY_SNAPSHOTS.RESULT_IDS)))))
                .as("retracted");
        return db.select(DAILY_LOG_ENTRIES.fields())
                .select(retracted)
                .from(DAILY_LOG_ENTRIES)
                .leftJoin(DAILY_SNAPSHOTS)
                .on(DAILY_SNAPSHOTS.ENTRY_ID.eq(DAILY_LOG_ENTRIES.ID))
                .where(condition)
                .orderBy(DAILY_LOG_ENTRIES.DAY.desc(), DAILY_LOG_ENTRIES.CREATED_AT.desc())
                .limit(limit)
                .offset(offset)
                .fetch(row -> read(row.into(DAILY_LOG_ENTRIES), row.get(retracted)));
    }

    private static LogEntry read(DailyLogEntriesRecord row, boolean retracted) {
        return new LogEntry(
                row.getId(),
                row.getDay(),
                Coded.parse(LogEntry.Kind.class, row.getKind()),
                row.getBodyMd(),
                row.getEntityKind() == null ? null : Coded.parse(EntityKind.class, row.getEntityKind()),
                row.getEntityId(),
                retracted,
                row.getAuthorKind(),
                row.getArchivedAt(),
                row.getCreatedAt(),
                row.getUpdatedAt());
    }
}
