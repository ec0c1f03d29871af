package dev.sagan.cli;

import dev.sagan.agents.LiveCheck;
import dev.sagan.agents.Provider;
import dev.sagan.agents.RunFailure;
import dev.sagan.api.AgentControlsJson;
import dev.sagan.api.AgentProviderJson;
import dev.sagan.api.ProjectJson.RepositoryCheck;
import dev.sagan.api.ProjectJson.RepositoryChecks;
import dev.sagan.artifacts.StoreStatus;
import dev.sagan.compute.BackendSettings;
import dev.sagan.compute.BackendSetup;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.StartupException;
import dev.sagan.platform.Texts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "doctor",
        description = "Check this machine and the set-up. Exits with 1 only if something essential is wrong.")
final class DoctorCommand extends Subcommand {
    @Option(names = "--live", description = "Also make one cheap, real model call with each enabled program.")
    boolean live;

    private record Report(boolean ok, List<Diagnosis> checks) {}

    @Override
    void run() throws InterruptedException {
        List<Diagnosis> checks = new ArrayList<>(new MachineChecks(shell()).all());
        checks.addAll(serverChecks());
        boolean ok = checks.stream().noneMatch(check -> check.status() == Diagnosis.Status.FAILED);
        output().result(
                        new Report(ok, checks),
                        Output.table(
                                checks.stream().flatMap(DoctorCommand::rows).toList()));
        if (!ok) {
            exitWithFailure();
        }
    }

    private static Stream<List<String>> rows(Diagnosis check) {
        List<String> lines = List.of(check.detail().split("\\R"));
        return Stream.concat(
                Stream.of(List.of(check.status().code(), check.name(), lines.getFirst())),
                lines.stream().skip(1).map(line -> List.of("", "", line)));
    }

    /** Unless it is live, starts no server: that would set waiting work going, and a check should change nothing. */
    private List<Diagnosis> serverChecks() throws InterruptedException {
        try {
            if (!live && !server().isExpectedUp()) {
                return List.of(
                        Diagnosis.ok(
                                "server", "Not running. Commands start their own; for the pages, run: sagan serve"),
                        Diagnosis.warning(
                                "agent",
                                "Not checked, as no server is running. To check it, run: sagan agent status."
                                        + " For one cheap call to the model: sagan doctor --live"));
            }
            var agent = api().get(AgentCommands.PROVIDERS, AgentProviderJson.ProviderStatus.class);
            boolean ready = agent.problem() == null
                    && agent.providers().stream().allMatch(provider -> provider.problem() == null);
            Diagnosis.Status agentStatus = ready ? Diagnosis.Status.OK : Diagnosis.Status.WARNING;
            List<Diagnosis> checks = new ArrayList<>(List.of(
                    Diagnosis.ok("server", "Answers at " + server().endpoint()),
                    new Diagnosis("agent", agentStatus, String.join("; ", AgentCommands.describe(agent)))));
            AgentControlCommands.notices(
                            api().get(AgentControlCommands.CONTROLS, AgentControlsJson.AgentControlsView.class))
                    .forEach(notice -> checks.add(Diagnosis.warning("agent runs", notice)));
            checks.add(storeCheck());
            checks.addAll(repositoryChecks());
            checks.addAll(backendChecks());
            checks.addAll(liveChecks(agent.providers().stream()
                    .map(AgentProviderJson.EnabledProvider::provider)
                    .toList()));
            return checks;
        } catch (ApiRefusal refusal) {
            return List.of(Diagnosis.failed("server", refusal.explanation()));
        } catch (Refusal | StartupException | IOException e) {
            return List.of(Diagnosis.failed("server", String.valueOf(e.getMessage())));
        }
    }

    private Diagnosis storeCheck() throws IOException, InterruptedException {
        StoreStatus store = api().call("POST", "/api/store/check", null, StoreStatus.class);
        if (store.problem() != null) {
            return Diagnosis.failed("store", store.problem());
        }
        return store.filesToMove() == 0
                ? Diagnosis.ok("store", "Files are kept in " + store.location())
                : Diagnosis.warning(
                        "store",
                        "Keep the home's artifacts folder: " + Texts.count(store.filesToMove(), "file")
                                + " must still move to " + store.location());
    }

    private List<Diagnosis> repositoryChecks() throws IOException, InterruptedException {
        List<RepositoryCheck> tried = api().call(
                        "POST", ProjectCommands.PROJECTS + "/repository-checks", null, RepositoryChecks.class)
                .checks();
        List<Diagnosis> problems = new ArrayList<>();
        for (RepositoryCheck check : tried) {
            if (check.problem() != null) {
                problems.add(Diagnosis.warning("project " + check.project(), check.problem()));
            }
        }
        return problems.isEmpty() && !tried.isEmpty()
                ? List.of(Diagnosis.ok("repositories", "The server can write to each project's"))
                : problems;
    }

    private List<Diagnosis> backendChecks() throws IOException, InterruptedException {
        List<Diagnosis> checks = new ArrayList<>();
        for (BackendSettings backend : BackendCommands.all(api())) {
            String name = "back end " + backend.name();
            try {
                BackendSetup.Check check = BackendCommands.check(api(), backend.name());
                Diagnosis.Status status = check.ok() ? Diagnosis.Status.OK : Diagnosis.Status.WARNING;
                checks.add(new Diagnosis(name, status, BackendCommands.describe(backend, check)));
            } catch (ApiRefusal refusal) {
                checks.add(Diagnosis.warning(name, refusal.explanation()));
            } catch (Refusal unanswered) {
                checks.add(Diagnosis.warning(name, unanswered.getMessage()));
            }
        }
        return checks;
    }

    private List<Diagnosis> liveChecks(List<Provider> enabled) throws IOException, InterruptedException {
        if (enabled.isEmpty()) {
            return live
                    ? List.of(Diagnosis.failed("model", "No program is enabled, so there is no model to call."))
                    : List.of();
        }
        if (!live) {
            return List.of(Diagnosis.ok(
                    "model", "Not called. For one cheap call with each program, run: sagan doctor --live"));
        }
        List<Diagnosis> checks = new ArrayList<>();
        for (Provider provider : enabled) {
            String name = provider.command() + " live";
            try {
                String route = AgentControlCommands.CONTROLS + "/live-checks/" + provider.code();
                checks.add(diagnose(name, api().call("POST", route, null, LiveCheck.Result.class)));
            } catch (ApiRefusal refusal) {
                checks.add(Diagnosis.failed(name, refusal.explanation()));
            }
        }
        return checks;
    }

    private static Diagnosis diagnose(String name, LiveCheck.Result result) {
        RunFailure failure = result.failure();
        if (failure != null) {
            return Diagnosis.failed(
                    name, failure.kind().code() + ": " + failure.message().replace('\n', ' '));
        }
        return Diagnosis.ok(
                name,
                String.format(
                        Locale.ROOT,
                        "%s answered in %.1f s, with %,d tokens, %s",
                        result.model().isEmpty() ? "The model" : result.model(),
                        result.seconds(),
                        result.tokens().total(),
                        result.costUsd() == null
                                ? "for which Sagan has no price"
                                : String.format(Locale.ROOT, "$%.4f at list prices", result.costUsd())));
    }
}
