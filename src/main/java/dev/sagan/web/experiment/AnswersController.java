package dev.sagan.web.experiment;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.sagan.access.Caller;
import dev.sagan.experiments.Clarifications;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Question;
import dev.sagan.platform.Refusal;
import dev.sagan.timeline.Actor;
import dev.sagan.web.page.FormText;
import dev.sagan.web.page.Pages;
import dev.sagan.workflow.Proposals;
import java.util.Map;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.servlet.ModelAndView;

/** A question's field is named {@code answer-<number>}. */
@Controller
@RequestMapping("/e/experiment/{id}/answers")
class AnswersController {
    private static final String FIELD = "answer-";

    private final Pages pages;
    private final Experiments experiments;
    private final ExperimentPages experimentPages;
    private final Clarifications clarifications;
    private final Proposals proposals;

    AnswersController(
            Pages pages,
            Experiments experiments,
            ExperimentPages experimentPages,
            Clarifications clarifications,
            Proposals proposals) {
        this.pages = pages;
        this.experiments = experiments;
        this.experimentPages = experimentPages;
        this.clarifications = clarifications;
        this.proposals = proposals;
    }

    @PostMapping("/draft")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void saveDraft(@PathVariable UUID id, @RequestParam int attempt, @RequestParam Map<String, String> fields) {
        Experiment experiment = experiments.get(id);
        // A draft that Send overtook holds nothing new, so nothing is lost and there is nothing to refuse.
        boolean holdsNews = clarifications.of(experiment).stream().anyMatch(question -> {
            String answer = fields.get(FIELD + question.number());
            return answer != null && !FormText.normalised(answer).equals(requireNonNullElse(question.answer(), ""));
        });
        if (holdsNews) {
            save(experiment, attempt, fields);
        }
    }

    @PostMapping
    ModelAndView send(
            @PathVariable UUID id,
            @RequestParam int attempt,
            @RequestParam Map<String, String> fields,
            @AuthenticationPrincipal Caller caller) {
        Experiment experiment = experiments.get(id);
        try {
            save(experiment, attempt, fields);
            proposals.dispatchPlanner(id, null, Actor.user(caller.userId()));
            return Pages.redirect(experiment.href());
        } catch (Refusal refusal) {
            boolean saved = attempt == experiment.progress().attempt();
            return pages.refuse(
                    ExperimentController.TEMPLATE,
                    experimentPages.read(id, Focus.NONE),
                    saved ? refusal : quoting(refusal, fields));
        }
    }

    /** The questions have left the page, so the refusal hands back what was typed under them. */
    private static Refusal quoting(Refusal refusal, Map<String, String> fields) {
        String typed = fields.entrySet().stream()
                .filter(field ->
                        field.getKey().startsWith(FIELD) && !field.getValue().isBlank())
                .map(field -> "\nYour answer " + field.getKey().substring(FIELD.length()) + ": " + field.getValue())
                .collect(joining());
        return new Refusal(refusal.kind(), refusal.code(), refusal.getMessage() + typed);
    }

    private void save(Experiment experiment, int attempt, Map<String, String> fields) {
        MoveMaker.requireUnmoved(experiment, attempt);
        for (Question question : clarifications.lastRound(experiment)) {
            String answer = fields.get(FIELD + question.number());
            if (answer != null) {
                clarifications.answer(experiment.id(), question.number(), FormText.normalised(answer));
            }
        }
    }
}
