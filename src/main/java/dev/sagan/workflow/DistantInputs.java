package dev.sagan.workflow;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.artifacts.ArtifactStatus;
import dev.sagan.artifacts.Artifacts;
import dev.sagan.artifacts.FetchedInputs;
import dev.sagan.artifacts.HubClient;
import dev.sagan.artifacts.OutsideAccounts;
import dev.sagan.artifacts.SourceFile;
import dev.sagan.compute.Job;
import dev.sagan.compute.JobKind;
import dev.sagan.compute.Jobs;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Route;
import dev.sagan.experiments.SealedPlan;
import dev.sagan.plans.InputSource;
import dev.sagan.plans.Problem;
import dev.sagan.plans.Requirements;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.gateway.AllowList;
import dev.sagan.projects.Project;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Fetches and pins the inputs that are not files on the server: earlier outputs, S3 objects and Hub repositories. */
@Component
class DistantInputs {
    private final Experiments experiments;
    private final Jobs jobs;
    private final Artifacts artifacts;
    private final FetchedInputs fetched;
    private final OutsideAccounts accounts;

    DistantInputs(
            Experiments experiments, Jobs jobs, Artifacts artifacts, FetchedInputs fetched, OutsideAccounts accounts) {
        this.experiments = experiments;
        this.jobs = jobs;
        this.artifacts = artifacts;
        this.fetched = fetched;
        this.accounts = accounts;
    }

    /** By what the plan writes. Throws a {@link PlanRefusal} that names each that cannot be had. */
    SortedMap<String, SealedPlan.SealedInput> pin(List<Requirements.Mention> inputs, Project project, Route route) {
        SortedMap<String, SealedPlan.SealedInput> pinned = new TreeMap<>();
        List<Problem> errors = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (Requirements.Mention input : inputs) {
            try {
                if (seen.add(input.text())) {
                    pin(input.text(), project, route).ifPresent(found -> pinned.put(input.text(), found));
                }
            } catch (Refusal | IOException e) {
                String cause = requireNonNullElse(e.getMessage(), e.toString());
                errors.add(new Problem(
                        input.line(),
                        "The input " + input.text() + " cannot be fetched: " + cause
                                + (e instanceof Refusal ? "" : ".")));
            }
        }
        if (!errors.isEmpty()) {
            throw new PlanRefusal(errors);
        }
        return pinned;
    }

    private Optional<SealedPlan.SealedInput> pin(String written, Project project, Route route) throws IOException {
        return switch (InputSource.of(written)) {
            case InputSource.Local() -> Optional.empty();
            case InputSource.EarlierOutput source -> Optional.of(earlier(source, project, route));
            case InputSource.Bucket source -> Optional.of(bucket(source, project, route));
            case InputSource.Hub source -> Optional.of(hub(source, project, route));
        };
    }

    private SealedPlan.SealedInput earlier(InputSource.EarlierOutput source, Project project, Route route)
            throws IOException {
        Experiment experiment = experiments.byNumber(source.number());
        if (route == Route.AGENT && !project.id().equals(experiment.details().projectId())) {
            throw Refusal.invalid("an agent's code may read the outputs of its own project only.");
        }
        List<Job> tries = jobs.ofExperiment(experiment.id());
        Job last = tries.stream()
                .filter(job -> job.name().kind() == JobKind.PLANNED)
                .reduce((earlier, later) -> later)
                .orElseThrow(() -> Refusal.invalid("#" + source.number() + " has run no job."));
        Map<UUID, String> labels = tries.stream().collect(Collectors.toMap(Job::id, Job::label));
        List<SourceFile> files = artifacts.ofRun(last.runId()).stream()
                .filter(artifact -> artifact.status() == ArtifactStatus.VERIFIED)
                .map(artifact -> fetched.asSource(artifact, labels.get(artifact.jobId()) + "/" + artifact.path()))
                .toList();
        String missing = "its latest run has no such verified output. See: sagan outputs " + source.number();
        return sealed(
                fetched.fetch("#" + source.path(), files, source.path()),
                missing,
                last.launch().commit());
    }

    private SealedPlan.SealedInput bucket(InputSource.Bucket source, Project project, Route route) throws IOException {
        URI endpoint = accounts.s3Address();
        requireAllowed(endpoint, project, route);
        try (var client = accounts.s3(project.id())) {
            String address = endpoint + "/" + source.bucket() + "/" + source.path();
            return sealed(
                    fetched.fetch(address, client.list(source), source.path()),
                    "the bucket has no such object or folder.",
                    null);
        }
    }

    private SealedPlan.SealedInput hub(InputSource.Hub source, Project project, Route route) throws IOException {
        requireAllowed(accounts.hubAddress(), project, route);
        try (var client = accounts.hub(project.id())) {
            HubClient.Commit commit = client.resolve(source);
            return sealed(
                    fetched.fetch("hf://" + source.path(), commit.files(), source.path()),
                    "that revision has no such file or folder.",
                    commit.sha());
        }
    }

    /** The fetch comes before any approval, so an agent's plan may send the server only where its sandbox may go. */
    static void requireAllowed(URI address, Project project, Route route) {
        int port = address.getPort() < 0 ? 443 : address.getPort();
        if (route == Route.AGENT
                && !new AllowList(project.settings().allowedHosts()).hasName(address.getHost(), port)) {
            throw Refusal.invalid("an agent's plan may name it only if the project's allowed hosts include "
                    + address.getAuthority() + ".");
        }
    }

    private static SealedPlan.SealedInput sealed(
            Optional<FetchedInputs.Fetched> input, String ifMissing, @Nullable String commit) {
        FetchedInputs.Fetched found = input.orElseThrow(() -> Refusal.invalid(ifMissing));
        return new SealedPlan.SealedInput(found.blob().sha256(), found.blob().bytes(), found.isFolder(), commit);
    }
}
