package dev.sagan.literature;

import static dev.sagan.platform.schema.Tables.AGENT_CITATIONS;
import static dev.sagan.platform.schema.Tables.AGENT_RUNS;
import static dev.sagan.platform.schema.Tables.CITED_PAPERS;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.sagan.agents.Role;
import dev.sagan.discussion.Topics;
import dev.sagan.literature.CitedPaper.Status;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Json;
import dev.sagan.platform.schema.tables.records.CitedPapersRecord;
import dev.sagan.platform.tasks.Tasks;
import dev.sagan.references.Mention;
import dev.sagan.references.PaperMentions;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Says whether the papers that a text cites exist, and has those looked up that have not been. */
@Service
public class CitedPapers {
    private static final Duration RETRY_FAILED = Duration.ofMinutes(30);
    private static final Duration RETRY_NOT_FOUND = Duration.ofDays(7);
    /** What these wrote is the record's own text, or has been replaced by it. */
    private static final List<String> AUTHORS = Stream.of(
                    Role.PLANNER, Role.WORK_PLANNER, Role.ANALYZER, Role.CLEAN_RESULT_DRAFTER, Role.REVISER)
            .map(Role::code)
            .toList();

    private final DSLContext db;
    private final Tasks tasks;
    private final Topics topics;
    private final LibrarySettings settings;
    private final Library library;

    CitedPapers(DSLContext db, Tasks tasks, Topics topics, LibrarySettings settings, Library library) {
        this.db = db;
        this.tasks = tasks;
        this.topics = topics;
        this.settings = settings;
        this.library = library;
    }

    /** The gravest first. It never waits for a look-up: pages hear of the end through {@code Changes}. */
    public List<CitedPaper> in(String text) {
        return judged(PaperMentions.in(text), Map.of());
    }

    /** In the record's text and plan as they stand, and in what its reviewers and other agents said. For an agent's run, in its answer. */
    public List<CitedPaper> on(Entity entity) {
        List<Mention> own = PaperMentions.in(topics.of(entity).wholeText());
        Map<Mention, String> others = new LinkedHashMap<>();
        db.select(AGENT_CITATIONS.MENTIONS, AGENT_RUNS.ROLE)
                .from(AGENT_CITATIONS)
                .join(AGENT_RUNS)
                .on(AGENT_RUNS.ID.eq(AGENT_CITATIONS.AGENT_RUN_ID))
                .where(
                        entity.kind() == EntityKind.AGENT_RUN
                                ? AGENT_RUNS.ID.eq(entity.id())
                                : AGENT_RUNS.SCOPE_ID.eq(entity.id()).and(AGENT_RUNS.ROLE.notIn(AUTHORS)))
                .orderBy(AGENT_RUNS.CREATED_AT.desc())
                .forEach(row -> Stream.of(Json.fromColumn(row.value1(), Mention[].class))
                        .forEach(mention -> others.putIfAbsent(
                                mention, Coded.parse(Role.class, row.value2()).words())));
        own.forEach(others::remove);
        return judged(
                Stream.concat(own.stream(), others.keySet().stream())
                        .limit(PaperMentions.MOST)
                        .toList(),
                others);
    }

    List<CitedPaper> judged(List<Mention> mentions, Map<Mention, String> citedBy) {
        if (mentions.isEmpty()) {
            return List.of();
        }
        Set<String> keys =
                mentions.stream().flatMap(mention -> mention.key().stream()).collect(toSet());
        Map<String, CitedPapersRecord> known =
                db.fetch(CITED_PAPERS, CITED_PAPERS.KEY.in(keys)).intoMap(CITED_PAPERS.KEY);
        boolean checks = settings.checksCited();
        List<String> wanted = keys.stream()
                .filter(key -> checks && isStale(known.get(key)))
                .sorted()
                .toList();
        if (!wanted.isEmpty()) {
            wanted.forEach(key -> db.insertInto(CITED_PAPERS)
                    .set(CITED_PAPERS.KEY, key)
                    .set(CITED_PAPERS.STATUS, Status.PENDING.code())
                    .onConflict(CITED_PAPERS.KEY)
                    .doUpdate()
                    .set(CITED_PAPERS.DUE, true)
                    .execute());
            tasks.enqueue(new CheckCitedPapers());
        }
        return mentions.stream()
                .map(mention -> judge(mention, known.get(mention.key().orElse("")), checks, citedBy.get(mention)))
                .sorted(Comparator.comparing(CitedPaper::status))
                .toList();
    }

    private static boolean isStale(@Nullable CitedPapersRecord row) {
        if (row == null) {
            return true;
        }
        Status status = Coded.parse(Status.class, row.getStatus());
        return !row.getDue()
                && status != Status.FOUND
                && (row.getCheckedAt() == null
                        || row.getCheckedAt()
                                .plus(status == Status.NOT_FOUND ? RETRY_NOT_FOUND : RETRY_FAILED)
                                .isBefore(Instant.now()));
    }

    private CitedPaper judge(Mention mention, @Nullable CitedPapersRecord row, boolean checks, @Nullable String by) {
        Status status = row == null ? Status.PENDING : Coded.parse(Status.class, row.getStatus());
        if (row != null && status == Status.FOUND) {
            return found(mention, row.getTitle(), row.getUrl(), "", by);
        }
        // An id that its own registry lacks is not made real by being in the library.
        Optional<LitItem> held = mention.id() == null
                ? Optional.ofNullable(mention.title()).flatMap(library::titled)
                : mention.key().filter(key -> status != Status.NOT_FOUND).flatMap(library::knownAs);
        if (held.isPresent() && !held.get().reference().authors().isEmpty()) {
            return found(mention, held.get().title(), held.get().href(), "It is in your library.", by);
        }
        if (mention.key().isEmpty()) {
            return unfound(mention, Status.UNCHECKED, "It has no id or title to look up.", by);
        }
        if (status == Status.PENDING && !checks) {
            return unfound(mention, Status.UNCHECKED, "Look-ups are off. Turn them on under Library, Sources.", by);
        }
        return unfound(mention, status, row == null ? "" : requireNonNullElse(row.getNote(), ""), by);
    }

    private static CitedPaper found(
            Mention mention, @Nullable String title, String url, String note, @Nullable String by) {
        boolean other = mention.title() != null && title != null && !PaperMentions.isSameTitle(mention.title(), title);
        return new CitedPaper(
                mention.words(),
                mention.id(),
                other ? Status.OTHER_TITLE : Status.FOUND,
                title,
                url,
                other ? mention.id() + " is “" + title + "”." : note,
                by);
    }

    private static CitedPaper unfound(Mention mention, Status status, String note, @Nullable String by) {
        return new CitedPaper(mention.words(), mention.id(), status, null, null, note, by);
    }
}
