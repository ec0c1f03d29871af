package dev.sagan.mcp;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.sagan.experiments.Details;
import dev.sagan.experiments.Status;
import dev.sagan.experiments.TextLimits;
import dev.sagan.platform.Coded;
import dev.sagan.timeline.Marker;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import org.jspecify.annotations.Nullable;

/** What the tools take. The descriptions are written for the model that calls them. */
final class Arguments {
    private static final String NUMBER = "The experiment's number: 12 for #12.";
    private static final String LIMIT = "How many to return at most; 20 if left out.";
    private static final String OFFSET = "How many to skip, for the next page.";
    private static final String PLAN = "The whole plan in Markdown: its text, not a path.";

    private Arguments() {}

    record None() {}

    record Listing(
            @JsonPropertyDescription("Only experiments with this status.") @Nullable
            Status status,

            @JsonPropertyDescription(LIMIT) @Min(1) @Max(200) @Nullable
            Integer limit,

            @JsonPropertyDescription(OFFSET) @Min(0) @Nullable
            Integer offset) {}

    record Reading(
            @JsonPropertyDescription(NUMBER) int number,

            @JsonPropertyDescription("True adds the latest plan's text, which can be long.") @Nullable
            Boolean withPlan) {}

    record LogTail(
            @JsonPropertyDescription(NUMBER) int number,

            @JsonPropertyDescription(
                    "Such as train, or train/3 in a matrix. If left out: the job that blocks it, or else the last.")
            @Nullable
            String job,

            @JsonPropertyDescription("About how much to read; 4000 if left out.") @Min(1) @Max(50_000) @Nullable
            Integer bytes) {}

    record Idea(
            @JsonPropertyDescription("The question, in one line.") @NotBlank @Size(max = Details.LONGEST_TITLE)
            String title,

            @JsonPropertyDescription("What to try and why, in Markdown.") @Size(max = TextLimits.BODY) @Nullable
            String body,

            @JsonPropertyDescription("What the owner expects to find.") @Size(max = TextLimits.HYPOTHESIS) @Nullable
            String hypothesis,

            @JsonPropertyDescription("A slug from list_projects. An idea needs a project before it can have a plan.")
            @Nullable
            String project,

            @JsonPropertyDescription("The number of the belief that it tests: 3 for B3.") @Nullable
            Integer belief) {}

    record PlanText(
            @JsonPropertyDescription(PLAN) @Size(max = TextLimits.PLAN)
            String plan) {}

    record Proposal(
            @JsonPropertyDescription(PLAN) @Size(max = TextLimits.PLAN)
            String plan,

            @JsonPropertyDescription("The full path of a git repository on the server's machine.") @Nullable
            String repository,

            @JsonPropertyDescription("A slug from list_projects, instead of a repository.") @Nullable
            String project,

            @JsonPropertyDescription("The number of the belief that it tests: 3 for B3.") @Nullable
            Integer belief) {}

    record Revision(
            @JsonPropertyDescription(NUMBER) int number,

            @JsonPropertyDescription(PLAN + " Leave it out to keep the latest plan.")
            @Size(max = TextLimits.PLAN)
            @Nullable
            String plan) {}

    record Answer(
            @JsonPropertyDescription(NUMBER) int number,

            @JsonPropertyDescription("The question's number, from get_experiment.")
            int question,

            @JsonPropertyDescription("The owner's answer. An empty one deletes what was saved.")
            @Size(max = TextLimits.ANSWER)
            String answer) {}

    record PlannerRequest(
            @JsonPropertyDescription(NUMBER) int number,

            @JsonPropertyDescription("What the planner should change or take into account.")
            @Size(max = TextLimits.PLANNER_REQUEST)
            @Nullable
            String request) {}

    record NewMarker(
            @JsonPropertyDescription(NUMBER) int number,

            @JsonPropertyDescription("Any name that starts with " + Marker.PREFIX + ", such as epm:progress.")
            @Size(max = TextLimits.MARKER_NAME)
            String name,

            @JsonPropertyDescription("What happened, in Markdown.") @Size(max = TextLimits.BODY) @Nullable
            String note) {}

    enum Move implements Coded {
        PAUSE,
        RESUME,
        RETRY,
        CANCEL
    }

    record Control(
            @JsonPropertyDescription(NUMBER) int number,
            @JsonPropertyDescription("What to do.") Move move,

            @JsonPropertyDescription("Why, for the timeline. Only pause and cancel take one.")
            @Size(max = TextLimits.MOVE_NOTE)
            @Nullable
            String note) {}
}
