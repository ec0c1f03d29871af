package dev.sagan.literature;

import static dev.sagan.platform.schema.Tables.LIT_READINGS;
import static dev.sagan.platform.schema.Tables.LIT_SOURCES;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Changes;
import dev.sagan.platform.schema.tables.records.LitSourcesRecord;
import dev.sagan.references.WebAddress;
import dev.sagan.references.Words;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The sources that the owner has set up. There are none to begin with. */
@Service
public class PaperSources {
    public static final String PAGE = "/library/sources";
    public static final int USUAL_LIMIT = 200;

    private static final int HIGHEST_LIMIT = 1000;
    private static final int LONGEST_QUERY = 500;

    private final DSLContext db;
    private final Changes changes;

    PaperSources(DSLContext db, Changes changes) {
        this.db = db;
        this.changes = changes;
    }

    public List<PaperSource> all() {
        Map<UUID, PaperSource.Reading> latest = db.select(LIT_READINGS.fields())
                .distinctOn(LIT_READINGS.SOURCE_ID)
                .from(LIT_READINGS)
                .orderBy(LIT_READINGS.SOURCE_ID, LIT_READINGS.ENDED_AT.desc().nullsFirst())
                .fetchMap(LIT_READINGS.SOURCE_ID, row -> PaperSource.Reading.of(row.into(LIT_READINGS)));
        return db.selectFrom(LIT_SOURCES)
                .orderBy(LIT_SOURCES.CREATED_AT)
                .fetch(row -> read(row, latest.get(row.getId())));
    }

    public PaperSource get(UUID id) {
        return all().stream()
                .filter(source -> source.id().equals(id))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("There is no source " + id + "."));
    }

    /** Those that are on, and whose latest reading failed. */
    public List<PaperSource> failing() {
        return all().stream()
                .filter(source -> source.enabled() && source.hasFailed())
                .toList();
    }

    boolean isOn(PaperSource.Kind kind) {
        return db.fetchExists(LIT_SOURCES, LIT_SOURCES.KIND.eq(kind.code()), LIT_SOURCES.ENABLED.isTrue());
    }

    /** Each source that a run of the daily job read, with how that went. */
    public List<PaperSource> readIn(UUID runId) {
        return db.select()
                .from(LIT_READINGS)
                .join(LIT_SOURCES)
                .on(LIT_SOURCES.ID.eq(LIT_READINGS.SOURCE_ID))
                .where(LIT_READINGS.RUN_ID.eq(runId))
                .orderBy(LIT_SOURCES.CREATED_AT)
                .fetch(row -> read(row.into(LIT_SOURCES), PaperSource.Reading.of(row.into(LIT_READINGS))));
    }

    /** One that is there already is turned on. */
    public PaperSource add(PaperSource.Kind kind, String typed, @Nullable Integer limit) {
        LitSourcesRecord row = new LitSourcesRecord()
                .setId(UUID.randomUUID())
                .setKind(kind.code())
                .setQuery(kind == PaperSource.Kind.FEED ? feedAddress(typed) : words(typed))
                .setMostItems(checked(requireNonNullElse(limit, USUAL_LIMIT)))
                .setEnabled(true);
        UUID id = db.insertInto(LIT_SOURCES)
                .set(row)
                .onConflict(LIT_SOURCES.KIND, LIT_SOURCES.QUERY)
                .doUpdate()
                .set(LIT_SOURCES.ENABLED, true)
                .returning(LIT_SOURCES.ID)
                .fetchSingle(LIT_SOURCES.ID);
        return change(requireNonNull(id), null, limit);
    }

    /** Null leaves a value as it is. */
    public PaperSource change(UUID id, @Nullable Boolean enabled, @Nullable Integer limit) {
        PaperSource source = get(id);
        db.update(LIT_SOURCES)
                .set(LIT_SOURCES.ENABLED, requireNonNullElse(enabled, source.enabled()))
                .set(LIT_SOURCES.MOST_ITEMS, checked(requireNonNullElse(limit, source.limit())))
                .where(LIT_SOURCES.ID.eq(id))
                .execute();
        changes.announce(id);
        return get(id);
    }

    /** What it found stays. */
    public void remove(UUID id) {
        db.deleteFrom(LIT_SOURCES).where(LIT_SOURCES.ID.eq(get(id).id())).execute();
        changes.announce(id);
    }

    private static PaperSource read(LitSourcesRecord row, PaperSource.@Nullable Reading reading) {
        return new PaperSource(
                row.getId(),
                Coded.parse(PaperSource.Kind.class, row.getKind()),
                row.getQuery(),
                row.getMostItems(),
                row.getEnabled(),
                reading);
    }

    private static int checked(int limit) {
        if (limit < 1 || limit > HIGHEST_LIMIT) {
            throw Refusal.invalid("A source's limit is from 1 to " + HIGHEST_LIMIT + " items a day.");
        }
        return limit;
    }

    private static String words(String typed) {
        String query = Words.line(typed).replaceAll("[“”]", "\"");
        if (Words.folded(query).isEmpty() || query.length() > LONGEST_QUERY || query.contains("://")) {
            throw Refusal.invalid("Say what to look for, in up to " + LONGEST_QUERY
                    + " characters. For an address, choose the kind feed.");
        }
        return query;
    }

    private static String feedAddress(String typed) {
        WebAddress address = WebAddress.parse(
                        typed.contains("://") ? typed.replaceFirst("^\\s*feed:", "https:") : "https://" + typed.strip())
                .orElseThrow(() -> Refusal.invalid(
                        "A feed's address starts with https:// or http://, and has no password in it."));
        if (address.host().matches("(www\\.|mobile\\.)?(x|twitter)\\.com")) {
            throw Refusal.invalid(
                    "X has no feeds. Give the address of a service that turns this list into RSS or Atom.");
        }
        return address.url();
    }
}
