package dev.sagan.web.experiment;

import static java.util.Objects.requireNonNull;

import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.platform.Refusal;
import dev.sagan.projects.Projects;
import dev.sagan.results.RunReport;
import dev.sagan.results.RunReports;
import dev.sagan.web.page.Pages;
import java.util.UUID;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.servlet.ModelAndView;

@Controller
class DiffController {
    private static final int LONGEST_DIFF = 500_000;

    private final Pages pages;
    private final Experiments experiments;
    private final Projects projects;
    private final RunReports reports;

    DiffController(Pages pages, Experiments experiments, Projects projects, RunReports reports) {
        this.pages = pages;
        this.experiments = experiments;
        this.projects = projects;
        this.reports = reports;
    }

    @GetMapping("/e/experiment/{id}/diff")
    ModelAndView show(@PathVariable UUID id) {
        Experiment experiment = experiments.get(id);
        RunReport report = reports.current(id)
                .orElseThrow(() -> Refusal.notFound("#" + experiment.number() + " has no code yet."));
        String base = report.seal().plan().baseCommit();
        String diff = projects.get(requireNonNull(experiment.details().projectId()))
                .repository()
                .diff(base, report.commit(), LONGEST_DIFF);
        return pages.show("experiment/diff", new DiffPage(experiment, base, report.commit(), Diff.parse(diff)));
    }
}
