package dev.sagan.cli;

import static java.util.Objects.requireNonNull;

import dev.sagan.api.ExperimentJson.Moved;
import dev.sagan.api.ExperimentJson.SealView;
import dev.sagan.platform.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = "Run the bundled example to a clean result. On a terminal, keep serving afterwards.")
final class DemoCommand extends WorkCommand {
    @Option(
            names = "--port",
            paramLabel = "PORT",
            converter = PortConverter.class,
            description = "Where to serve if no server is running.")
    @Nullable
    Integer port;

    @Override
    void run() throws IOException, InterruptedException {
        server().preferPort(port);
        // First, as it says best what is wrong with a home.
        server().endpoint();
        Path repository = DemoRepository.in(shell().home());
        Path file = repository.resolve("plan.md");
        output().progress("This is: sagan run " + Texts.shellWord(file.toString()) + " --repo "
                + Texts.shellWord(repository.toString()) + " --yes");
        Optional<String> plan = checkedPlan(file);
        if (plan.isEmpty()) {
            return;
        }
        Moved proposed = propose(plan.get(), repository, null);
        SealView seal = requireNonNull(proposed.seal());
        showCard(proposed.experiment(), seal);
        show(followIf(true, approve(proposed.experiment(), seal.hash(), null)));
    }

    private void show(Outcome outcome) throws IOException, InterruptedException {
        UUID result = outcome.detail().cleanResultId();
        String landing = result == null ? outcome.experiment().href() : "/clean-results/" + result;
        String link = server().lastingLink(SignInCommand.newLink(api(), landing).path());
        List<String> lines = new ArrayList<>(outcome.lines());
        lines.add(SignInCommand.invitation(link));
        output().result(outcome.summary(link), lines);
        if (outcome.isSetback()) {
            outcome.advice().forEach(output()::progress);
        }
        if (server().isOwn() && shell().isTerminal()) {
            output().progress("Serving until you press Ctrl-C.");
            server().serveUntilStopped();
        } else if (server().isOwn()) {
            output().progress("The links work once a server is running. Start one with: " + server().serveCommand());
        }
    }
}
