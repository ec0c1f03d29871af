package dev.sagan.literature;

import static dev.sagan.platform.schema.Tables.CITED_PAPERS;

import dev.sagan.literature.CitedPaper.Status;
import dev.sagan.literature.outside.Arxiv;
import dev.sagan.literature.outside.Dois;
import dev.sagan.literature.outside.FetchFailure;
import dev.sagan.literature.outside.Patience;
import dev.sagan.literature.outside.PoliteClient;
import dev.sagan.literature.outside.SemanticScholar;
import dev.sagan.platform.database.Changes;
import dev.sagan.platform.schema.tables.records.CitedPapersRecord;
import dev.sagan.platform.tasks.Next;
import dev.sagan.platform.tasks.TaskHandler;
import dev.sagan.references.ArxivId;
import dev.sagan.references.Doi;
import dev.sagan.references.Identifier;
import dev.sagan.references.PaperMentions;
import dev.sagan.references.Reference;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Looks cited papers up in the catalogs. It fetches no address that an agent wrote, which would be a way out of its sandbox. */
@Component
class CitationChecker implements TaskHandler<CheckCitedPapers> {
    private static final int BATCH = 25;
    private static final String TITLE = "title:";

    private final DSLContext db;
    private final Changes changes;
    private final LibrarySettings settings;

    CitationChecker(DSLContext db, Changes changes, LibrarySettings settings) {
        this.db = db;
        this.changes = changes;
        this.settings = settings;
    }

    @Override
    public Class<CheckCitedPapers> type() {
        return CheckCitedPapers.class;
    }

    @Override
    public Next run(CheckCitedPapers task) {
        if (!settings.checksCited()) {
            db.update(CITED_PAPERS)
                    .set(CITED_PAPERS.DUE, false)
                    .where(CITED_PAPERS.DUE)
                    .execute();
            return Next.DONE;
        }
        List<String> due = db.select(CITED_PAPERS.KEY)
                .from(CITED_PAPERS)
                .where(CITED_PAPERS.DUE)
                .orderBy(CITED_PAPERS.KEY)
                .limit(BATCH)
                .fetch(CITED_PAPERS.KEY);
        if (due.isEmpty()) {
            return Next.DONE;
        }
        List<ArxivId> arxivIds =
                due.stream().flatMap(key -> ArxivId.parse(key).stream()).toList();
        List<String> keys = arxivIds.isEmpty()
                ? due.subList(0, 1)
                : arxivIds.stream().map(Identifier::key).toList();
        try {
            check(settings.client(Patience.BACKGROUND), arxivIds, keys.getFirst());
        } catch (FetchFailure failure) {
            keys.forEach(key -> store(key, Status.UNCHECKED, null, failure.getMessage()));
        }
        changes.announceToAll();
        return new Next.AgainAfter(Duration.ZERO);
    }

    @Override
    public void giveUp(CheckCitedPapers task, Throwable cause) {
        db.fetch(CITED_PAPERS, CITED_PAPERS.DUE.isTrue())
                .forEach(row -> store(
                        row.getKey(), Status.UNCHECKED, null, "The look-up failed. The server's log has the cause."));
    }

    private void check(PoliteClient client, List<ArxivId> arxivIds, String key) throws FetchFailure {
        if (!arxivIds.isEmpty()) {
            Map<ArxivId, Reference> found = new Arxiv(client).lookUp(arxivIds);
            arxivIds.forEach(id -> conclude(id.key(), found.get(id), "arXiv has no paper with this id."));
        } else if (key.startsWith(TITLE)) {
            conclude(
                    key,
                    titled(client, key.substring(TITLE.length())).orElse(null),
                    "Neither Semantic Scholar nor arXiv has this title.");
        } else {
            conclude(
                    key,
                    new Dois(client)
                            .lookUp(new Doi(key.substring("doi:".length())))
                            .orElse(null),
                    "No such DOI is registered.");
        }
    }

    /** If Semantic Scholar cannot be asked, arXiv can still vouch for a title, but not rule it out. */
    private static Optional<Reference> titled(PoliteClient client, String title) throws FetchFailure {
        Optional<Reference> found;
        try {
            found = same(title, new SemanticScholar(client).titled(title));
        } catch (FetchFailure failure) {
            return Optional.of(same(title, new Arxiv(client).titled(title)).orElseThrow(() -> failure));
        }
        return found.isPresent() ? found : same(title, new Arxiv(client).titled(title));
    }

    private static Optional<Reference> same(String title, List<Reference> candidates) {
        return candidates.stream()
                .filter(paper -> PaperMentions.isSameTitle(title, paper.title()))
                .findFirst();
    }

    private void conclude(String key, @Nullable Reference paper, String otherwise) {
        store(key, paper == null ? Status.NOT_FOUND : Status.FOUND, paper, paper == null ? otherwise : null);
    }

    /** That a second look-up failed does not undo the first one's "not found". */
    private void store(String key, Status status, @Nullable Reference paper, @Nullable String note) {
        CitedPapersRecord row = db.fetchSingle(CITED_PAPERS, CITED_PAPERS.KEY.eq(key));
        if (status != Status.UNCHECKED || !row.getStatus().equals(Status.NOT_FOUND.code())) {
            row.setStatus(status.code())
                    .setTitle(paper == null || paper.isBare() ? null : paper.title())
                    .setUrl(paper == null ? null : paper.link().orElse(null))
                    .setNote(note);
        }
        row.setDue(false).setCheckedAt(Instant.now()).update();
    }
}
