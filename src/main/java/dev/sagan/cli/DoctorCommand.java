package dev.sagan.cli;

import dev.sagan.api.AgentProviderJson;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.StartupException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "doctor",
        description = "Check this machine and the set-up. Exits with 1 only if something essential is wrong.")
final class DoctorCommand extends Subcommand {
    private record Report(boolean ok, List<Diagnosis> checks) {}

    @Override
    void run() throws InterruptedException {
        List<Diagnosis> checks = new ArrayList<>(new MachineChecks(shell()).all());
        checks.addAll(serverChecks());
        boolean ok = checks.stream().noneMatch(check -> check.status() == Diagnosis.Status.FAILED);
        output().result(
                        new Report(ok, checks),
                        Output.table(checks.stream()
                                .map(check -> List.of(check.status().code(), check.name(), check.detail()))
                                .toList()));
        if (!ok) {
            exitWithFailure();
        }
    }

    /** Starts no server: that would set waiting work going, and a check should change nothing. */
    private List<Diagnosis> serverChecks() throws InterruptedException {
        try {
            if (!server().isExpectedUp()) {
                return List.of(
                        Diagnosis.ok(
                                "server", "Not running. Commands start their own; for the pages, run: sagan serve"),
                        Diagnosis.warning(
                                "agent", "Not checked, as no server is running. To check it, run: sagan agent status"));
            }
            var agent = api().get(AgentCommands.PROVIDERS, AgentProviderJson.ProviderStatus.class);
            boolean ready = agent.problem() == null
                    && agent.providers().stream().allMatch(provider -> provider.problem() == null);
            Diagnosis.Status agentStatus = ready ? Diagnosis.Status.OK : Diagnosis.Status.WARNING;
            return List.of(
                    Diagnosis.ok("server", "Answers at " + server().endpoint()),
                    new Diagnosis("agent", agentStatus, String.join("; ", AgentCommands.describe(agent))));
        } catch (ApiRefusal refusal) {
            return List.of(Diagnosis.failed("server", refusal.explanation()));
        } catch (Refusal | StartupException | IOException e) {
            return List.of(Diagnosis.failed("server", String.valueOf(e.getMessage())));
        }
    }
}
