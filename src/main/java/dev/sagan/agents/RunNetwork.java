package dev.sagan.agents;

import dev.sagan.agents.program.AgentProgram;
import dev.sagan.platform.Json;
import dev.sagan.platform.Secrets;
import dev.sagan.platform.gateway.Gateway;
import dev.sagan.platform.gateway.Permit;
import dev.sagan.platform.process.Bridge;
import dev.sagan.platform.schema.tables.records.AgentRunsRecord;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What each step of a run may reach. All of it is stored, so that any later server can serve the step. */
@Component
class RunNetwork {
    private final Gateway gateway;
    private final Secrets secrets;
    private final RunStore store;
    private final AgentPrograms programs;
    private final RunMeter meter;
    private final RunWitness witness;
    private final RunToolAccess tools;

    RunNetwork(
            Gateway gateway,
            Secrets secrets,
            RunStore store,
            AgentPrograms programs,
            RunMeter meter,
            RunWitness witness,
            RunToolAccess tools) {
        this.gateway = gateway;
        this.secrets = secrets;
        this.store = store;
        this.programs = programs;
        this.meter = meter;
        this.witness = witness;
        this.tools = tools;
    }

    /** The run keeps this credential and address, whatever the owner changes, until it is resumed. */
    void grantModel(UUID runId, AgentProviders.Ready provider, String baseUrl, RoleDefinition role) {
        secrets.put(keySecret(runId), provider.secret());
        store.update(
                runId,
                row -> row.setBaseUrl(baseUrl)
                        .setSignIn(Json.toColumn(provider.settings().signIn()))
                        .setTokenLimit(role.tokenLimit())
                        .setUsdLimit(role.usdLimit()));
    }

    /** Returns the run's token. */
    String grantTools(UUID runId) {
        return tools.grant(runId);
    }

    /** Saving needs no network. */
    static Optional<Bridge> bridge(AgentRunsRecord row, Step step, RunFolder folder) {
        return step == Step.SAVE
                ? Optional.empty()
                : Optional.of(new Bridge(folder.gateway(step), List.of(row.getAllowedHosts())));
    }

    void open(AgentRunsRecord row, Step step, RunFolder folder) throws IOException {
        UUID runId = row.getId();
        Bridge bridge = bridge(row, step, folder).orElse(null);
        if (bridge != null) {
            gateway.open(
                    bridge.folder(),
                    () -> new Permit(
                            bridge,
                            notice -> store.log(runId, notice),
                            step == Step.AGENT ? model(runId) : null,
                            step == Step.AGENT ? tools.of(runId) : null));
        }
    }

    void shut(Step step, RunFolder folder) {
        gateway.shut(folder.gateway(step));
    }

    void revoke(UUID runId, RunFolder folder) {
        Stream.of(Step.values()).forEach(step -> shut(step, folder));
        secrets.delete(keySecret(runId));
        tools.revoke(runId);
    }

    private @Nullable RunModel model(UUID runId) {
        AgentRunsRecord row = store.load(runId);
        AgentProgram program = programs.of(AgentRun.of(row).provider());
        return secrets.find(keySecret(runId))
                .map(key -> new RunModel(
                        runId,
                        row.getResumes(),
                        program.api(),
                        row.getBaseUrl(),
                        () -> new Credentials(program).headers(Json.fromColumn(row.getSignIn(), SignIn.class), key),
                        store,
                        meter,
                        witness))
                .orElse(null);
    }

    private static String keySecret(UUID runId) {
        return "agents/runs/" + runId + "/api-key";
    }
}
