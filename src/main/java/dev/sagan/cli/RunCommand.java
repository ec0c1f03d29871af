package dev.sagan.cli;

import dev.sagan.projects.GitRepository;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        description = "Check a plan, approve it, and run it on a repository's HEAD, through to its verdicts.")
final class RunCommand extends WorkCommand {
    @Parameters(paramLabel = "PLAN", description = "A Markdown file.")
    Path file;

    @Option(
            names = "--repo",
            paramLabel = "DIR",
            required = true,
            description = "The git repository. Only what is committed runs.")
    Path repository = Path.of("");

    @Option(
            names = {"-y", "--yes"},
            description = "Approve without being asked.")
    boolean yes;

    @Option(names = "--detach", description = "Do not wait for the work.")
    boolean detach;

    @Option(
            names = "--port",
            paramLabel = "PORT",
            converter = PortConverter.class,
            description = "Where to serve if no server is running.")
    @Nullable
    Integer port;

    @Override
    void run() throws IOException, InterruptedException {
        Optional<String> plan = checkedPlan(file);
        if (plan.isEmpty()) {
            return;
        }
        if (!server().isNamed()) {
            // The server would refuse a folder with no commit too, but might first take seconds to start.
            GitRepository.at(repository).commit("HEAD");
        }
        server().preferPort(port);
        decide(propose(plan.get(), repository), yes, detach);
    }
}
