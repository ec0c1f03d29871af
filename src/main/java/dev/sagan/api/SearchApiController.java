package dev.sagan.api;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.access.Allow;
import dev.sagan.access.Caller;
import dev.sagan.api.SearchJson.IdeaText;
import dev.sagan.api.SearchJson.SearchHits;
import dev.sagan.api.SearchJson.SearchRequest;
import dev.sagan.api.SearchJson.SimilarExperiment;
import dev.sagan.api.SearchJson.SimilarExperiments;
import dev.sagan.conversations.SearchReaders;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.search.EarlierExperiments;
import dev.sagan.search.Search;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.util.UUID;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api")
@Tag(name = "Search")
class SearchApiController {
    private static final int USUAL_LIMIT = 20;

    private final Search search;
    private final SearchReaders readers;
    private final EarlierExperiments earlier;
    private final Experiments experiments;

    SearchApiController(Search search, SearchReaders readers, EarlierExperiments earlier, Experiments experiments) {
        this.search = search;
        this.readers = readers;
        this.earlier = earlier;
        this.experiments = experiments;
    }

    @Allow(Allow.Who.SIGNED_IN)
    @GetMapping("/search")
    @Operation(summary = "Search everything that the caller may read, best first")
    SearchHits search(
            @AuthenticationPrincipal Caller caller,
            @ParameterObject SearchRequest request,
            @Valid @ParameterObject Page page) {
        return SearchHits.of(
                search.find(
                        requireNonNullElse(request.q(), ""),
                        request.filter(),
                        readers.of(caller),
                        page.limitOr(USUAL_LIMIT),
                        page.start()),
                page.start());
    }

    @PostMapping("/search/similar")
    @Operation(summary = "List the experiments that are like an idea. Nothing is filed")
    SimilarExperiments listLikeIdea(@Valid @RequestBody IdeaText idea) {
        return new SimilarExperiments(SimilarExperiment.of(earlier.like(idea.title(), idea.body(), null)));
    }

    @GetMapping("/experiments/{id}/similar")
    @Operation(summary = "List the experiments that are like this one")
    SimilarExperiments listLikeExperiment(@PathVariable UUID id) {
        Experiment experiment = experiments.get(id);
        return new SimilarExperiments(SimilarExperiment.of(
                earlier.like(experiment.title(), experiment.details().idea(), id)));
    }
}
