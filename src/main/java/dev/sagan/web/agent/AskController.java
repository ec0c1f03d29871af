package dev.sagan.web.agent;

import dev.sagan.inbox.Labels;
import dev.sagan.platform.Refusal;
import dev.sagan.projects.Projects;
import dev.sagan.timeline.Entity;
import dev.sagan.web.page.Pages;
import dev.sagan.workflow.Inquiries;
import dev.sagan.workflow.RunRequest;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/agent/ask")
class AskController {
    private static final String TEMPLATE = "agent/ask";

    private final Pages pages;
    private final Inquiries inquiries;
    private final Projects projects;
    private final Labels labels;

    AskController(Pages pages, Inquiries inquiries, Projects projects, Labels labels) {
        this.pages = pages;
        this.inquiries = inquiries;
        this.projects = projects;
        this.labels = labels;
    }

    @GetMapping
    ModelAndView form(AskPage.Form form) {
        return pages.show(TEMPLATE, page(form));
    }

    @PostMapping
    ModelAndView ask(AskPage.Form form) {
        try {
            return Pages.redirect("/agent/"
                    + inquiries.ask(form.about(), new RunRequest(form.question(), form.project(), form.role())));
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, page(form), refusal);
        }
    }

    private AskPage page(AskPage.Form form) {
        Entity about = form.about();
        return new AskPage(form, about == null ? null : labels.of(about), projects.all());
    }
}
