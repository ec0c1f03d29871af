package dev.sagan.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.sagan.api.BackendJson.BackendList;
import dev.sagan.api.BackendJson.NewBackend;
import dev.sagan.api.BackendJson.OneBackend;
import dev.sagan.compute.BackendChange;
import dev.sagan.compute.BackendSettings;
import dev.sagan.compute.BackendSetup;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "backend",
        description = "Add, change, try and remove the back ends that run jobs.",
        subcommands = {
            BackendCommands.ListAll.class,
            BackendCommands.Add.class,
            BackendCommands.Change.class,
            BackendCommands.Check.class,
            BackendCommands.Remove.class
        })
final class BackendCommands {
    private static final String BACKENDS = "/api/backends";

    static List<BackendSettings> all(ApiClient api) throws IOException, InterruptedException {
        return api.get(BACKENDS, BackendList.class).backends();
    }

    static BackendSetup.Check check(ApiClient api, String name) throws IOException, InterruptedException {
        return api.call("POST", route(name) + "/check", null, BackendSetup.Check.class);
    }

    static String describe(BackendSettings backend, BackendSetup.Check check) {
        if (check.unusedGpus().isEmpty()) {
            return check.summary();
        }
        String gpus = Stream.concat(backend.config().gpus().stream(), check.unusedGpus().stream())
                .collect(joining(","));
        return check.summary() + "\nTo share its GPUs out among jobs: sagan backend set " + backend.name() + " --gpus "
                + gpus;
    }

    private static BackendSettings named(ApiClient api, String name) throws IOException, InterruptedException {
        return all(api).stream()
                .filter(backend -> backend.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound(
                        "There is no back end named \"" + name + "\". To see them: sagan backend list"));
    }

    private static String route(String name) {
        return BACKENDS + "/" + ApiClient.encode(name);
    }

    private static String describe(BackendSettings backend) {
        return backend.name() + ": " + backend.words();
    }

    @Command(name = "list", description = "List the back ends.")
    static final class ListAll extends Subcommand {
        @Override
        void run() throws IOException, InterruptedException {
            List<BackendSettings> all = all(api());
            output().result(
                            new BackendList(all),
                            all.stream().map(BackendCommands::describe).toList());
        }
    }

    @Command(name = "add", description = "Add a back end. A plan names it in `backend`.")
    static final class Add extends Subcommand {
        @Parameters(paramLabel = "NAME", description = "Such as lab, or runpod.")
        String name = "";

        @Option(
                names = "--kind",
                paramLabel = "KIND",
                description = "ssh, slurm, kubernetes or runpod. Not needed if that is its name.")
        @Nullable
        String kind;

        @Mixin
        BackendOptions options = new BackendOptions();

        @Override
        void run() throws IOException, InterruptedException {
            BackendSettings.Kind chosen = Coded.find(BackendSettings.Kind.class, requireNonNullElse(kind, name))
                    .orElseThrow(() -> wrongUsage("Give --kind: ssh, slurm, kubernetes or runpod"));
            OneBackend added = api().post(
                            BACKENDS,
                            new NewBackend(name, chosen, options.change(chosen, null, shell())),
                            OneBackend.class);
            output().result(
                            added,
                            List.of(
                                    describe(added.backend()),
                                    "To try it: sagan backend check "
                                            + added.backend().name()));
        }
    }

    @Command(name = "set", description = "Change a back end. An empty value goes back to the default.")
    static final class Change extends Subcommand {
        @Parameters(paramLabel = "NAME", description = "Such as local.")
        String name = "";

        @Mixin
        BackendOptions options = new BackendOptions();

        @Option(
                names = "--accounts",
                paramLabel = "NAMES",
                description = "runpod: the accounts to keep, the default first, such as team,personal.")
        @Nullable
        String accounts;

        @Override
        void run() throws IOException, InterruptedException {
            if (spec.commandLine().getParseResult().matchedOptions().stream().allMatch(OptionSpec::inherited)) {
                throw wrongUsage("Say what to change, such as --max-parallel 2");
            }
            BackendChange change = options.change(
                    named(api(), name).kind(), accounts == null ? null : List.of(accounts.split(",")), shell());
            OneBackend changed = api().call("PATCH", route(name), change, OneBackend.class);
            output().result(changed, describe(changed.backend()));
        }
    }

    @Command(name = "check", description = "Try a back end. It runs no job and makes no machine.")
    static final class Check extends Subcommand {
        @Parameters(paramLabel = "NAME", description = "The back end.")
        String name = "";

        @Override
        void run() throws IOException, InterruptedException {
            BackendSettings backend = named(api(), name);
            BackendSetup.Check check = check(api(), name);
            output().result(check, describe(backend, check));
            if (!check.ok()) {
                exitWithFailure();
            }
        }
    }

    @Command(
            name = "remove",
            description = "Remove a back end that has no unfinished job and no machine, and forget its keys.")
    static final class Remove extends Subcommand {
        @Parameters(paramLabel = "NAME", description = "The back end.")
        String name = "";

        @Override
        void run() throws IOException, InterruptedException {
            output().result(api().call("DELETE", route(name), null, JsonNode.class), name + " is removed.");
        }
    }
}
