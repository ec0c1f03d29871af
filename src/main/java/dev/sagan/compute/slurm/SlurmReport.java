package dev.sagan.compute.slurm;

import dev.sagan.compute.backend.Backend.Liveness;
import dev.sagan.platform.Texts;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What is known of one job.
 *
 * @param number Slurm's; empty if it is not known
 * @param state Slurm's word, which each release adds to; empty if it knows no such job
 * @param claimed whether the wrapper had begun before Slurm was asked
 * @param output the end of what Slurm and the set-up lines printed
 */
record SlurmReport(String number, String state, String reason, boolean claimed, String output) {
    /** Any other state may still lead to a running job. */
    static final List<String> ENDS = List.of(
            "COMPLETED",
            "FAILED",
            "CANCELLED",
            "TIMEOUT",
            "PREEMPTED",
            "OUT_OF_MEMORY",
            "NODE_FAIL",
            "BOOT_FAIL",
            "DEADLINE",
            "REVOKED");

    private static final Set<String> QUEUED = Set.of(
            "PENDING", "CONFIGURING", "REQUEUED", "REQUEUE_HOLD", "REQUEUE_FED", "RESV_DEL_HOLD", "SPECIAL_EXIT");
    private static final Pattern HOPELESS =
            Pattern.compile("Partition(Config|NodeLimit)|BadConstraints|Invalid\\w+|\\w+NotAllowed"
                    + "|DependencyNeverSatisfied|\\w*Max\\w+Per(Job|Node)\\w*|QOSMin\\w+");

    /** From a line with yes or no, a line of {@code number|state|reason}, and then the output. */
    static SlurmReport parse(String text) {
        String[] lines = (text + "\n\n").split("\n", 3);
        String[] fields = (lines[1] + "||").split("\\|", -1);
        // sacct says "CANCELLED by 1000".
        String state = fields[1].replaceFirst("[ +].*", "");
        return new SlurmReport(
                fields[0],
                state,
                fields[2],
                lines[0].equals("yes"),
                Texts.storable(lines[2]).strip());
    }

    boolean isActive() {
        return !state.isEmpty() && !ENDS.contains(state);
    }

    /** Some clusters put a job back in the queue although it asked them not to. */
    boolean isRequeued() {
        return claimed && QUEUED.contains(state);
    }

    Liveness liveness() {
        if (isRequeued()) {
            return Liveness.PREEMPTED;
        }
        if (isActive()) {
            return QUEUED.contains(state) ? Liveness.WAITING : Liveness.RUNNING;
        }
        if (number.isEmpty() && !claimed && output.isEmpty()) {
            return Liveness.NOT_STARTED;
        }
        return ending().equals("PREEMPTED") ? Liveness.PREEMPTED : Liveness.ENDED;
    }

    Optional<String> explanation() {
        String job = number.isEmpty() ? "the Slurm job" : "Slurm job " + number;
        return switch (liveness()) {
            case NOT_STARTED -> Optional.empty();
            case WAITING -> Optional.of("job " + number + whyItWaits());
            case RUNNING -> state.equals("SUSPENDED") ? Optional.of(job + " is suspended.") : Optional.empty();
            case PREEMPTED -> Optional.of(job + " was pre-empted.");
            case ENDED -> howItEnded().map(words -> job + " " + words);
        };
    }

    private String whyItWaits() {
        if (reason.isEmpty() || reason.equals("None")) {
            return "";
        }
        if (reason.matches("PartitionTimeLimit|\\w*MaxWallDurationPerJob\\w*")) {
            return ": " + reason + ". It will never start, as its deadline and the time for collection are more than"
                    + " Slurm allows there. Lower maxMinutes, or use another partition";
        }
        return ": " + reason
                + (HOPELESS.matcher(reason).matches()
                        ? ". It will never start, as it asks for what Slurm does not give there."
                                + " Change the plan's GPUs or the back end's options"
                        : "");
    }

    private Optional<String> howItEnded() {
        return Optional.ofNullable(
                switch (ending()) {
                    case "OUT_OF_MEMORY" -> "ran out of memory. Ask for more with --mem in the back end's options.";
                    case "NODE_FAIL", "BOOT_FAIL" -> "ended because its node failed.";
                    case "TIMEOUT", "DEADLINE" -> "reached Slurm's time limit.";
                    case "CANCELLED" -> "was cancelled.";
                    default -> claimed ? null : whyItNeverBegan();
                });
    }

    private String whyItNeverBegan() {
        return output.isEmpty()
                ? "ended and left nothing. The back end's folder must be on a file system that the compute nodes share."
                : "ended before the job began, in the back end's set-up lines or earlier: "
                        + Texts.cut(output.replace("\n", "; "), 500);
    }

    /** With no accounting Slurm forgets a job in minutes, but it has left its reason in the output. */
    private String ending() {
        if (output.contains("DUE TO PREEMPTION") || output.contains("DUE TO JOB REQUEUE")) {
            return "PREEMPTED";
        }
        if (!state.isEmpty()) {
            return state;
        }
        if (output.contains("oom-kill") || output.contains("oom_kill")) {
            return "OUT_OF_MEMORY";
        }
        if (output.contains("DUE TO NODE FAILURE")) {
            return "NODE_FAIL";
        }
        if (output.contains("DUE TO TIME LIMIT")) {
            return "TIMEOUT";
        }
        return output.contains("CANCELLED AT") ? "CANCELLED" : "";
    }
}
