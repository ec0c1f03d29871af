package dev.sagan.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.agents.AgentRun;
import dev.sagan.compute.Backends;
import dev.sagan.compute.Job;
import dev.sagan.compute.JobKind;
import dev.sagan.compute.JobName;
import dev.sagan.compute.JobOrder;
import dev.sagan.compute.JobState;
import dev.sagan.compute.Launch;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Run;
import dev.sagan.experiments.Seal;
import dev.sagan.experiments.SealedPlan;
import dev.sagan.platform.Sha256;
import dev.sagan.projects.ProjectSettings;
import dev.sagan.todos.Todo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns what a seal allows into orders for jobs. Nothing else builds one. */
record JobOrders(Experiment experiment, Seal seal, Run run) {
    static final JobName CHECK = new JobName(JobKind.CHECK, "check", null);

    private static final Duration CHECK_DEADLINE = Duration.ofHours(1);
    // Linux starts no program that has a variable of over 128 KiB.
    private static final int LONGEST_VARIABLE = 100_000;

    /** A job is due if it has never been tried, or if its last try came to nothing before the latest Retry. */
    static boolean isDue(@Nullable Job lastTry, Run run) {
        return lastTry == null
                || (lastTry.state().hasEnded()
                        && lastTry.state() != JobState.SUCCEEDED
                        && lastTry.round() < run.round());
    }

    /** The names of the jobs that have a row which has not succeeded. */
    static Set<String> unfinished(Seal seal, Map<JobName, Job> lastTries) {
        return seal.plan().jobs().stream()
                .filter(planned -> {
                    Job job = lastTries.get(nameOf(planned));
                    return job == null || job.state() != JobState.SUCCEEDED;
                })
                .map(SealedPlan.SealedJob::name)
                .collect(Collectors.toSet());
    }

    static JobName nameOf(SealedPlan.SealedJob job) {
        return new JobName(JobKind.PLANNED, job.name(), job.index());
    }

    JobOrder check(String command) {
        var job = new SealedPlan.SealedJob(
                CHECK.name(),
                null,
                Backends.LOCAL,
                command,
                Map.of(),
                Map.of(),
                Map.of(),
                List.of(),
                List.of(),
                CHECK_DEADLINE.toSeconds(),
                null,
                List.of(),
                List.of(),
                null,
                List.of());
        return order(CHECK, job, List.of());
    }

    /** A task has no seal. Its check is the project's as it stands, and answers to the hash of the task's text. */
    static JobOrder checkOf(Todo todo, AgentRun author, ProjectSettings settings, String sourceSha256) {
        String commit = requireNonNull(author.headCommit());
        var launch = new Launch(
                author.projectId(),
                Sha256.of(todo.details().wholeText()),
                commit,
                sourceSha256,
                settings.setupCommand(),
                requireNonNull(settings.checkCommand()),
                Map.of(),
                Map.of("SAGAN_COMMIT", commit),
                List.of(),
                List.of(),
                CHECK_DEADLINE.toSeconds(),
                true,
                settings.readOnlyFolders(),
                settings.allowedHosts(),
                null,
                List.of(),
                List.of(),
                List.of());
        return new JobOrder(todo.id(), author.id(), todo.progress().attempt(), CHECK, Backends.LOCAL, launch);
    }

    /** The outputs of the jobs that it needs come as inputs, beside the plan's own. */
    JobOrder planned(SealedPlan.SealedJob job, List<Launch.Input> neededOutputs) {
        List<Launch.Input> inputs = new ArrayList<>(neededOutputs);
        job.inputs().forEach((name, path) -> {
            SealedPlan.SealedInput input = requireNonNull(seal.plan().inputs().get(path));
            inputs.add(new Launch.Input(name, input.sha256(), input.folder()));
        });
        return order(nameOf(job), job, inputs);
    }

    private JobOrder order(JobName name, SealedPlan.SealedJob job, List<Launch.Input> inputs) {
        Run.Pin pin = run.requirePin();
        var launch = new Launch(
                requireNonNull(experiment.details().projectId()),
                seal.hash(),
                pin.commit(),
                pin.sourceSha256(),
                seal.plan().setupCommand(),
                job.command(),
                job.variables(),
                environment(job, pin),
                inputs,
                job.outputs(),
                job.deadlineSeconds(),
                seal.plan().runsAgentsCode(),
                seal.plan().readOnlyFolders(),
                seal.plan().allowedHosts(),
                job.hardware(),
                job.checkpoints(),
                job.secrets(),
                job.uploads());
        return new JobOrder(experiment.id(), run.id(), run.round(), name, job.backend(), launch);
    }

    private Map<String, String> environment(SealedPlan.SealedJob job, Run.Pin pin) {
        Map<String, String> environment = new HashMap<>(job.env());
        environment.putAll(job.variables());
        environment.put("SAGAN_EXPERIMENT_ID", experiment.id().toString());
        environment.put("SAGAN_RUN_INDEX", String.valueOf(requireNonNullElse(job.index(), 0)));
        environment.put("SAGAN_COMMIT", pin.commit());
        environment.put("SAGAN_EPS_COMMIT_SHA", pin.commit());
        if (seal.agentRunId() != null) {
            environment.put("SAGAN_AGENT_RUN_ID", seal.agentRunId().toString());
        }
        if (job.estimatedMinutes() != null) {
            environment.put("SAGAN_ESTIMATED_MINUTES", job.estimatedMinutes().toString());
        }
        String command = Base64.getEncoder().encodeToString(job.command().getBytes(UTF_8));
        if (command.length() <= LONGEST_VARIABLE) {
            environment.put("SAGAN_USER_CMD_B64", command);
        }
        return environment;
    }
}
