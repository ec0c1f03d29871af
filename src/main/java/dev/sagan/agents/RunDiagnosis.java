package dev.sagan.agents;

import dev.sagan.platform.Json;
import dev.sagan.platform.Texts;
import dev.sagan.platform.process.Supervised;
import dev.sagan.platform.process.Supervised.State;
import dev.sagan.platform.schema.tables.records.AgentRunsRecord;
import java.io.IOException;
import java.util.Optional;
import org.jooq.JSONB;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** What went wrong with a run whose setup and program are over. */
final class RunDiagnosis {
    private static final RunFailure LOST = new RunFailure(
            FailureKind.LOST,
            "The run's process vanished, as it does when the machine restarts.",
            "Check the machine's free memory and its system log, then retry.",
            null);

    private RunDiagnosis() {}

    /** Empty if it has a usable answer, however its process then ended. */
    static Optional<RunFailure> of(AgentRunsRecord row, RunFolder folder) throws IOException {
        Optional<RunFailure> ofAnswer = answerProblem(AgentRun.of(row).role(), row.getAnswer());
        if (row.getTurnEnded() && ofAnswer.isEmpty()) {
            return Optional.empty();
        }
        JSONB noted = row.getSetback() == null ? row.getApiTrouble() : row.getSetback();
        if (noted != null) {
            return Optional.of(Json.fromColumn(noted, RunFailure.class));
        }
        return row.getTurnEnded() ? ofAnswer : Optional.of(ofProcesses(folder));
    }

    private static RunFailure ofProcesses(RunFolder folder) throws IOException {
        Supervised setup = folder.process(Step.SETUP);
        if (!(setup.state() instanceof State.Exited(int setupCode))) {
            return LOST;
        }
        if (setupCode != 0) {
            return new RunFailure(
                    FailureKind.SETUP,
                    "The project's setup command failed in the sandbox, with exit code " + setupCode + ".",
                    "Fix it in the project's settings, or list the folders and hosts that it needs there; then retry.",
                    Texts.blankToNull(lastWords(setup)));
        }
        Supervised agent = folder.process(Step.AGENT);
        return agent.state() instanceof State.Exited(int code)
                ? RunFailure.programError(
                        "The agent's program ended early, with exit code " + code + ".",
                        OutputLines.tail(agent.errors()))
                : LOST;
    }

    private static Optional<RunFailure> answerProblem(Role role, @Nullable JSONB answer) {
        String fix = "Read the end of the transcript, then retry.";
        if (answer == null) {
            return Optional.of(new RunFailure(
                    FailureKind.NO_ANSWER, "The " + role.words() + " ended without giving its answer.", fix, null));
        }
        return AnswerSchema.firstMistake(role, Json.fromColumn(answer, JsonNode.class))
                .or(() -> brokenRule(role, answer))
                .map(why -> new RunFailure(
                        FailureKind.BAD_ANSWER,
                        "The " + role.words() + "'s answer cannot be used: " + why + ".",
                        fix,
                        null));
    }

    private static Optional<String> brokenRule(Role role, JSONB answer) {
        try {
            Json.fromColumn(answer, role.answerType());
            return Optional.empty();
        } catch (JacksonException e) {
            return Optional.of(String.valueOf(
                    e.getCause() instanceof IllegalArgumentException broken
                            ? broken.getMessage()
                            : e.getOriginalMessage()));
        }
    }

    /** A script's own output or, if it never began, the sandbox's complaint. */
    static String lastWords(Supervised process) throws IOException {
        String output = OutputLines.tail(process.output());
        return output.isEmpty() ? OutputLines.tail(process.errors()) : output;
    }
}
