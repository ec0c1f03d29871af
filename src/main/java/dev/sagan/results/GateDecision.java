package dev.sagan.results;

import static java.util.stream.Collectors.joining;

import dev.sagan.evidence.Finding;
import dev.sagan.platform.Coded;
import java.util.List;

/**
 * What came of a job's {@code when} in one run.
 *
 * @param reason a clause: "G1 is refuted"
 * @param findings the verdicts that it was judged on, or that the owner is shown
 */
public record GateDecision(String job, State state, String reason, List<Finding> findings) {
    public enum State implements Coded {
        /** It waits for the owner. */
        ASKED,
        OPENED,
        SKIPPED
    }

    /** "G1 supported, G2 inconclusive". */
    public String verdicts() {
        return findings.stream()
                .map(finding ->
                        FindingText.name(finding) + " " + finding.verdict().label())
                .collect(joining(", "));
    }
}
