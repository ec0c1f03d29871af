package dev.sagan.web.metrics;

import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.platform.Refusal;
import dev.sagan.tracking.MetricRun;
import dev.sagan.tracking.MetricRuns;
import dev.sagan.tracking.Reach;
import dev.sagan.tracking.RunComparison;
import dev.sagan.tracking.RunFiles;
import dev.sagan.tracking.RunGroups;
import dev.sagan.tracking.RunQuery;
import dev.sagan.web.page.Paged;
import dev.sagan.web.page.Pages;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/metrics")
class MetricPagesController {
    private static final int MOST_CHARTS = 24;

    private final Pages pages;
    private final MetricRuns runs;
    private final RunGroups groups;
    private final RunFiles files;
    private final Experiments experiments;

    MetricPagesController(Pages pages, MetricRuns runs, RunGroups groups, RunFiles files, Experiments experiments) {
        this.pages = pages;
        this.runs = runs;
        this.groups = groups;
        this.files = files;
        this.experiments = experiments;
    }

    @GetMapping
    ModelAndView list(
            @RequestParam(name = "experiment", required = false) @Nullable Integer number,
            @RequestParam(defaultValue = "") String filter,
            @RequestParam(defaultValue = "1") int page) {
        Experiment experiment = number == null ? null : experiments.byNumber(number);
        try {
            Paged<MetricRun> found = Paged.read(
                    "/metrics",
                    page,
                    (limit, offset) -> runs.list(
                            experiment == null ? null : experiment.id(), RunQuery.newest(filter, limit, offset)));
            return pages.show(
                    "metrics/list",
                    new MetricRunsPage(table(found.items()), experiment, filter, found.number(), found.hasOlder()));
        } catch (Refusal refusal) {
            return pages.refuse(
                    "metrics/list", new MetricRunsPage(table(List.of()), experiment, filter, 1, false), refusal);
        }
    }

    @GetMapping("/runs/{id}")
    ModelAndView show(@PathVariable String id, @RequestParam(defaultValue = "") String only) {
        MetricRun run = runs.get(Reach.OWNER, MetricRun.parseId(id));
        return pages.show(
                "metrics/run",
                new MetricRunPage(
                        table(List.of(run)).rows().getFirst(),
                        groups.get(Reach.OWNER, run.groupId()),
                        Charts.of(List.of(run), only, MOST_CHARTS),
                        files.under(run, ""),
                        only));
    }

    @GetMapping("/compare")
    ModelAndView compare(
            @RequestParam(defaultValue = "") List<String> run, @RequestParam(defaultValue = "") String only) {
        List<MetricRun> chosen =
                runs.getAll(run.stream().map(MetricRun::parseId).toList());
        return pages.show(
                "metrics/compare",
                new ComparePage(new RunComparison(chosen), table(chosen), Charts.of(chosen, only, MOST_CHARTS), only));
    }

    private RunTable table(List<MetricRun> listed) {
        return RunTable.of(
                listed,
                listed.stream()
                        .map(MetricRun::experimentId)
                        .filter(Objects::nonNull)
                        .distinct()
                        .collect(Collectors.toMap(id -> id, experiments::get)));
    }
}
