package dev.sagan.cli;

import dev.sagan.experiments.Status;
import dev.sagan.workflow.OwnerMove;
import java.util.List;

/** The commands that take an experiment on from where it waits for the owner. */
final class NextMoves {
    private NextMoves() {}

    static List<String> of(int number, Status status, List<OwnerMove> open) {
        if (open.contains(OwnerMove.APPROVE)) {
            return List.of("Approve it: sagan approve " + number);
        }
        if (status == Status.GATE_PENDING && open.contains(OwnerMove.PAUSE)) {
            return atGate(number);
        }
        if (open.contains(OwnerMove.RETRY)) {
            return List.of(
                    "Run again what failed: sagan retry " + number,
                    "Or propose a changed plan or commit: sagan revise " + number + " [PLAN]");
        }
        if (open.contains(OwnerMove.RESUME)) {
            return List.of("Go on: sagan resume " + number);
        }
        if (open.contains(OwnerMove.DONE_REVIEWING)) {
            return List.of(
                    "Read the draft: sagan review show " + number,
                    "Then comment, improve or queue follow-ups (sagan review --help), or end with: sagan review done "
                            + number);
        }
        if (open.contains(OwnerMove.STOP_WAITING)) {
            return List.of(
                    "See what its follow-ups need: sagan inbox",
                    "Or go on without them: sagan review stop-waiting " + number);
        }
        if (open.contains(OwnerMove.PROMOTE)) {
            return List.of("Accept the result: sagan promote " + number + " useful (or not-useful)");
        }
        if (status == Status.AWAITING_CLARIFICATIONS) {
            return List.of(
                    "Answer each: sagan answer " + number + " QUESTION TEXT",
                    "Then send the answers: sagan start " + number);
        }
        if (status == Status.PLANNING && open.contains(OwnerMove.REVISE)) {
            return List.of(
                    "Propose a changed plan: sagan revise " + number + " PLAN",
                    "Or have an agent change it: sagan start " + number + " --request TEXT");
        }
        if (open.contains(OwnerMove.DISPATCH_PLANNER)) {
            return List.of(
                    "Have an agent plan it: sagan start " + number,
                    "Or give it your own plan: sagan revise " + number + " PLAN");
        }
        return List.of();
    }

    static List<String> atGate(int number) {
        return List.of(
                "See the verdicts so far and the cost ahead: sagan gate " + number,
                "Then decide: sagan gate " + number + " --go (or --skip)");
    }
}
