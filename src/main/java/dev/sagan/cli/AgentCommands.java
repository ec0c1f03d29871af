package dev.sagan.cli;

import dev.sagan.agents.ProviderSettings;
import dev.sagan.api.AgentProviderJson.EnableProvider;
import dev.sagan.api.AgentProviderJson.ProviderStatus;
import dev.sagan.platform.Refusal;
import java.io.Console;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "agent",
        description = "Enable, disable or inspect the program that agents run.",
        subcommands = {AgentCommands.Enable.class, AgentCommands.Disable.class, AgentCommands.Status.class})
final class AgentCommands {
    static final String PROVIDER = "/api/agent-provider";

    static String describe(ProviderStatus status) {
        ProviderSettings provider = status.provider();
        if (status.problem() != null || provider == null) {
            return String.valueOf(status.problem());
        }
        return "Claude Code " + provider.version() + " is enabled, at " + provider.program()
                + (provider.model() == null ? "" : ", with the model " + provider.model())
                + (provider.baseUrl() == null ? "" : ", through " + provider.baseUrl());
    }

    @Command(
            name = "enable",
            description =
                    "Let Sagan run Claude Code. The API key comes from standard input, or from --key-env; an empty one keeps the last.")
    static final class Enable extends Subcommand {
        @Option(
                names = "--program",
                paramLabel = "PATH",
                required = true,
                description = "Where Claude Code is. Sagan never looks for it.")
        Path program = Path.of("");

        @Option(
                names = "--key-env",
                paramLabel = "VARIABLE",
                description = "The name of the environment variable that holds the key.")
        @Nullable
        String keyVariable;

        @Option(
                names = "--api-url",
                paramLabel = "URL",
                description = "Where the model is served, if not by Anthropic's API.")
        @Nullable
        String apiUrl;

        @Option(names = "--model", paramLabel = "MODEL", description = "The model for roles that name none.")
        @Nullable
        String model;

        @Override
        void run() throws IOException, InterruptedException {
            EnableProvider provider = new EnableProvider(program.toString(), key(), apiUrl, model);
            ProviderStatus status = api().call("PUT", PROVIDER, provider, ProviderStatus.class);
            output().result(status, describe(status));
        }

        private @Nullable String key() throws IOException {
            if (keyVariable != null) {
                // The name is not repeated, in case it is the key itself.
                return shell().variable(keyVariable)
                        .orElseThrow(() -> Refusal.invalid(
                                "The variable that --key-env names is not set. Give its name, without a $."));
            }
            Console console = shell().isTerminal() ? System.console() : null;
            if (console == null) {
                return shell().in().readLine();
            }
            char[] typed = console.readPassword("API key (not shown): ");
            return typed == null ? null : new String(typed);
        }
    }

    @Command(name = "disable", description = "Start no more agents, and forget the key.")
    static final class Disable extends Subcommand {
        @Override
        void run() throws IOException, InterruptedException {
            output().result(
                            api().call("DELETE", PROVIDER, null, ProviderStatus.class),
                            "Agents are disabled, and the key is forgotten.");
        }
    }

    @Command(name = "status", description = "Say whether an agent can run now.")
    static final class Status extends Subcommand {
        @Override
        void run() throws IOException, InterruptedException {
            ProviderStatus status = api().get(PROVIDER, ProviderStatus.class);
            output().result(status, describe(status));
        }
    }
}
