package dev.sagan.sharing;

import dev.sagan.access.Caller;
import dev.sagan.access.Membership;
import dev.sagan.access.Memberships;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.PlanVersion;
import dev.sagan.experiments.PlanVersions;
import dev.sagan.plans.Plan;
import dev.sagan.plans.PlanAuthor;
import dev.sagan.plans.Plans;
import dev.sagan.platform.Refusal;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.todos.Todo;
import dev.sagan.todos.Todos;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Decides what of a record a guest sees: its words, and nothing of its jobs, agents, spend or neighbours. It checks no permission. */
@Service
public class GuestViews {
    public static final Set<EntityKind> KINDS = Set.of(
            EntityKind.PROJECT,
            EntityKind.PROJECT_NARRATIVE,
            EntityKind.BELIEF,
            EntityKind.EXPERIMENT,
            EntityKind.TODO,
            EntityKind.CLEAN_RESULT,
            EntityKind.DAILY_LOG_ENTRY,
            EntityKind.WEEKLY_DIGEST);

    private final Experiments experiments;
    private final PlanVersions plans;
    private final Todos todos;
    private final CleanResults results;
    private final JournalViews journal;
    private final Memberships memberships;
    private final Discretion discretion;
    private final ProjectViews projectViews;

    GuestViews(
            Experiments experiments,
            PlanVersions plans,
            Todos todos,
            CleanResults results,
            JournalViews journal,
            Memberships memberships,
            Discretion discretion,
            ProjectViews projectViews) {
        this.experiments = experiments;
        this.plans = plans;
        this.todos = todos;
        this.results = results;
        this.journal = journal;
        this.memberships = memberships;
        this.discretion = discretion;
        this.projectViews = projectViews;
    }

    public GuestView of(Entity entity) {
        return of(entity, discretion.filter());
    }

    /** Leaves out the kinds that have no such view. */
    public List<GuestView> of(List<Entity> entities) {
        UnaryOperator<String> filter = discretion.filter();
        return entities.stream()
                .filter(entity -> KINDS.contains(entity.kind()))
                .map(entity -> of(entity, filter))
                .toList();
    }

    /** What was granted or sent to them, newest first. */
    public List<GuestView> sharedWith(Caller caller, int limit, int offset) {
        return of(memberships.of(caller.userId()).stream()
                .map(Membership::entity)
                .filter(entity -> KINDS.contains(entity.kind()))
                .skip(offset)
                .limit(limit)
                .toList());
    }

    private GuestView of(Entity entity, UnaryOperator<String> filter) {
        GuestView whole = switch (entity.kind()) {
            case PROJECT -> projectViews.project(entity.id());
            case PROJECT_NARRATIVE -> projectViews.narrative(entity.id());
            case BELIEF -> projectViews.belief(entity.id());
            case EXPERIMENT -> experiment(entity, experiments.get(entity.id()));
            case TODO -> task(todos.get(entity.id()));
            case CLEAN_RESULT -> result(entity, results.get(entity.id()));
            case DAILY_LOG_ENTRY -> journal.entry(entity.id());
            case WEEKLY_DIGEST -> journal.digest(entity.id());
            default ->
                throw Refusal.invalid(
                        "invalid_kind",
                        "Only these kinds of record can be shared: "
                                + KINDS.stream().map(EntityKind::code).sorted().collect(Collectors.joining(", "))
                                + ".");
        };
        List<GuestView.Part> parts = whole.parts().stream()
                .filter(part -> !part.markdown().isBlank())
                .map(part -> part(filter.apply(part.heading()), filter.apply(part.markdown())))
                .toList();
        return new GuestView(
                entity,
                whole.label(),
                filter.apply(whole.title()),
                StringUtils.capitalize(whole.standing().replace('_', ' ')),
                parts,
                whole.updatedAt());
    }

    private GuestView experiment(Entity entity, Experiment experiment) {
        String plan = plans.latest(experiment.id()).map(PlanVersion::markdown).orElse("");
        List<GuestView.Part> parts = List.of(
                part("Idea", experiment.details().body()),
                part("Hypothesis", experiment.details().hypothesis()),
                part("Plan", PlanProse.of(plan)),
                part("Predictions", claims(plan)));
        return new GuestView(
                entity,
                "Experiment #" + experiment.number(),
                experiment.title(),
                experiment.status().code(),
                parts,
                experiment.updatedAt());
    }

    private static String claims(String markdown) {
        Plan plan = Plans.check(markdown, PlanAuthor.OWNER).plan();
        return plan == null
                ? ""
                : plan.predictions().stream()
                        .map(prediction -> "- " + prediction.id() + ": " + prediction.claim())
                        .collect(Collectors.joining("\n"));
    }

    private static GuestView task(Todo todo) {
        return new GuestView(
                todo.entity(),
                "Task " + todo.marker(),
                todo.details().text(),
                todo.status().code(),
                List.of(part("Details", todo.details().bodyMd())),
                todo.updatedAt());
    }

    private static GuestView result(Entity entity, CleanResult result) {
        List<GuestView.Part> parts = List.of(
                part(
                        "Retracted because",
                        result.retraction() == null ? null : result.retraction().reason()),
                part("Claim", result.text().claim()),
                part("Write-up", result.text().bodyMd()));
        String standing =
                result.status().isAccepted() ? "accepted" : result.retraction() != null ? "retracted" : "not accepted";
        return new GuestView(entity, "Result", result.text().title(), standing, parts, result.updatedAt());
    }

    private static GuestView.Part part(String heading, @Nullable String markdown) {
        return new GuestView.Part(heading, markdown == null ? "" : markdown);
    }
}
