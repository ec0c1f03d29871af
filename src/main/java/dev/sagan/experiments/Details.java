package dev.sagan.experiments;

import static java.util.stream.Collectors.joining;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.projects.ReviewDepth;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The part of an experiment that people edit. With no {@code reviewDepth}, its project's holds. */
public record Details(
        String title,
        @Nullable String body,
        @Nullable String hypothesis,
        @Nullable String configYaml,
        @Nullable UUID projectId,
        @Nullable UUID beliefId,
        @Nullable UUID parentExperimentId,
        Kind kind,
        @Nullable ComputeSize computeSize,
        Priority priority,
        AssigneeKind assigneeKind,
        List<String> tags,
        RunpodAccount runpodAccount,
        boolean autoApprovePlan,
        @Nullable ReviewDepth reviewDepth) {

    public static final int LONGEST_TITLE = 300;

    public enum Kind implements Coded {
        EXPERIMENT,
        INFRA,
        SURVEY
    }

    public enum ComputeSize implements Coded {
        NONE,
        SMALL,
        MEDIUM,
        LARGE
    }

    public enum Priority implements Coded {
        LOW,
        NORMAL,
        HIGH,
        URGENT
    }

    public enum AssigneeKind implements Coded {
        AGENT,
        HUMAN
    }

    public enum RunpodAccount implements Coded {
        TEAM,
        PERSONAL
    }

    public Details {
        if (title.isBlank() || title.length() > LONGEST_TITLE) {
            throw Refusal.invalid("An experiment needs a title of 1 to " + LONGEST_TITLE + " characters.");
        }
        tags = List.copyOf(tags);
    }

    /** With every other field at its default. */
    public static Details of(
            String title, @Nullable String body, @Nullable String hypothesis, @Nullable UUID projectId) {
        return new Details(
                title,
                body,
                hypothesis,
                null,
                projectId,
                null,
                null,
                Kind.EXPERIMENT,
                null,
                Priority.NORMAL,
                AssigneeKind.AGENT,
                List.of(),
                RunpodAccount.PERSONAL,
                false,
                null);
    }

    public Details restated(String newTitle, @Nullable String newBody, @Nullable ReviewDepth newDepth) {
        return new Details(
                newTitle,
                newBody,
                hypothesis,
                configYaml,
                projectId,
                beliefId,
                parentExperimentId,
                kind,
                computeSize,
                priority,
                assigneeKind,
                tags,
                runpodAccount,
                autoApprovePlan,
                newDepth);
    }

    /** All that the planner is told of what the owner wants. */
    public String idea() {
        return Stream.of(title, hypothesis, body)
                .filter(Objects::nonNull)
                .map(String::strip)
                .collect(joining("\n\n"));
    }

    public Details ofKind(Kind newKind) {
        return new Details(
                title,
                body,
                hypothesis,
                configYaml,
                projectId,
                beliefId,
                parentExperimentId,
                newKind,
                computeSize,
                priority,
                assigneeKind,
                tags,
                runpodAccount,
                autoApprovePlan,
                reviewDepth);
    }

    public Details inProject(UUID project) {
        return new Details(
                title,
                body,
                hypothesis,
                configYaml,
                project,
                beliefId,
                parentExperimentId,
                kind,
                computeSize,
                priority,
                assigneeKind,
                tags,
                runpodAccount,
                autoApprovePlan,
                reviewDepth);
    }

    /** Null for no belief. */
    public Details testing(@Nullable UUID belief) {
        return new Details(
                title,
                body,
                hypothesis,
                configYaml,
                projectId,
                belief,
                parentExperimentId,
                kind,
                computeSize,
                priority,
                assigneeKind,
                tags,
                runpodAccount,
                autoApprovePlan,
                reviewDepth);
    }

    public Details withPriority(Priority newPriority) {
        return new Details(
                title,
                body,
                hypothesis,
                configYaml,
                projectId,
                beliefId,
                parentExperimentId,
                kind,
                computeSize,
                newPriority,
                assigneeKind,
                tags,
                runpodAccount,
                autoApprovePlan,
                reviewDepth);
    }
}
