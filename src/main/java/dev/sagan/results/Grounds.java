package dev.sagan.results;

import dev.sagan.compute.Job;
import dev.sagan.plans.Plan;
import dev.sagan.writeups.Checks;
import dev.sagan.writeups.Remark;
import dev.sagan.writeups.Rule;
import dev.sagan.writeups.Settings;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a write-up may draw on: the run that Sagan made, and its experiment's follow-ups. */
public record Grounds(RunReport report, List<FollowUpReport> followUps) {
    Checks.Facts facts() {
        List<Plan> plans = reports().map(RunReport::plan).toList();
        return new Checks.Facts(
                new Settings(plans), report.primary().map(report::findingsOf).orElse(List.of()));
    }

    /** For a text that was filled in earlier. */
    List<Remark> remarksOn(ResultText text) {
        return Stream.concat(staleIn(text).stream(), Checks.of(text.filled(), text.confidence(), facts()).stream())
                .toList();
    }

    /** A follow-up can be revised and run again after its numbers were filled in. */
    List<Remark> staleIn(ResultText text) {
        Set<UUID> jobs =
                reports().flatMap(run -> run.jobs().stream()).map(Job::id).collect(Collectors.toSet());
        return text.bindings().stream()
                .filter(binding -> binding.value().files().anyMatch(file -> !jobs.contains(file.jobId())))
                .map(binding -> new Remark(
                        Rule.STALE_NUMBER,
                        binding.part(),
                        binding.line(),
                        binding.placeholder()
                                + " is from a run that no longer stands. Save the text again to fill it in anew.",
                        null))
                .toList();
    }

    private Stream<RunReport> reports() {
        return Stream.concat(
                Stream.of(report), followUps.stream().flatMap(followUp -> Stream.ofNullable(followUp.report())));
    }

    static String prefix(FollowUpReport followUp) {
        return "followup" + followUp.experiment().number() + ".";
    }
}
