package dev.sagan.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.sagan.api.CommentJson.ReviewView;
import dev.sagan.api.ComparisonList;
import dev.sagan.api.ExperimentJson.ExperimentDetail;
import dev.sagan.api.ExperimentJson.ExperimentView;
import dev.sagan.api.ExperimentJson.SealView;
import dev.sagan.api.PredictionResult;
import dev.sagan.api.ResultJson.VerdictReport;
import dev.sagan.api.ResultJson.VerifiedOutput;
import dev.sagan.api.SpendJson;
import dev.sagan.deliveries.Delivery;
import dev.sagan.experiments.Blocker;
import dev.sagan.experiments.Status;
import dev.sagan.plans.Plans;
import dev.sagan.platform.Texts;
import dev.sagan.results.RerunComparison;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where an experiment stands when a command leaves it, and what the owner can do next. */
record Outcome(
        ExperimentDetail detail,
        VerdictReport report,
        ReviewView review,
        List<Delivery> deliveries,
        SpendJson.SpendView spend,
        List<RerunComparison> comparisons,
        String url) {
    /** What {@code --json} prints. */
    record Summary(
            int number,
            Status status,
            String url,
            @Nullable String commit,
            @Nullable String seal,
            List<VerifiedOutput> outputs,
            List<PredictionResult> predictions,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> cautions,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> flags,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<RerunComparison> comparisons,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Blocker blocker,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String signInUrl) {}

    static Outcome fetch(ApiClient api, Server server, ExperimentView experiment)
            throws IOException, InterruptedException {
        String path = ExperimentArgument.path(experiment);
        ExperimentDetail detail = api.get(path, ExperimentDetail.class);
        VerdictReport report = api.get(path + "/verdicts", VerdictReport.class);
        return new Outcome(
                detail,
                report,
                api.get(path + "/owner-review", ReviewView.class),
                DeliveryCommands.of(api, experiment.id()),
                api.get(path + "/spend", SpendJson.SpendView.class),
                report.audit() == null
                        ? List.of()
                        : api.get("/api/runs/" + report.runId() + "/comparisons", ComparisonList.class)
                                .comparisons(),
                server.lastingLink(experiment.href()));
    }

    ExperimentView experiment() {
        return detail.experiment();
    }

    /** Whether the work stopped short of where it was going. */
    boolean isSetback() {
        return Set.of(Status.BLOCKED, Status.FAILED, Status.CANCELLED, Status.ON_HOLD)
                .contains(experiment().status());
    }

    Summary summary(@Nullable String signInUrl) {
        SealView seal = detail.seal();
        return new Summary(
                experiment().number(),
                experiment().status(),
                url,
                report.commit() != null || seal == null
                        ? report.commit()
                        : seal.plan().baseCommit(),
                seal == null ? null : seal.hash(),
                report.outputs(),
                report.predictions(),
                review.cautions(),
                report.audit() == null ? List.of() : report.audit().flags(),
                comparisons,
                experiment().blocker(),
                signInUrl);
    }

    List<String> lines() {
        ExperimentView experiment = experiment();
        List<String> lines = new ArrayList<>();
        if (!report.predictions().isEmpty()) {
            lines.add("");
            lines.addAll(VerdictLines.of(
                    report.predictions(),
                    Plans.predictions(requireNonNullElse(experiment.planMd(), ""))
                            .predictions()));
            lines.add("");
        }
        if (report.audit() != null) {
            lines.addAll(report.audit().lines());
        }
        comparisons.forEach(comparison -> lines.addAll(RerunCommands.lines(comparison)));
        String stored = report.outputs().isEmpty()
                ? ""
                : ", with " + Texts.count(report.outputs().size(), "verified output");
        lines.add("#" + experiment.number() + " is " + experiment.status().words() + stored + ": " + url);
        deliveries.stream()
                .findFirst()
                .filter(delivery -> experiment.status() == Status.AWAITING_PROMOTION
                        || delivery.offersMerge()
                        || delivery.pushFailed())
                .ifPresent(delivery -> {
                    var name = new RecordName(false, experiment.number());
                    lines.addAll(
                            requireNonNull(detail.seal()).plan().launchesJobs()
                                    ? DeliveryCommands.standing(delivery, name)
                                    : DeliveryCommands.describe(delivery, name));
                });
        review.cautions().forEach(caution -> lines.add("Caution: " + caution));
        if (review.setback() != null && experiment.status().turn().isOwners()) {
            lines.add(review.setback());
        }
        review.followUps()
                .forEach(child -> lines.add(
                        "Follow-up #" + child.number() + " is " + child.status().words() + ": " + child.title()));
        if (experiment.status() == Status.AWAITING_CLARIFICATIONS) {
            detail.questions().stream()
                    .filter(question ->
                            question.round() == detail.questions().getLast().round())
                    .forEach(question -> lines.add(question.number() + ". " + question.text()));
        }
        return lines;
    }

    /** The cause of a setback, and the commands that lead on. */
    List<String> advice() {
        int number = experiment().number();
        List<String> lines = new ArrayList<>();
        Blocker blocker = experiment().blocker();
        if (blocker != null) {
            lines.add(blocker.cause());
            requireNonNullElse(blocker.evidence(), "").lines().forEach(line -> lines.add("  | " + line));
            lines.add(blocker.fix());
        }
        if (experiment().working() && experiment().status() != Status.FOLLOWUPS_RUNNING) {
            lines.add("Follow it: sagan logs -f " + number);
        } else if (experiment().status() == Status.PROPOSED && experiment().projectId() == null) {
            lines.add("To start it, give it a project: sagan patch " + number + " --project SLUG");
        } else if (blocker == null || !BudgetCommand.isSpent(spend)) {
            lines.addAll(
                    NextMoves.of(number, experiment().status(), experiment().moves()));
        }
        return lines;
    }
}
