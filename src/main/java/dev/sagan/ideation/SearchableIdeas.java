package dev.sagan.ideation;

import static dev.sagan.platform.schema.Tables.IDEA_SESSIONS;

import dev.sagan.search.Document;
import dev.sagan.search.RecordKind;
import dev.sagan.search.Searchable;
import dev.sagan.timeline.EntityKind;
import org.jooq.DSLContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class SearchableIdeas {
    @Bean
    Searchable searchableIdeaCards(IdeaCards cards) {
        return Searchable.of(
                RecordKind.of(EntityKind.IDEA_CARD, "Idea card"),
                ids -> cards.withIds(ids).stream()
                        .map(card -> Document.of(card.id(), card.text().title(), card.href(), card.updatedAt())
                                .project(card.projectId())
                                .status(card.state().code())
                                .summary("Details", card.text().bodyMd())
                                .build())
                        .toList());
    }

    /** One without notes would only repeat its source's title. */
    @Bean
    Searchable searchableIdeaSessions(DSLContext db) {
        return Searchable.of(
                new RecordKind("idea_session", "Ideation notes"),
                ids -> db.selectFrom(IDEA_SESSIONS)
                        .where(IDEA_SESSIONS.ID.in(ids), IDEA_SESSIONS.NOTES_MD.isNotNull())
                        .fetch(row -> Document.of(
                                        row.getId(),
                                        row.getTitle(),
                                        IdeaSession.hrefOf(row.getId()),
                                        row.getUpdatedAt())
                                .project(row.getProjectId())
                                .summary("Notes", row.getNotesMd())
                                .build()));
    }
}
