package dev.sagan.agents;

import dev.sagan.agents.program.AgentProgram;
import dev.sagan.agents.program.Output;
import dev.sagan.platform.PrivateFiles;
import dev.sagan.platform.SaganHome;
import dev.sagan.platform.Secrets;
import dev.sagan.platform.Texts;
import dev.sagan.platform.gateway.Gateway;
import dev.sagan.platform.gateway.Permit;
import dev.sagan.platform.process.Bridge;
import dev.sagan.platform.process.Sandbox;
import dev.sagan.platform.process.Supervised;
import dev.sagan.platform.process.Supervised.State;
import dev.sagan.spend.ModelPrices;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** One cheap model call through the real program, sandbox and gateway. It is no run: nothing is stored or resumed. */
@Service
public class LiveCheck {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(2);
    private static final Duration PAUSE = Duration.ofMillis(50);
    private static final String INSTRUCTIONS = "This is Sagan's check of its connection to you. Do no work.";
    private static final String TASK = "Answer at once, with ok set to true.";
    private static final String SCHEMA = """
            {"type":"object","properties":{"ok":{"type":"boolean"}},"required":["ok"],"additionalProperties":false}""";

    // Codex works only in a repository.
    private static final String IN_REPOSITORY = "git init --quiet \"$HOME/work\" && cd \"$HOME/work\" && exec \"$@\"";

    /** {@code costUsd} is null if Sagan has no price for the model. */
    public record Result(
            Provider provider,
            double seconds,
            String model,
            Tokens tokens,
            @Nullable BigDecimal costUsd,
            @Nullable RunFailure failure) {}

    private final SaganHome home;
    private final Sandbox sandbox;
    private final Gateway gateway;
    private final AgentProviders providers;
    private final AgentPrograms programs;
    private final ModelPrices prices;
    private final Secrets secrets;

    LiveCheck(
            SaganHome home,
            Sandbox sandbox,
            Gateway gateway,
            AgentProviders providers,
            AgentPrograms programs,
            ModelPrices prices,
            Secrets secrets) {
        this.home = home;
        this.sandbox = sandbox;
        this.gateway = gateway;
        this.providers = providers;
        this.programs = programs;
        this.prices = prices;
        this.secrets = secrets;
    }

    public Result run(Provider provider) throws IOException, InterruptedException {
        AgentProviders.Ready ready = providers.ready(provider);
        AgentProgram program = programs.of(provider);
        SignIn signIn = ready.settings().signIn();
        CheckedModel model = new CheckedModel(
                program.api(),
                Objects.requireNonNullElse(
                        ready.settings().baseUrl(), providers.defaultBaseUrl(provider, signIn.kind())),
                new Credentials(program).headers(signIn, ready.secret()));
        RunFolder folder = new RunFolder(home.agentRun(UUID.randomUUID()), 0);
        Supervised process = folder.process(Step.AGENT);
        Instant began = Instant.now();
        try {
            start(ready, model, folder);
            while (process.state() instanceof State.Running && !model.hasFailed()) {
                Thread.sleep(PAUSE);
            }
            Optional<RunFailure> failure = failure(program, process, model);
            return new Result(
                    provider,
                    Duration.between(began, Instant.now()).toMillis() / 1000.0,
                    model.name(),
                    model.tokens(),
                    prices.of(model.name()).map(model.tokens()::at).orElse(null),
                    failure.map(found -> found.cleaned(new Cleaner(secrets.redactor())))
                            .orElse(null));
        } finally {
            while (process.state() instanceof State.Running) {
                process.kill();
                Thread.sleep(PAUSE);
            }
            gateway.shut(folder.gateway(Step.AGENT));
            folder.delete(false);
        }
    }

    private void start(AgentProviders.Ready ready, CheckedModel model, RunFolder folder) throws IOException {
        ProviderSettings settings = ready.settings();
        AgentProgram.Start start = programs.of(settings.provider())
                .start(new AgentProgram.Call(
                        ready.installation().program(),
                        PrivateFiles.createDirectories(folder.program()),
                        INSTRUCTIONS,
                        List.of("Read"),
                        SCHEMA,
                        TASK,
                        settings.model(),
                        null,
                        List.of(),
                        settings.signIn().isSubscription(),
                        null));
        for (Map.Entry<Path, String> file : start.files().entrySet()) {
            PrivateFiles.write(file.getKey(), file.getValue());
        }
        Supervised process = folder.process(Step.AGENT);
        PrivateFiles.createDirectories(Objects.requireNonNull(process.input().getParent()));
        PrivateFiles.write(process.input(), TASK);
        Bridge bridge = new Bridge(folder.gateway(Step.AGENT), List.of());
        Sandbox.Access access = new Sandbox.Access(
                List.of(PrivateFiles.createDirectories(folder.home()), folder.program()),
                List.of(ready.installation().shown()),
                List.of(),
                bridge);
        Map<String, String> environment = new HashMap<>(sandbox.environment(access, folder.home()));
        environment.putAll(start.environment());
        List<String> command = Stream.concat(Stream.of("/bin/sh", "-c", IN_REPOSITORY, "sh"), start.command().stream())
                .toList();
        gateway.open(bridge.folder(), () -> new Permit(bridge, notice -> {}, model, null));
        process.start(sandbox.wrap(access, command), environment, TIME_LIMIT);
    }

    private static Optional<RunFailure> failure(AgentProgram program, Supervised process, CheckedModel model)
            throws IOException {
        List<Output> outputs = OutputLines.read(process.output(), 0).lines().stream()
                .flatMap(line -> program.read(line).stream())
                .toList();
        if (outputs.stream().anyMatch(output -> output instanceof Output.Answer answer && answer.value() != null)) {
            return Optional.empty();
        }
        if (model.trouble().isPresent()) {
            return model.trouble();
        }
        if (process.isOverdue()) {
            return Optional.of(RunFailure.of(
                    FailureKind.SILENCE,
                    "No answer came within " + Texts.duration(TIME_LIMIT)
                            + ". Check the network and the base URL in Settings."));
        }
        String said = outputs.stream()
                .flatMap(output -> output instanceof Output.Failure(RunFailure failure)
                        ? Stream.ofNullable(failure.evidence())
                        : Stream.empty())
                .findFirst()
                .orElse(OutputLines.tail(process.errors()));
        return Optional.of(new RunFailure(
                FailureKind.NO_ANSWER,
                "The program ended without an answer.",
                "Check the program's version and the model in Settings.",
                Texts.blankToNull(said)));
    }
}
