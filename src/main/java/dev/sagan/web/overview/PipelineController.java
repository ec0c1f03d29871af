package dev.sagan.web.overview;

import dev.sagan.experiments.Column;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Runs;
import dev.sagan.experiments.Status;
import dev.sagan.inbox.Activities;
import dev.sagan.inbox.Activity;
import dev.sagan.platform.Coded;
import dev.sagan.web.page.Paged;
import dev.sagan.web.page.Pages;
import dev.sagan.web.page.State;
import dev.sagan.web.page.Usefulness;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
class PipelineController {
    // These only ever grow, so the board shows their newest.
    private static final Set<Column> CLOSED = Set.of(Column.DONE, Column.ARCHIVED);
    private static final int MOST_CLOSED_CARDS = 6;

    private final Pages pages;
    private final Experiments experiments;
    private final Activities activities;
    private final Runs runs;

    PipelineController(Pages pages, Experiments experiments, Activities activities, Runs runs) {
        this.pages = pages;
        this.experiments = experiments;
        this.activities = activities;
        this.runs = runs;
    }

    @GetMapping("/pipeline")
    ModelAndView board() {
        Map<UUID, Activity> working = activities.all().stream()
                .collect(Collectors.toMap(activity -> activity.label().entity().id(), Function.identity()));
        List<BoardPage.Card> open =
                experiments
                        .withStatus(Status.where(status -> !CLOSED.contains(status.column())), Integer.MAX_VALUE, 0)
                        .stream()
                        .map(experiment ->
                                new BoardPage.Card(experiment, State.of(experiment), working.get(experiment.id())))
                        .toList();
        return pages.show(
                "overview/board",
                new BoardPage(Arrays.stream(Column.values())
                        .map(column -> CLOSED.contains(column) ? closedLane(column) : openLane(column, open))
                        .toList()));
    }

    @GetMapping("/pipeline/{code:done|archived}")
    ModelAndView older(@PathVariable String code, @RequestParam(defaultValue = "1") int page) {
        Column column = Coded.parse(Column.class, code);
        return pages.show(
                "overview/column",
                new ColumnPage(
                        column,
                        Paged.read(
                                "/pipeline/" + code,
                                page,
                                (limit, offset) -> experiments.withStatus(statusesOf(column), limit, offset))));
    }

    private static BoardPage.Lane openLane(Column column, List<BoardPage.Card> open) {
        List<BoardPage.Card> cards = open.stream()
                .filter(card -> card.experiment().column() == column)
                .toList();
        return new BoardPage.Lane(column, cards, cards.size());
    }

    private BoardPage.Lane closedLane(Column column) {
        List<BoardPage.Card> cards = experiments.withStatus(statusesOf(column), MOST_CLOSED_CARDS, 0).stream()
                .map(experiment -> new BoardPage.Card(experiment, closedState(experiment), null))
                .toList();
        return new BoardPage.Lane(column, cards, experiments.count(statusesOf(column)));
    }

    private State closedState(Experiment experiment) {
        return runs.of(experiment.id()).stream()
                .findFirst()
                .flatMap(Usefulness::of)
                .orElse(State.of(experiment));
    }

    private static Set<Status> statusesOf(Column column) {
        return Status.where(status -> status.column() == column);
    }
}
