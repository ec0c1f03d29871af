package dev.sagan.cli;

import dev.sagan.api.JobJson.BackendChange;
import dev.sagan.api.JobJson.BackendList;
import dev.sagan.api.JobJson.OneBackend;
import dev.sagan.compute.BackendSettings;
import dev.sagan.platform.Texts;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "backend",
        description = "List and change the back ends that run jobs.",
        subcommands = {BackendCommands.ListAll.class, BackendCommands.Change.class})
final class BackendCommands {
    private static final String BACKENDS = "/api/backends";

    private static String describe(BackendSettings backend) {
        return backend.name() + ": " + Texts.count(backend.maxParallelJobs(), "job") + " at a time";
    }

    @Command(name = "list", description = "List the back ends.")
    static final class ListAll extends Subcommand {
        @Override
        void run() throws IOException, InterruptedException {
            BackendList list = api().get(BACKENDS, BackendList.class);
            output().result(
                            list,
                            list.backends().stream()
                                    .map(BackendCommands::describe)
                                    .toList());
        }
    }

    @Command(name = "set", description = "Change a back end.")
    static final class Change extends Subcommand {
        @Parameters(paramLabel = "NAME", description = "Such as local.")
        String name;

        @Option(
                names = "--max-parallel",
                paramLabel = "N",
                required = true,
                description = "How many jobs may run at once.")
        int maxParallel;

        @Override
        void run() throws IOException, InterruptedException {
            OneBackend changed = api().call(
                            "PATCH",
                            BACKENDS + "/" + ApiClient.encode(name),
                            new BackendChange(maxParallel),
                            OneBackend.class);
            output().result(changed, describe(changed.backend()));
        }
    }
}
