package dev.sagan.results;

import dev.sagan.plans.Plan;
import dev.sagan.writeups.Checks;
import dev.sagan.writeups.Settings;
import java.util.List;
import java.util.stream.Stream;

/** What a write-up may draw on: the run that Sagan made, and its experiment's follow-ups. */
public record Grounds(RunReport report, List<FollowUpReport> followUps) {
    Checks.Facts facts() {
        List<Plan> plans = Stream.concat(
                        Stream.of(report), followUps.stream().flatMap(followUp -> Stream.ofNullable(followUp.report())))
                .map(RunReport::plan)
                .toList();
        return new Checks.Facts(
                new Settings(plans), report.primary().map(report::findingsOf).orElse(List.of()));
    }

    static String prefix(FollowUpReport followUp) {
        return "followup" + followUp.experiment().number() + ".";
    }
}
