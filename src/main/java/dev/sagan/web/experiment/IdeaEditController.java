package dev.sagan.web.experiment;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.experiments.Details;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.knowledge.Beliefs;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.web.page.Pages;
import java.util.UUID;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/e/experiment/{id}/edit")
class IdeaEditController {
    private static final String TEMPLATE = "experiment/edit";

    private final Pages pages;
    private final Experiments experiments;
    private final Beliefs beliefs;

    IdeaEditController(Pages pages, Experiments experiments, Beliefs beliefs) {
        this.beliefs = beliefs;
        this.pages = pages;
        this.experiments = experiments;
    }

    @GetMapping
    ModelAndView form(@PathVariable UUID id) {
        Experiment experiment = experiments.get(id);
        Details details = experiment.details();
        var form = new IdeaEditPage.Form(
                details.title(), requireNonNullElse(details.body(), ""), details.reviewDepth(), details.beliefId());
        return pages.show(TEMPLATE, new IdeaEditPage(experiment, form, beliefs.testable(form.belief())));
    }

    @PostMapping
    ModelAndView save(@PathVariable UUID id, IdeaEditPage.Form form) {
        try {
            return Pages.redirect(experiments
                    .edit(
                            id,
                            details -> details.restated(
                                            form.title().strip(), Texts.blankToNull(form.body()), form.depth())
                                    .testing(form.belief()))
                    .href());
        } catch (Refusal refusal) {
            return pages.refuse(
                    TEMPLATE, new IdeaEditPage(experiments.get(id), form, beliefs.testable(form.belief())), refusal);
        }
    }
}
