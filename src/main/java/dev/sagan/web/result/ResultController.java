package dev.sagan.web.result;

import dev.sagan.deliveries.Deliveries;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Run;
import dev.sagan.experiments.Runs;
import dev.sagan.literature.CitedPapers;
import dev.sagan.projects.Projects;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.web.page.Paged;
import dev.sagan.web.page.Pages;
import dev.sagan.web.page.State;
import dev.sagan.web.page.Usefulness;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/clean-results")
class ResultController {
    private final Pages pages;
    private final CleanResults results;
    private final Experiments experiments;
    private final Projects projects;
    private final Runs runs;
    private final ResultPages resultPages;
    private final Deliveries deliveries;
    private final CitedPapers cited;

    ResultController(
            Pages pages,
            CleanResults results,
            Experiments experiments,
            Projects projects,
            Runs runs,
            ResultPages resultPages,
            Deliveries deliveries,
            CitedPapers cited) {
        this.pages = pages;
        this.results = results;
        this.experiments = experiments;
        this.projects = projects;
        this.runs = runs;
        this.resultPages = resultPages;
        this.deliveries = deliveries;
        this.cited = cited;
    }

    @GetMapping
    ModelAndView list(@RequestParam(defaultValue = "1") int page) {
        return pages.show(
                "result/list",
                new ResultsPage(
                        Paged.read("/clean-results", page, results::latest).map(this::row)));
    }

    private ResultsPage.Row row(CleanResult result) {
        Optional<Experiment> experiment =
                Optional.ofNullable(result.source().experimentId()).map(experiments::get);
        State state = resultPages
                .ask(result)
                .map(State::of)
                .or(() -> Optional.ofNullable(result.source().runId())
                        .map(runs::get)
                        .filter(run -> run.classification() != Run.Classification.USEFUL || resultPages.isSound(result))
                        .flatMap(Usefulness::of))
                .orElse(State.of(result.status()));
        return new ResultsPage.Row(
                result,
                result.retraction() == null ? state : State.of(result.status()),
                experiment.orElse(null),
                experiment
                        .map(found -> found.details().projectId())
                        .map(projects::get)
                        .orElse(null));
    }

    @GetMapping("/{id}")
    ModelAndView show(@PathVariable UUID id) {
        ResultPage page = resultPages.read(id);
        Experiment experiment = page.experiment();
        return pages.show(ResultPages.TEMPLATE, page)
                .addObject("cited", cited.on(new Entity(EntityKind.CLEAN_RESULT, id)))
                .addObject("deliveries", experiment == null ? List.of() : deliveries.current(experiment.id()));
    }
}
