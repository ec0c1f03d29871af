package dev.sagan.workflow;

import dev.sagan.compute.BackendSettings;
import dev.sagan.compute.Backends;
import dev.sagan.compute.Hardware;
import dev.sagan.compute.HardwareQuotes;
import dev.sagan.experiments.Details;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.FollowUp;
import dev.sagan.experiments.FollowUps;
import dev.sagan.experiments.Route;
import dev.sagan.experiments.SealedPlan;
import dev.sagan.plans.InputSource;
import dev.sagan.plans.JobSpec;
import dev.sagan.plans.OutputPattern;
import dev.sagan.plans.Plan;
import dev.sagan.plans.PlanAuthor;
import dev.sagan.plans.PlanCheck;
import dev.sagan.plans.Plans;
import dev.sagan.plans.Problem;
import dev.sagan.plans.Requirements;
import dev.sagan.plans.WorkPlans;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Sha256;
import dev.sagan.platform.Texts;
import dev.sagan.projects.GitRepository;
import dev.sagan.projects.NamedSecrets;
import dev.sagan.projects.Project;
import dev.sagan.results.RunReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Checks a plan against this server and the repository, and pins all that it would run. Slow: not for a transaction. */
@Component
class Sealer {
    /** A plan that is ready to be put before the owner. */
    record Sealable(Plan plan, SealedPlan sealed, List<String> uncommittedChanges) {}

    private final Backends backends;
    private final Snapshots snapshots;
    private final FollowUps followUps;
    private final NamedSecrets secrets;
    private final DistantInputs distantInputs;
    private final HardwareQuotes quotes;
    private final UploadChecks uploads;

    Sealer(
            Backends backends,
            Snapshots snapshots,
            FollowUps followUps,
            HardwareQuotes quotes,
            NamedSecrets secrets,
            DistantInputs distantInputs,
            UploadChecks uploads) {
        this.backends = backends;
        this.snapshots = snapshots;
        this.followUps = followUps;
        this.secrets = secrets;
        this.distantInputs = distantInputs;
        this.quotes = quotes;
        this.uploads = uploads;
    }

    /** Throws a {@link PlanRefusal} for faults of the plan, and another refusal for those of the repository. */
    Sealable prepare(Project project, String text, PlanAuthor author, Route route) {
        return prepare(project, text, author, route, null, Details.RunpodAccount.PERSONAL, project::baseCommit);
    }

    /** An agent's work on a follow-up starts from the commit that its parent ran. */
    Sealable prepare(Experiment experiment, Project project, String text, PlanAuthor author, Route route) {
        Details.Kind kind = experiment.details().kind();
        // The owner's own commit is run for its jobs, whatever the record is filed as.
        Details.Kind workKind = route == Route.AGENT && kind != Details.Kind.EXPERIMENT ? kind : null;
        return prepare(
                project,
                text,
                author,
                route,
                workKind,
                experiment.details().runpodAccount(),
                () -> followUps
                        .asChild(experiment.id())
                        .map(FollowUp::baseCommit)
                        .orElseGet(project::baseCommit));
    }

    private Sealable prepare(
            Project project,
            String text,
            PlanAuthor author,
            Route route,
            Details.@Nullable Kind workKind,
            Details.RunpodAccount account,
            Supplier<String> agentsBase) {
        PlanCheck check = workKind == null
                ? Plans.check(Texts.storable(text), author)
                : WorkPlans.check(Texts.storable(text), author);
        SortedMap<String, Path> inputs = checkAgainstServer(check, project, route);
        Plan plan = Objects.requireNonNull(check.plan());
        uploads.check(plan, project, route);
        PricedJobs priced = PricedJobs.of(plan, quotes, account);
        GitRepository repository = project.repository();
        String commit = route == Route.LIGHT ? repository.commit("HEAD") : agentsBase.get();
        try {
            // An agent's commit is stored later, but a base that cannot be stored whole is refused now.
            String source = snapshots.commit(repository, commit);
            SortedMap<String, SealedPlan.SealedInput> pinned =
                    distantInputs.pin(check.requirements().inputs(), project, route);
            for (Map.Entry<String, Path> input : inputs.entrySet()) {
                pinned.put(input.getKey(), snapshots.input(input.getValue()));
            }
            boolean agent = route == Route.AGENT;
            var sealed = new SealedPlan(
                    Plan.FORMAT_VERSION,
                    Sha256.of(plan.text()),
                    route,
                    commit,
                    source,
                    project.settings().setupCommand(),
                    agent && workKind != Details.Kind.SURVEY
                            ? project.settings().checkCommand()
                            : null,
                    agent ? project.settings().readOnlyFolders() : List.of(),
                    agent ? project.settings().allowedHosts() : List.of(),
                    pinned,
                    plan.jobs().stream()
                            .map(job -> seal(job, priced.byJobName().get(job.name())))
                            .toList(),
                    plan.predictions().stream()
                            .map(SealedPlan.SealedPrediction::of)
                            .toList(),
                    priced.cost(),
                    plan.budget(),
                    workKind,
                    priced.gates(plan),
                    null);
            return new Sealable(plan, sealed, UncommittedChanges.leftOut(repository, inputs.values(), plan.text()));
        } catch (IOException e) {
            throw Refusal.conflict(
                    "storage_failed",
                    "The code and inputs could not be stored (" + e + "). Check the disk and their permissions.");
        }
    }

    /** The same plan, stored commit, stored inputs and setup. Only the prices are today's, and no agent takes part. */
    Sealable repeat(Experiment first, Project project, RunReport report) {
        SealedPlan old = report.seal().plan();
        Plan plan = report.plan();
        List<Problem> errors = missingOnServer(Plans.check(plan.text(), PlanAuthor.OWNER), project.id());
        if (!errors.isEmpty()) {
            throw new PlanRefusal(errors);
        }
        uploads.check(plan, project, old.runsAgentsCode() ? Route.AGENT : Route.LIGHT);
        PricedJobs priced = PricedJobs.of(plan, quotes, first.details().runpodAccount());
        var sealed = new SealedPlan(
                old.formatVersion(),
                old.planSha256(),
                Route.LIGHT,
                report.commit(),
                report.run().requirePin().sourceSha256(),
                old.setupCommand(),
                null,
                old.readOnlyFolders(),
                old.allowedHosts(),
                old.inputs(),
                plan.jobs().stream()
                        .map(job -> seal(job, priced.byJobName().get(job.name())))
                        .toList(),
                old.predictions(),
                priced.cost(),
                old.budget(),
                null,
                priced.gates(plan),
                new SealedPlan.Repeat(report.run().id(), first.number(), old.runsAgentsCode()));
        return new Sealable(plan, sealed, List.of());
    }

    /** The back ends and secrets that the plan names and cannot have. */
    private List<Problem> missingOnServer(PlanCheck check, UUID projectId) {
        List<String> configured =
                backends.all().stream().map(BackendSettings::name).toList();
        List<Problem> errors = new ArrayList<>(check.requirements().unknownBackends(configured));
        for (Requirements.Mention secret : check.requirements().secrets()) {
            try {
                secrets.require(secret.text(), projectId);
            } catch (Refusal refusal) {
                errors.add(new Problem(secret.line(), refusal.getMessage()));
            }
        }
        return errors;
    }

    /** Finds the local inputs, or throws the plan's own errors together with those that only a server can see. */
    private SortedMap<String, Path> checkAgainstServer(PlanCheck check, Project project, Route route) {
        List<Problem> errors = missingOnServer(check, project.id());
        SortedMap<String, Path> inputs = new TreeMap<>();
        for (Requirements.Mention input : check.requirements().inputs()) {
            try {
                if (InputSource.of(input.text()) instanceof InputSource.Local) {
                    inputs.computeIfAbsent(input.text(), written -> snapshots.locate(written, project, route));
                }
            } catch (Refusal refusal) {
                errors.add(new Problem(input.line(), refusal.getMessage()));
            }
        }

        if (!check.ok() || !errors.isEmpty()) {
            throw new PlanRefusal(check.errorsWith(errors));
        }
        return inputs;
    }

    private static SealedPlan.SealedJob seal(JobSpec job, @Nullable Hardware hardware) {
        return new SealedPlan.SealedJob(
                job.name(),
                job.index(),
                job.backend(),
                job.command(),
                job.variables(),
                job.env(),
                job.inputs(),
                job.needs(),
                job.outputs().stream().map(OutputPattern::text).toList(),
                Math.ceilDiv(job.deadline().toMillis(), 1000),
                hardware,
                job.checkpoints().stream().map(OutputPattern::text).toList(),
                job.secrets(),
                job.estimate() == null ? null : job.estimate().toMinutes(),
                job.uploads());
    }
}
