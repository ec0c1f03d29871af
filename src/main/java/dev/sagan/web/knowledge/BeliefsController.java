package dev.sagan.web.knowledge;

import dev.sagan.knowledge.Belief;
import dev.sagan.knowledge.BeliefEvidence;
import dev.sagan.knowledge.BeliefUpdates;
import dev.sagan.knowledge.Beliefs;
import dev.sagan.knowledge.Insights;
import dev.sagan.platform.Coded;
import dev.sagan.projects.Project;
import dev.sagan.projects.Projects;
import dev.sagan.results.Citations;
import dev.sagan.web.page.Paged;
import dev.sagan.web.page.Pages;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
class BeliefsController {

    private final Pages pages;
    private final Beliefs beliefs;
    private final BeliefEvidence evidence;
    private final BeliefUpdates updates;
    private final Citations citations;
    private final Insights insights;
    private final Projects projects;

    BeliefsController(
            Pages pages,
            Beliefs beliefs,
            BeliefEvidence evidence,
            BeliefUpdates updates,
            Citations citations,
            Insights insights,
            Projects projects) {
        this.pages = pages;
        this.beliefs = beliefs;
        this.evidence = evidence;
        this.updates = updates;
        this.citations = citations;
        this.insights = insights;
        this.projects = projects;
    }

    @GetMapping("/beliefs")
    ModelAndView list(
            @RequestParam(defaultValue = "open") String show,
            @RequestParam(required = false) @Nullable UUID project,
            @RequestParam(defaultValue = "1") int page) {
        BeliefsPage.Shelf shelf = Coded.parse(BeliefsPage.Shelf.class, show);
        Project only = project == null ? null : projects.get(project);
        Paged<Belief> found = Paged.read(
                shelf.href(only),
                page,
                (limit, offset) -> beliefs.list(new Beliefs.Filter(shelf.statuses(), project), limit, offset));
        Map<UUID, Project> homes = projects.all().stream().collect(Collectors.toMap(Project::id, home -> home));
        Map<UUID, BeliefEvidence.Tally> tallies = evidence.tallies(found.items());
        Set<UUID> waiting = updates.nextOfEach().stream()
                .map(update -> update.belief().id())
                .collect(Collectors.toSet());
        Set<UUID> flagged = citations.flagged();
        Paged<BeliefsPage.Row> rows = found.map(belief -> new BeliefsPage.Row(
                belief,
                homes.get(belief.content().projectId()),
                tallies.getOrDefault(belief.id(), BeliefEvidence.Tally.NONE),
                waiting.contains(belief.id()),
                flagged.contains(belief.id())));
        return pages.show(
                "knowledge/beliefs",
                new BeliefsPage(shelf, only, rows, insights.waiting().size()));
    }
}
