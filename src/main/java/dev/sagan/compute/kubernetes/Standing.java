package dev.sagan.compute.kubernetes;

import dev.sagan.compute.backend.MachineProvider.State;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStateWaiting;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobCondition;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the statuses of a Job and its Pod come to. */
record Standing(State state, @Nullable String detail) {
    /** The condition of a Pod that is ended through no fault of its own: pre-empted, drained, or on a node that failed. */
    static final String DISRUPTION = "DisruptionTarget";

    private static final Set<String> JOB_ENDINGS = Set.of("FailureTarget", "Failed", "Complete");
    private static final Set<String> HOPELESS_WAITS =
            Set.of("InvalidImageName", "ErrImageNeverPull", "CreateContainerConfigError");
    private static final Set<String> FAILED_PULLS = Set.of("ErrImagePull", "ImagePullBackOff");

    /** A registry's hiccup passes within the node's first few tries. */
    private static final Duration PATIENCE_WITH_PULLS = Duration.ofMinutes(3);

    private static final Pattern MISSING_CLAIM = Pattern.compile("persistentvolumeclaim \"[^\"]+\" not found");
    private static final Duration PATIENCE_WITH_CLAIMS = Duration.ofMinutes(2);

    static Standing of(Job job, @Nullable Pod pod, Instant now) {
        Optional<JobCondition> ending = Stream.ofNullable(job.getStatus())
                .flatMap(status -> status.getConditions().stream())
                .filter(condition -> JOB_ENDINGS.contains(condition.getType()) && "True".equals(condition.getStatus()))
                .findFirst();
        if (ending.filter(condition -> "DeadlineExceeded".equals(condition.getReason()))
                .isPresent()) {
            boolean stopped = job.getMetadata().getAnnotations().containsKey(Manifests.STOPPED);
            return new Standing(State.FAILED, stopped ? null : "Kubernetes ended the Job at its deadline.");
        }
        if (pod != null) {
            return ofPod(pod, now);
        }
        if (ending.isEmpty()) {
            return new Standing(
                    State.STARTING,
                    Boolean.TRUE.equals(job.getSpec().getSuspend())
                            ? "The Job is suspended, as it is while a queue such as Kueue holds it."
                            : null);
        }
        return "PodFailurePolicy".equals(ending.get().getReason())
                ? new Standing(State.PREEMPTED, "Kubernetes pre-empted or evicted the Pod.")
                : new Standing(State.FAILED, "The Pod was deleted from outside Sagan.");
    }

    private static Standing ofPod(Pod pod, Instant now) {
        Optional<PodCondition> disruption = condition(pod, DISRUPTION, "True");
        if (disruption.isPresent()) {
            return new Standing(
                    State.PREEMPTED,
                    words(disruption.get().getReason(), disruption.get().getMessage()));
        }
        if (pod.getMetadata().getDeletionTimestamp() != null) {
            return new Standing(State.FAILED, "The Pod was deleted from outside Sagan.");
        }
        boolean failed = "Failed".equals(pod.getStatus().getPhase());
        if (failed && pod.getStatus().getReason() != null) {
            return new Standing(
                    State.FAILED,
                    words(pod.getStatus().getReason(), pod.getStatus().getMessage()));
        }
        ContainerState container = pod.getStatus().getContainerStatuses().stream()
                .filter(status -> Manifests.CONTAINER.equals(status.getName()))
                .map(ContainerStatus::getState)
                .findFirst()
                .orElseGet(ContainerState::new);
        if (container.getTerminated() != null) {
            return new Standing(State.FAILED, whyEnded(container.getTerminated()));
        } else if (failed) {
            return new Standing(State.FAILED, "The Pod failed before its container started.");
        } else if (container.getRunning() != null) {
            return new Standing(State.RUNNING, null);
        } else if (container.getWaiting() != null) {
            return ofWaiting(pod, container.getWaiting(), now);
        }
        return condition(pod, "PodScheduled", "False")
                .map(unplaced -> ofUnplaced(unplaced, now))
                .orElseGet(() -> new Standing(State.STARTING, null));
    }

    /** A claim is missing for good if its name is misspelt, or if the server died between making a Job and its claim. */
    private static Standing ofUnplaced(PodCondition unplaced, Instant now) {
        String words = words(unplaced.getReason(), unplaced.getMessage());
        boolean hopeless = MISSING_CLAIM.matcher(words).find()
                && Instant.parse(unplaced.getLastTransitionTime())
                        .plus(PATIENCE_WITH_CLAIMS)
                        .isBefore(now);
        return new Standing(hopeless ? State.FAILED : State.STARTING, words);
    }

    /** For a Job whose files are on a claim: when its Pod has ended it is only stopped, and a reader can start. */
    Standing withFilesKept(Job job, @Nullable Pod pod, @Nullable Standing reader) {
        if (reader != null && (reader.state == State.STARTING || reader.state == State.RUNNING)) {
            return new Standing(reader.state, detail);
        }
        boolean neverRan = pod != null && "Pending".equals(pod.getStatus().getPhase());
        boolean ended = (state == State.FAILED && !neverRan)
                || (state == State.PREEMPTED
                        && job.getMetadata().getAnnotations().containsKey(Manifests.STOPPED));
        return ended ? new Standing(State.STOPPED, detail) : this;
    }

    private static Standing ofWaiting(Pod pod, ContainerStateWaiting waiting, Instant now) {
        String reason = Objects.toString(waiting.getReason(), "Waiting");
        String words = words(reason, waiting.getMessage());
        String onNodeSince = pod.getStatus().getStartTime();
        if (FAILED_PULLS.contains(reason)
                && onNodeSince != null
                && Instant.parse(onNodeSince).plus(PATIENCE_WITH_PULLS).isBefore(now)) {
            return new Standing(
                    State.FAILED,
                    words
                            + ". Check the image's name, and that the namespace's default service account has a pull secret for it.");
        }
        return new Standing(HOPELESS_WAITS.contains(reason) ? State.FAILED : State.STARTING, words);
    }

    private static String whyEnded(ContainerStateTerminated ended) {
        return switch (Objects.toString(ended.getReason(), "")) {
            case "OOMKilled" ->
                "The container ran out of memory (OOMKilled). Use less, or raise the namespace's default limit.";
            case "StartError", "ContainerCannotRun" ->
                words(ended.getReason(), ended.getMessage()) + ". The image must have /bin/sh.";
            default -> words("The container ended with code " + ended.getExitCode(), ended.getMessage());
        };
    }

    private static Optional<PodCondition> condition(Pod pod, String type, String status) {
        return pod.getStatus().getConditions().stream()
                .filter(condition -> type.equals(condition.getType()) && status.equals(condition.getStatus()))
                .findFirst();
    }

    private static String words(@Nullable String reason, @Nullable String message) {
        return Stream.of(reason, message).filter(Objects::nonNull).collect(Collectors.joining(": "));
    }
}
