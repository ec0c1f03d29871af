package dev.sagan.agents;

import dev.sagan.agents.program.AgentProgram;
import dev.sagan.platform.PrivateFiles;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.process.Command;
import dev.sagan.projects.Projects;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** Checks the path that the owner gave for a program. */
record ProgramFiles(AgentProgram program) {
    /** npm installs a link. It is followed for each run, so an upgrade takes effect. */
    Optional<AgentProgram.Installation> installation(Path path) {
        try {
            return Optional.of(program.installation(path.toRealPath()))
                    .filter(found -> Files.isRegularFile(found.program()) && Files.isExecutable(found.program()));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    Path fullPath(String typed) {
        if (!typed.strip().startsWith("/") && !typed.strip().startsWith("~/")) {
            throw Refusal.invalid("\"" + typed.strip() + "\" is not a full path." + fix());
        }
        Path path = Projects.fullPath(typed);
        if (installation(path).isEmpty()) {
            throw Refusal.invalid("There is no program at " + path + "." + fix());
        }
        return path;
    }

    String version(Path path) {
        Command.Result result = askVersion(installation(path).orElseThrow().program());
        return program.version(result.output())
                .filter(version -> result.succeeded())
                .orElseThrow(() -> Refusal.invalid(path + " does not answer --version as "
                        + program.provider().label() + " does (" + Texts.cut(result.lastLine(), 200)
                        + "). Give the path of the native program."));
    }

    private String fix() {
        Provider provider = program.provider();
        return " Give the full path of " + provider.label() + " on the server, as \"command -v " + provider.command()
                + "\" prints it.";
    }

    private static Command.Result askVersion(Path path) {
        try {
            // With no HOME at all, the program would fall back on the user's own, and the login in it.
            Path emptyHome = Files.createTempDirectory("sagan-agent");
            try {
                ProcessBuilder builder = new ProcessBuilder(path.toString(), "--version").directory(emptyHome.toFile());
                builder.environment().clear();
                builder.environment().put("HOME", emptyHome.toString());
                return Command.run(builder, Duration.ofSeconds(30));
            } finally {
                PrivateFiles.deleteTree(emptyHome);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
