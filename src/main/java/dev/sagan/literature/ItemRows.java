package dev.sagan.literature;

import dev.sagan.experiments.Details.Priority;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Json;
import dev.sagan.platform.schema.tables.records.LitItemsRecord;
import dev.sagan.references.ArxivId;
import dev.sagan.references.BibEntry;
import dev.sagan.references.Doi;
import dev.sagan.references.Reference;
import dev.sagan.references.WebAddress;
import java.net.URI;
import java.util.List;

/** Between an item and its row. */
final class ItemRows {
    private ItemRows() {}

    static LitItem read(LitItemsRecord row) {
        return new LitItem(
                row.getId(),
                reference(row),
                Coded.parse(LitItem.Shelf.class, row.getShelf()),
                row.getFoundBy(),
                Coded.parse(LitItem.Subject.class, row.getTopic()),
                Coded.parse(LitItem.ReadState.class, row.getReadState()),
                Coded.parse(Priority.class, row.getPriority()),
                row.getQueuePosition(),
                row.getNotesMd(),
                new LitItem.Reasons(row.getSummaryMd(), row.getRelevanceReasonMd(), row.getThreatReasonMd()),
                row.getLastRankedAt() == null ? null : ranking(row),
                row.getCreatedAt(),
                row.getUpdatedAt());
    }

    static Reference reference(LitItemsRecord row) {
        return new Reference(
                Coded.parse(Reference.Type.class, row.getType()),
                row.getTitle(),
                List.of(row.getAuthors()),
                row.getAbstractText(),
                row.getVenue(),
                row.getUrl() == null ? null : new WebAddress(URI.create(row.getUrl())),
                row.getPdfUrl() == null ? null : new WebAddress(URI.create(row.getPdfUrl())),
                row.getArxivId() == null ? null : new ArxivId(row.getArxivId()),
                row.getDoi() == null ? null : new Doi(row.getDoi()),
                row.getReleasedOn(),
                row.getYear(),
                List.of(row.getTags()),
                Json.fromNullableColumn(row.getBibtex(), BibEntry.class));
    }

    static LitItemsRecord write(LitItemsRecord row, Reference reference) {
        return row.setType(reference.type().code())
                .setTitle(reference.title())
                .setAuthors(reference.authors().toArray(String[]::new))
                .setAbstractText(reference.abstractText())
                .setVenue(reference.venue())
                .setUrl(reference.url() == null ? null : reference.url().url())
                .setPdfUrl(
                        reference.pdfUrl() == null ? null : reference.pdfUrl().url())
                .setArxivId(
                        reference.arxivId() == null ? null : reference.arxivId().value())
                .setDoi(reference.doi() == null ? null : reference.doi().value())
                .setReleasedOn(reference.releasedOn())
                .setYear(reference.year())
                .setTags(reference.tags().toArray(String[]::new))
                .setBibtex(Json.toNullableColumn(reference.bibtex()));
    }

    static LitItemsRecord write(LitItemsRecord row, Judgement judgement) {
        Ranking ranking = judgement.ranking();
        if (!row.getReasonsGiven()) {
            write(row, judgement.reasons());
        }
        return row.setScore(ranking.score())
                .setCategory(
                        ranking.category() == null ? null : ranking.category().code())
                .setBearings(Json.toColumn(ranking.bearings()))
                .setRankingRunId(ranking.agentRunId())
                .setLastRankedAt(ranking.rankedAt());
    }

    static LitItemsRecord write(LitItemsRecord row, LitItem.Reasons reasons) {
        return row.setSummaryMd(reasons.summary())
                .setRelevanceReasonMd(reasons.relevance())
                .setThreatReasonMd(reasons.threat());
    }

    private static Ranking ranking(LitItemsRecord row) {
        return new Ranking(
                row.getScore(),
                row.getCategory() == null ? null : Coded.parse(Ranking.Category.class, row.getCategory()),
                List.of(Json.fromColumn(row.getBearings(), Ranking.Bearing[].class)),
                row.getRankingRunId(),
                row.getLastRankedAt());
    }
}
