package dev.sagan.agents;

import static java.util.Objects.requireNonNull;

import dev.sagan.agents.program.AgentProgram;
import dev.sagan.platform.Json;
import dev.sagan.platform.PrivateFiles;
import dev.sagan.platform.process.Sandbox;
import dev.sagan.platform.schema.tables.records.AgentRunsRecord;
import dev.sagan.projects.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Prepares a start of a run's program: its task, its files and its way to the model. */
@Component
class ProgramLaunches {
    private final AgentProviders providers;
    private final AgentPrograms programs;
    private final ProviderChoice choice;
    private final RunNetwork network;

    ProgramLaunches(AgentProviders providers, AgentPrograms programs, ProviderChoice choice, RunNetwork network) {
        this.providers = providers;
        this.programs = programs;
        this.choice = choice;
        this.network = network;
    }

    StepLauncher.Launch of(AgentRunsRecord row, @Nullable Project project, RunFolder folder) throws IOException {
        AgentRun run = AgentRun.of(row);
        List<Material> material = List.of(Json.fromColumn(row.getMaterial(), Material[].class));
        AgentProviders.Ready provider = providers.ready(run.provider());
        Outfit outfit = project == null ? null : Outfit.load(run.persona(), project.repository(), project.baseCommit());
        RoleDefinition role = outfit == null ? RoleDefinition.builtIn(run.role()) : outfit.role();
        ProviderChoice.Target target = choice.target(run.persona(), role, provider.settings());
        String task = Prompts.task(run.request(), material);

        Path input = folder.process(Step.AGENT).input();
        PrivateFiles.createDirectories(requireNonNull(input.getParent()));
        PrivateFiles.write(input, RunRecovery.prompt(row, task));
        network.grantModel(run.id(), provider, target.baseUrl(), role);
        var call = new AgentProgram.Call(
                provider.installation().program(),
                PrivateFiles.createDirectories(folder.program()),
                outfit == null ? Prompts.closedBook(run.role(), role) : outfit.instructions(folder),
                outfit == null ? List.of() : role.tools(),
                Prompts.answerSchema(run.role()),
                task,
                target.model(),
                role.effort(),
                // Without a token, the gateway serves the run none of Sagan's tools.
                outfit == null ? List.of() : outfit.servers(folder, network.grantTools(run.id())),
                provider.settings().signIn().isSubscription(),
                row.getSessionId());
        AgentProgram.Start start = programs.of(run.provider()).start(call);
        for (Map.Entry<Path, String> file : start.files().entrySet()) {
            PrivateFiles.write(file.getKey(), file.getValue());
        }
        return new StepLauncher.Launch(
                start.command(),
                folder.timeLeft(role.timeLimit()),
                new Sandbox.Access(
                        List.of(call.folder()),
                        List.of(provider.installation().shown()),
                        outfit == null ? List.of() : outfit.layOut(folder),
                        null),
                start.environment());
    }
}
