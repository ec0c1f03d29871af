package dev.sagan.narratives;

import dev.sagan.search.Document;
import dev.sagan.search.RecordKind;
import dev.sagan.search.Searchable;
import dev.sagan.timeline.EntityKind;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;

@Component
class SearchableNarratives implements Searchable {
    private final Narratives narratives;

    SearchableNarratives(Narratives narratives) {
        this.narratives = narratives;
    }

    @Override
    public RecordKind kind() {
        return RecordKind.of(EntityKind.PROJECT_NARRATIVE, "Narrative");
    }

    @Override
    public List<Document> read(Collection<UUID> ids) {
        return narratives.withIds(ids).stream()
                .map(narrative -> Document.of(
                                narrative.id(), narrative.text().title(), narrative.href(), narrative.updatedAt())
                        .project(narrative.projectId())
                        .status(narrative.status().code())
                        .detail("Text", narrative.text().bodyMd())
                        .build())
                .toList();
    }
}
