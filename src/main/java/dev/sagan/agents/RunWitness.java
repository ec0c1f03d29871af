package dev.sagan.agents;

import dev.sagan.platform.gateway.ModelAccess;
import dev.sagan.platform.schema.tables.records.AgentRunsRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Sees a run's model calls at the gateway, and so knows of trouble before its program does. */
@Component
class RunWitness {
    static final RunFailure HALTED =
            new RunFailure(FailureKind.HALTED, "The owner halted all agents.", "Lift the halt.", null);

    private final RunStore store;
    private final AgentControls controls;
    private final Pulse pulse;

    RunWitness(RunStore store, AgentControls controls, Pulse pulse) {
        this.store = store;
        this.controls = controls;
        this.pulse = pulse;
    }

    /** Why the run may not make a call now. A run that learns of a rate limit here has no tool call to break off. */
    Optional<String> objection(AgentRunsRecord row) {
        if (!RunWatcher.mayWork(row)) {
            return Optional.of("This run is being stopped.");
        }
        Optional<RunFailure> pause = controls.isHalted()
                ? Optional.of(HALTED)
                : controls.resetOf(AgentRun.of(row).provider()).map(reset -> ApiTrouble.rateLimit(null));
        pause.ifPresent(setback -> store.noteSetback(row.getId(), setback));
        return pause.map(RunFailure::cause);
    }

    void saw(UUID runId, int resumes, ModelAccess.Reply reply) {
        Instant now = Instant.now();
        pulse.beat(runId, resumes, now);
        Optional<ApiTrouble> trouble = ApiTrouble.in(reply, now);
        // Counting tokens has limits of its own, and the program does without it.
        if (reply.path().endsWith("/count_tokens") || (trouble.isEmpty() && !ApiTrouble.endsWell(reply.body()))) {
            return;
        }
        store.update(runId, row -> {
            if (row.getResumes() == resumes && RunWatcher.mayWork(row)) {
                trouble.ifPresentOrElse(found -> note(row, found, now), () -> noteRecovery(row));
            }
        });
    }

    private void note(AgentRunsRecord locked, ApiTrouble trouble, Instant now) {
        if (trouble.mayPass()) {
            locked.setApiTrouble(store.column(trouble.failure()));
            return;
        }
        if (trouble.failure().kind() == FailureKind.RATE_LIMIT) {
            Duration guess = RunRecovery.backOff(RunRecovery.count(locked, FailureKind.RATE_LIMIT) + 1);
            controls.limit(
                    AgentRun.of(locked).provider(), Objects.requireNonNullElse(trouble.resetsAt(), now.plus(guess)));
        }
        store.noteSetback(locked, trouble.failure());
    }

    /** The API works again, so the next trouble with it starts a new count. */
    private static void noteRecovery(AgentRunsRecord locked) {
        Set<String> over = Set.of(FailureKind.OVERLOADED.code(), FailureKind.RATE_LIMIT.code());
        locked.setApiTrouble(null)
                .setPastSetbacks(Stream.of(locked.getPastSetbacks())
                        .filter(kind -> !over.contains(kind))
                        .toArray(String[]::new));
    }
}
