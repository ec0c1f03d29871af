package dev.sagan.mcp;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sagan.api.PredictionResult;
import dev.sagan.compute.JobState;
import dev.sagan.experiments.Question;
import dev.sagan.experiments.SealedPlan;
import dev.sagan.experiments.Status;
import dev.sagan.experiments.Turn;
import dev.sagan.inbox.InboxItem;
import dev.sagan.plans.Cost;
import dev.sagan.plans.Problem;
import dev.sagan.results.ResultStatus;
import dev.sagan.workflow.OwnerMove;
import dev.sagan.writeups.Confidence;
import dev.sagan.writeups.Wording;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the tools send. A model pays for every word, so there are no ids, and a null field is left out. */
final class Replies {
    private Replies() {}

    record Row(int number, String title, Status status, Turn turn) {}

    /** {@code nextOffset} is there when more follow. */
    record Rows(List<Row> experiments, @Nullable Integer nextOffset) {}

    /**
     * Where an experiment stands.
     *
     * @param moves those that a tool can make now
     * @param forTheOwner the decision that no tool can make, with its page
     */
    record Standing(
            int number,
            String title,
            Status status,
            Turn turn,
            boolean working,
            String url,
            List<OwnerMove> moves,
            @Nullable Stop blocker,
            @Nullable PendingPlan pendingPlan,
            @Nullable String forTheOwner) {}

    record Filed(@JsonUnwrapped Standing standing, @Nullable List<SearchTools.Earlier> similar) {}

    record Stop(String cause, String fix, @Nullable String evidence) {}

    record PendingPlan(
            String commit,
            int jobs,
            SealedPlan.SealedCost cost,
            List<String> uncommittedChanges,
            boolean stale,
            List<String> cautions) {}

    record Detail(
            @JsonUnwrapped Standing standing,
            @Nullable String project,
            @Nullable String body,
            @Nullable String hypothesis,
            @Nullable List<String> tags,
            @Nullable String plan,
            @Nullable List<Question> questions,
            @JsonUnwrapped Work work,
            List<Event> latestEvents) {}

    record Work(
            @Nullable Map<JobState, Long> jobs,
            @Nullable List<PredictionResult> verdicts,
            @Nullable List<String> plannedAgainstRan,
            @Nullable Result result) {}

    record Result(@JsonUnwrapped Wording text, @Nullable Confidence confidence, ResultStatus status, String url) {}

    record Event(
            Instant at, String what, String by, @Nullable String note) {}

    record Log(String job, JobState state, @Nullable Integer exitCode, String tail) {}

    /** {@code number} is an experiment's, when it is its own turn; {@code marker} is "#12" or "T3". */
    record Waiting(
            @Nullable Integer number, String marker, String title, InboxItem.Ask ask, String context, String url) {}

    record InboxItems(List<Waiting> items) {}

    record ProjectRow(String slug, String title, @Nullable String repository) {}

    record ProjectRows(List<ProjectRow> projects) {}

    record Checked(boolean ok, List<Problem> errors, List<Problem> warnings, int jobs, Cost cost) {}

    record Unanswered(List<Question> unanswered) {}

    record Logged(int number, String marker) {}
}
