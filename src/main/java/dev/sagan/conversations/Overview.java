package dev.sagan.conversations;

import static java.util.stream.Collectors.joining;

import dev.sagan.agents.Material;
import dev.sagan.experiments.Blocker;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Status;
import dev.sagan.platform.Texts;
import dev.sagan.projects.Project;
import dev.sagan.projects.Projects;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.search.Filter;
import dev.sagan.search.Likeness;
import dev.sagan.todos.Todos;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** What an agent is told in a conversation about everything. */
@Component
class Overview {
    private static final int MOST = 60;
    private static final int MOST_ALIKE = 15;
    private static final int LONGEST_LINE = 600;

    private final Projects projects;
    private final Experiments experiments;
    private final Todos todos;
    private final CleanResults results;
    private final Likeness likeness;

    Overview(Projects projects, Experiments experiments, Todos todos, CleanResults results, Likeness likeness) {
        this.likeness = likeness;
        this.projects = projects;
        this.experiments = experiments;
        this.todos = todos;
        this.results = results;
    }

    List<Material> material(String question) {
        return List.of(
                listing(
                        "The records most like the question",
                        likeness.rank("", question, Filter.NONE, MOST_ALIKE).stream()
                                .map(alike -> alike.found().kind().label() + ": "
                                        + alike.found().line())),
                listing("The projects", projects.all().stream().map(Project::title)),
                listing(
                        "Experiments of all projects, at most " + MOST,
                        experiments.withStatus(EnumSet.allOf(Status.class), MOST, 0).stream()
                                .map(Overview::line)),
                listing(
                        "Tasks, at most " + MOST,
                        todos.list(MOST, 0).stream()
                                .map(todo ->
                                        todo.marker() + " " + todo.details().text() + ": "
                                                + todo.status().code())),
                listing(
                        "The latest results, at most " + MOST,
                        results.latest(MOST, 0).stream().map(Overview::line)));
    }

    private static String line(Experiment experiment) {
        Blocker blocker = experiment.progress().blocker();
        return "#" + experiment.number() + " " + experiment.title() + ": "
                + experiment.status().words() + (blocker == null ? "" : ". " + blocker.cause());
    }

    private static String line(CleanResult result) {
        return result.text().title() + " ("
                + (result.retraction() == null ? result.status().code() : "retracted") + "): "
                + result.text().claim();
    }

    private static Material listing(String label, Stream<String> lines) {
        return new Material(
                label, lines.map(line -> Texts.cut(line, LONGEST_LINE)).collect(joining("\n")));
    }
}
