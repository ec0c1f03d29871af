package dev.sagan.web.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sagan.literature.Library;
import dev.sagan.literature.LitItem;
import dev.sagan.literature.PaperSource;
import dev.sagan.schedules.Schedule;
import dev.sagan.web.page.Paged;
import java.util.List;
import java.util.Map;
import org.springframework.web.util.UriUtils;

/** {@code counts} is of the views that have a tab. */
public record LibraryPage(
        Library.Query query,
        Paged<LitItem> papers,
        Map<Library.View, Integer> counts,
        List<PaperSource> sources,
        Schedule schedule) {

    public static String label(Library.View view) {
        return switch (view) {
            case SUGGESTED -> "Suggested";
            case QUEUE -> "Reading queue";
            case KEPT -> "Kept";
            case DISMISSED -> "Dismissed";
            case ALL -> "All";
        };
    }

    static String parameters(Library.Query query) {
        return "?view=" + query.view().code()
                + (query.readState() == null
                        ? ""
                        : "&readState=" + query.readState().code())
                + (query.words().isEmpty() ? "" : "&q=" + UriUtils.encode(query.words(), UTF_8));
    }

    public String exportHref() {
        return "/api/lit-items/export.bib" + parameters(query);
    }

    public List<PaperSource> failing() {
        return sources.stream()
                .filter(source -> source.enabled() && source.hasFailed())
                .toList();
    }

    public boolean isNarrowed() {
        return query.readState() != null || !query.words().isEmpty();
    }

    /** Whether the latest run of the daily job found it. */
    public boolean isNew(LitItem item) {
        return item.shelf() == LitItem.Shelf.SUGGESTED
                && schedule.latest() != null
                && item.createdAt().isAfter(schedule.latest().createdAt());
    }

    public String whyEmpty() {
        if (isNarrowed()) {
            return "No paper here matches.";
        }
        return switch (query.view()) {
            case SUGGESTED ->
                sources.stream().noneMatch(PaperSource::enabled)
                        ? "Turn on a source, and each morning its papers are ranked here against your beliefs and experiments."
                        : failing().isEmpty()
                                ? "Nothing waits to be sorted."
                                : "What the sources that failed have is not known.";
            case QUEUE -> "Queue a paper to read it next. It leaves the queue once it is read.";
            case KEPT, ALL ->
                "Add a paper by its arXiv id, DOI or address, import BibTeX from Zotero, or turn on a source.";
            case DISMISSED -> "A paper that you dismiss is never suggested again.";
        };
    }
}
