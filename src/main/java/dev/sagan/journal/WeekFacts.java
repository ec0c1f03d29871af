package dev.sagan.journal;

import dev.sagan.experiments.Column;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Status;
import dev.sagan.results.CleanResults;
import dev.sagan.schedules.OwnersCalendar;
import dev.sagan.timeline.EntityKind;
import dev.sagan.timeline.Trail;
import dev.sagan.todos.Todo;
import dev.sagan.todos.TodoStatus;
import dev.sagan.todos.Todos;
import dev.sagan.writeups.Syntax;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** A week's digest from the records alone. Notes are the owner's own, and are left out. */
@Component
class WeekFacts {
    static final List<String> HEADINGS = List.of("This week", "Next week", "Blockers and asks");

    private static final int MOST_OF_A_KIND = 12;
    private static final Set<Column> UNDER_WAY = Set.of(
            Column.PLANNING,
            Column.APPROVAL,
            Column.RUNNING,
            Column.INTERPRETING,
            Column.FOLLOWUPS_RUNNING,
            Column.REVIEW,
            Column.CLEAN_RESULTS);

    record Facts(String markdown, List<UUID> resultIds, boolean quiet) {}

    private final DailyLog log;
    private final Trail trail;
    private final OwnersCalendar calendar;
    private final Experiments experiments;
    private final Todos todos;
    private final CleanResults results;

    WeekFacts(
            DailyLog log,
            Trail trail,
            OwnersCalendar calendar,
            Experiments experiments,
            Todos todos,
            CleanResults results) {
        this.log = log;
        this.trail = trail;
        this.calendar = calendar;
        this.experiments = experiments;
        this.todos = todos;
        this.results = results;
    }

    Facts of(LocalDate monday) {
        Instant from = calendar.startOf(monday);
        Instant until = calendar.startOf(monday.plusWeeks(1));
        List<LogEntry> entries = log.between(monday, monday.plusDays(6));
        List<Experiment> moved = trail.touched(EntityKind.EXPERIMENT, from, until).stream()
                .map(experiments::get)
                .toList();
        List<Todo> done = trail.touched(EntityKind.TODO, from, until).stream()
                .map(todos::get)
                .filter(todo -> todo.status() == TodoStatus.DONE)
                .toList();
        List<UUID> resultIds = LogEntry.resultIds(entries);
        Stream<String> retracted = trail.touched(EntityKind.CLEAN_RESULT, from, until).stream()
                .map(results::get)
                .filter(result -> result.retraction() != null)
                .map(result -> item("Retracted", result.text().title()));

        String thisWeek = section(
                0,
                "Nothing was finished.",
                List.of(
                        items(entries, LogEntry.Kind.CLEAN_RESULT),
                        retracted,
                        items(entries, LogEntry.Kind.DECISION),
                        moved.stream()
                                .filter(experiment -> experiment.column() == Column.DONE)
                                .map(experiment -> item("Finished", name(experiment))),
                        done.stream().map(todo -> item("Done", todo.details().text()))));
        String nextWeek = section(
                1,
                "Nothing is under way.",
                List.of(
                        inColumns(UNDER_WAY)
                                .map(experiment -> item(
                                        "Under way",
                                        name(experiment) + " ("
                                                + experiment.status().words() + ")")),
                        todos.underWay().stream()
                                .map(todo -> item("Under way", todo.details().text())),
                        inColumns(Set.of(Column.IDEA)).map(experiment -> item("Proposed", name(experiment)))));
        String blockers = section(
                2,
                "None.",
                List.of(
                        items(entries, LogEntry.Kind.BLOCKER),
                        inColumns(Set.of(Column.BLOCKED))
                                .filter(experiment -> experiment.status() == Status.BLOCKED)
                                .map(experiment -> item("Blocked", name(experiment)))));
        return new Facts(
                String.join("\n\n", thisWeek, nextWeek, blockers),
                resultIds,
                entries.isEmpty() && moved.isEmpty() && done.isEmpty());
    }

    private Stream<Experiment> inColumns(Set<Column> columns) {
        return experiments
                .withStatus(Status.where(status -> columns.contains(status.column())), Integer.MAX_VALUE, 0)
                .stream()
                .filter(experiment -> columns.contains(experiment.column()));
    }

    private static Stream<String> items(List<LogEntry> entries, LogEntry.Kind kind) {
        return entries.stream()
                .filter(entry -> entry.kind() == kind && !entry.retracted())
                .map(LogEntry::item);
    }

    private static String item(String label, String text) {
        return "- " + label + ": " + Syntax.MARKDOWN.literal(text);
    }

    private static String name(Experiment experiment) {
        return "#" + experiment.number() + " " + experiment.title();
    }

    private static String section(int heading, String ifEmpty, List<Stream<String>> kinds) {
        String items =
                kinds.stream().map(Stream::toList).flatMap(WeekFacts::shortened).collect(Collectors.joining("\n"));
        return "## " + HEADINGS.get(heading) + "\n\n" + (items.isEmpty() ? ifEmpty : items);
    }

    private static Stream<String> shortened(List<String> items) {
        return items.size() <= MOST_OF_A_KIND
                ? items.stream()
                : Stream.concat(
                        items.stream().limit(MOST_OF_A_KIND),
                        Stream.of("- And " + (items.size() - MOST_OF_A_KIND) + " more like these."));
    }
}
