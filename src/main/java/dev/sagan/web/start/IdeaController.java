package dev.sagan.web.start;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.access.Caller;
import dev.sagan.agents.AgentProviders;
import dev.sagan.experiments.Details;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Status;
import dev.sagan.knowledge.BeliefContent;
import dev.sagan.knowledge.BeliefPart;
import dev.sagan.knowledge.Beliefs;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Transactions;
import dev.sagan.projects.Project;
import dev.sagan.projects.Projects;
import dev.sagan.timeline.Actor;
import dev.sagan.web.page.Pages;
import dev.sagan.workflow.Proposals;
import dev.sagan.workflow.Records;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/ideas/new")
class IdeaController {
    private static final String TEMPLATE = "start/idea";

    private final Pages pages;
    private final Projects projects;
    private final AgentProviders providers;
    private final Records records;
    private final Proposals proposals;
    private final Transactions transactions;
    private final Beliefs beliefs;

    IdeaController(
            Pages pages,
            Projects projects,
            AgentProviders providers,
            Records records,
            Proposals proposals,
            Transactions transactions,
            Beliefs beliefs) {
        this.beliefs = beliefs;
        this.pages = pages;
        this.projects = projects;
        this.providers = providers;
        this.records = records;
        this.proposals = proposals;
        this.transactions = transactions;
    }

    @GetMapping
    ModelAndView form(
            @RequestParam(required = false) @Nullable UUID belief,
            @RequestParam(required = false) @Nullable UUID project) {
        List<Project> all = projects.all();
        UUID usual = all.size() == 1 ? all.getFirst().id() : project;
        if (belief == null) {
            return pages.show(TEMPLATE, page(new IdeaPage.Form("", "", usual, null, null)));
        }
        BeliefContent tested = beliefs.get(belief).content();
        String nextTest = requireNonNullElse(tested.part(BeliefPart.NEXT_TEST), "");
        UUID home = tested.projectId() == null ? usual : tested.projectId();
        return pages.show(TEMPLATE, page(new IdeaPage.Form(tested.title(), nextTest, home, null, belief)));
    }

    @PostMapping
    ModelAndView file(
            IdeaPage.Form form,
            @RequestParam(defaultValue = "false") boolean start,
            @AuthenticationPrincipal Caller caller) {
        try {
            // One transaction, so that a refused start leaves no idea to be filed twice.
            return Pages.redirect(transactions
                    .call(() -> fileIdea(form, start, Actor.user(caller.userId())))
                    .href());
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, page(form), refusal);
        }
    }

    private Experiment fileIdea(IdeaPage.Form form, boolean start, Actor owner) {
        if (start && form.project() == null) {
            throw Refusal.invalid(
                    "The planner needs a project's code to read. Choose a project, or only file the idea.");
        }
        Experiment idea = records.file(
                Details.of(form.title().strip(), Texts.blankToNull(form.body()), null, form.project())
                        .testing(form.belief())
                        .ofKind(requireNonNullElse(form.kind(), Details.Kind.EXPERIMENT)),
                Status.PROPOSED,
                owner);
        if (start) {
            proposals.dispatchPlanner(idea.id(), null, owner);
        }
        return idea;
    }

    private IdeaPage page(IdeaPage.Form form) {
        return new IdeaPage(
                form,
                projects.all(),
                beliefs.testable(form.belief()),
                providers.problem().orElse(null));
    }
}
