package dev.sagan.results;

import static dev.sagan.platform.schema.Tables.CLEAN_RESULTS;

import dev.sagan.artifacts.Artifact;
import dev.sagan.experiments.Experiment;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Results that bind a result's numbers, or mention it. */
@Component
class CitingResults implements CitationSource {
    private final DSLContext db;
    private final CleanResults results;

    CitingResults(DSLContext db, CleanResults results) {
        this.db = db;
        this.results = results;
    }

    @Override
    public List<Citation> citing(Cited cited, @Nullable UUID only) {
        Experiment experiment = cited.experiment();
        Field<String> words = DSL.concat(
                CLEAN_RESULTS.TITLE, DSL.inline(" "), CLEAN_RESULTS.CLAIM, DSL.inline(" "), CLEAN_RESULTS.BODY_MD);
        UUID parentId = experiment == null ? null : experiment.details().parentExperimentId();
        return db
                .select(CLEAN_RESULTS.ID)
                .from(CLEAN_RESULTS)
                .where(only == null ? DSL.noCondition() : CLEAN_RESULTS.ID.eq(only))
                .and(CLEAN_RESULTS.ID.ne(cited.result().id()))
                .and(cited.mayBeMentionedIn(words).or(CLEAN_RESULTS.EXPERIMENT_ID.eq(parentId)))
                .orderBy(CLEAN_RESULTS.CREATED_AT)
                .fetch(CLEAN_RESULTS.ID)
                .stream()
                .map(results::get)
                .flatMap(other ->
                        how(other, cited)
                                .map(how -> new Citation(new Entity(EntityKind.CLEAN_RESULT, other.id()), how))
                                .stream())
                .toList();
    }

    private Optional<String> how(CleanResult other, Cited cited) {
        Experiment experiment = cited.experiment();
        // A later result of the same experiment takes the place of this one, and rests on its own run.
        if (experiment != null && experiment.id().equals(other.source().experimentId())) {
            return Optional.empty();
        }
        Set<UUID> outputs = results.artifacts(cited.result().id()).stream()
                .map(Artifact::id)
                .collect(Collectors.toSet());
        ResultText text = other.text();
        if (text.bindings().stream()
                .flatMap(binding -> binding.value().files())
                .anyMatch(file -> outputs.contains(file.artifactId()))) {
            return Optional.of("It binds numbers of");
        }
        Instant written = results.versions(other.id()).getFirst().createdAt();
        return Stream.of(text.title(), text.claim(), text.bodyMd()).anyMatch(part -> cited.isMentionedIn(part, written))
                ? Optional.of("It mentions")
                : Optional.empty();
    }
}
