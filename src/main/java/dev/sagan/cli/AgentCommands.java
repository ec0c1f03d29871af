package dev.sagan.cli;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.agents.Provider;
import dev.sagan.agents.SignIn;
import dev.sagan.api.AgentProviderJson;
import dev.sagan.api.AgentProviderJson.EnableProvider;
import dev.sagan.api.AgentProviderJson.ProviderStatus;
import dev.sagan.platform.Refusal;
import java.io.IOException;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "agent",
        description = "Enable, disable or inspect the programs that agents run.",
        subcommands = {
            AgentCommands.Enable.class,
            AgentCommands.Disable.class,
            AgentCommands.Default.class,
            AgentCommands.Status.class,
            AgentControlCommands.Runs.class,
            AgentControlCommands.Cancel.class,
            AgentControlCommands.Retry.class,
            AgentControlCommands.Halt.class,
            AgentControlCommands.Unhalt.class,
            AgentControlCommands.Cap.class,
            AgentControlCommands.EndWait.class,
            AgentControlCommands.Clones.class
        })
final class AgentCommands {
    static final String PROVIDERS = "/api/agent-providers";

    /** A line for each program. */
    static List<String> describe(ProviderStatus status) {
        List<AgentProviderJson.EnabledProvider> enabled = status.providers();
        if (enabled.isEmpty()) {
            return List.of(String.valueOf(status.problem()));
        }
        return enabled.stream()
                .map(provider -> describe(provider, enabled.size() > 1 && provider.equals(enabled.getFirst())))
                .toList();
    }

    private static String describe(AgentProviderJson.EnabledProvider provider, boolean isDefault) {

        return provider.provider().label() + " " + provider.version()
                + (isDefault ? " is the default, at " : " is enabled, at ") + provider.program()
                + ", on " + provider.credential().words()
                + (provider.loginPath() == null ? "" : " in " + provider.loginPath())
                + (provider.loginExpiresAt() == null
                        ? ""
                        : ", which lasts until " + provider.loginExpiresAt().truncatedTo(ChronoUnit.SECONDS))
                + (provider.model() == null ? "" : ", with the model " + provider.model())
                + (provider.baseUrl() == null ? "" : ", through " + provider.baseUrl())
                + (provider.problem() == null ? "" : ", but cannot run. " + provider.problem())
                + (provider.caution() == null ? "" : "\n" + provider.caution());
    }

    private static String route(String name) {
        return PROVIDERS + "/" + Provider.named(name).code();
    }

    @Command(
            name = "enable",
            description =
                    "Let Sagan run a program. Its key or token comes from standard input or --key-env; an empty one keeps the last.")
    static final class Enable extends Subcommand {
        @Parameters(paramLabel = "NAME", description = "claude or codex.")
        String name = "";

        @Option(
                names = "--program",
                paramLabel = "PATH",
                required = true,
                description = "Where the program is. Sagan never looks for it.")
        Path program = Path.of("");

        @Option(
                names = "--key-env",
                paramLabel = "VARIABLE",
                description = "The name of the environment variable that holds the key or token.")
        @Nullable
        String keyVariable;

        @Option(
                names = "--api-url",
                paramLabel = "URL",
                description = "Where the model is served, if not by the API of the program's maker.")
        @Nullable
        String apiUrl;

        @Option(names = "--model", paramLabel = "MODEL", description = "The model for roles that name none.")
        @Nullable
        String model;

        @Option(names = "--subscription", description = "What you give is a subscription token, not an API key.")
        boolean subscription;

        @Option(
                names = "--login",
                paramLabel = "PATH",
                description = "Use the program's existing login, from this file or folder. " + SignIn.LOGIN_CAUTION)
        @Nullable
        Path login;

        @Option(
                names = "--role-url",
                paramLabel = "URL",
                description =
                        "A further base URL that a role's file may name, and send the credential to. Repeat it for more.")
        List<String> roleUrls = new ArrayList<>();

        @Override
        void run() throws IOException, InterruptedException {
            if (login != null && (subscription || keyVariable != null)) {
                throw Refusal.invalid("--login takes no key or token. Leave out --subscription and --key-env.");
            }
            String route = route(name);
            String secret = login == null
                    ? requireNonNullElse(shell().secret(subscription ? "Token" : "API key", keyVariable), "")
                    : null;
            EnableProvider provider = new EnableProvider(
                    program.toString(),
                    subscription ? null : secret,
                    subscription ? secret : null,
                    login == null ? null : login.toString(),
                    apiUrl,
                    model,
                    roleUrls);
            ProviderStatus status = api().call("PUT", route, provider, ProviderStatus.class);
            output().result(status, String.join("\n", describe(status)));
        }
    }

    @Command(name = "disable", description = "Start a program no more, and forget its key.")
    static final class Disable extends Subcommand {
        @Parameters(paramLabel = "NAME", arity = "0..1", description = "claude or codex. Both, if left out.")
        @Nullable
        String name;

        @Override
        void run() throws IOException, InterruptedException {
            output().result(
                            api().call("DELETE", name == null ? PROVIDERS : route(name), null, ProviderStatus.class),
                            name == null
                                    ? "Agents are disabled, and the keys are forgotten."
                                    : Provider.named(name).label() + " is disabled, and its key is forgotten.");
        }
    }

    @Command(name = "default", description = "Choose the program for roles that name none.")
    static final class Default extends Subcommand {
        @Parameters(paramLabel = "NAME", description = "claude or codex.")
        String name = "";

        @Override
        void run() throws IOException, InterruptedException {
            ProviderStatus status = api().call("POST", route(name) + "/default", null, ProviderStatus.class);
            output().result(status, String.join("\n", describe(status)));
        }
    }

    @Command(name = "status", description = "Say whether an agent can run now.")
    static final class Status extends Subcommand {
        @Override
        void run() throws IOException, InterruptedException {
            ProviderStatus status = api().get(PROVIDERS, ProviderStatus.class);
            output().result(status, String.join("\n", describe(status)));
        }
    }
}
