package dev.sagan.web.result;

import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.inbox.Activities;
import dev.sagan.inbox.InboxItem;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.results.ResultStatus;
import dev.sagan.results.Rewrite;
import dev.sagan.results.Rewrites;
import dev.sagan.results.RunReport;
import dev.sagan.results.RunReports;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.web.discussion.Discussions;
import dev.sagan.workflow.OwnerMove;
import dev.sagan.workflow.ResultCautions;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Gathers what a result's page shows. */
@Component
class ResultPages {
    static final String TEMPLATE = "result/page";

    private final CleanResults results;
    private final Experiments experiments;
    private final RunFactsReader facts;
    private final RunReports reports;
    private final Rewrites rewrites;
    private final ResultCautions cautions;
    private final Activities activities;
    private final Discussions discussions;

    ResultPages(
            CleanResults results,
            Experiments experiments,
            RunFactsReader facts,
            RunReports reports,
            Rewrites rewrites,
            ResultCautions cautions,
            Activities activities,
            Discussions discussions) {
        this.results = results;
        this.experiments = experiments;
        this.facts = facts;
        this.reports = reports;
        this.rewrites = rewrites;
        this.cautions = cautions;
        this.activities = activities;
        this.discussions = discussions;
    }

    ResultPage read(UUID id) {
        CleanResult result = results.get(id);
        Optional<Experiment> experiment =
                Optional.ofNullable(result.source().experimentId()).map(experiments::get);
        Optional<Experiment> deciding = experiment.filter(found -> isNewest(result, found));
        RunReport report = reports.behind(result).orElse(null);
        return new ResultPage(
                result,
                ResultBody.of(result.text()),
                experiment.orElse(null),
                report,
                facts.read(result, report),
                deciding.map(OwnerMove::openTo).orElse(List.of()),
                deciding.filter(found -> result.status() == ResultStatus.REVIEWING)
                        .flatMap(activities::of)
                        .orElse(null),
                results.versions(id),
                cautions.of(result),
                cautions.flags(result),
                cautions.check(result),
                rewrites.latest(id).map(Rewrite::setback).orElse(null),
                experiment.map(found -> reports.ofFollowUps(found.id())).orElse(List.of()),
                discussions.readWithReview(new Entity(EntityKind.CLEAN_RESULT, id), result.href()));
    }

    /** What the owner is asked to do with it now. */
    Optional<InboxItem.Ask> ask(CleanResult result) {
        return Optional.ofNullable(result.source().experimentId())
                .map(experiments::get)
                .filter(experiment -> isNewest(result, experiment))
                .flatMap(InboxItem.Ask::of)
                .filter(ask -> ask.group() == InboxItem.Group.REVIEW);
    }

    /** A result can be filed on a run that is useful already, and must not borrow that word for a text with errors. */
    boolean isSound(CleanResult result) {
        return result.status() == ResultStatus.APPROVED
                || cautions.check(result).ok();
    }

    /** The owner's moves are about an experiment's newest result, so an older one must not offer them. */
    private boolean isNewest(CleanResult result, Experiment experiment) {
        return results.ofExperiment(experiment.id()).getFirst().id().equals(result.id());
    }
}
