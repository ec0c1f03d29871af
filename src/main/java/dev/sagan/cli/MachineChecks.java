package dev.sagan.cli;

import dev.sagan.platform.DiskRoom;
import dev.sagan.platform.StartupException;
import dev.sagan.platform.postgres.DatabaseAddress;
import dev.sagan.platform.process.Command;
import dev.sagan.platform.process.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the doctor can tell without a server. */
record MachineChecks(Shell shell) {
    private static final List<String> TOOLS = List.of(
            "sh",
            "ln",
            "mv",
            "rm",
            "mkdir",
            "tar",
            "find",
            "sleep",
            "date",
            "basename",
            "dirname",
            "uname",
            "sha256sum or shasum",
            "setsid or perl");

    List<Diagnosis> all() {
        return List.of(java(), git(), tools(), home(), disk(), database(), sandbox());
    }

    private static Diagnosis java() {
        return Diagnosis.ok("java", Runtime.version() + " in " + System.getProperty("java.home"));
    }

    private Diagnosis git() {
        return onPath("git")
                .map(program -> Command.run(List.of(program.toString(), "--version")))
                .filter(Command.Result::succeeded)
                .map(result -> Diagnosis.ok("git", result.output().strip()))
                .orElseGet(() -> Diagnosis.failed(
                        "git", "Not found, and every experiment runs a commit. Install it: apt install git"));
    }

    private Diagnosis tools() {
        List<String> missing = TOOLS.stream()
                .filter(tool -> Stream.of(tool.split(" or ", -1))
                        .allMatch(choice -> onPath(choice).isEmpty()))
                .toList();
        return missing.isEmpty()
                ? Diagnosis.ok("shell tools", "All that the job wrapper needs")
                : Diagnosis.failed("shell tools", "Jobs need these on PATH: " + String.join(", ", missing));
    }

    private Diagnosis home() {
        Path root = shell.home().root();
        Path existing = nearestExisting();
        if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
            return Diagnosis.failed(
                    "home", "Cannot write to " + root + ". Set SAGAN_HOME to a folder that you can write to.");
        }
        return Diagnosis.ok("home", root + (existing.equals(root) ? "" : ", to be made on first use"));
    }

    private Diagnosis disk() {
        DiskRoom room = DiskRoom.at(nearestExisting());
        if (room.isComfortable()) {
            return Diagnosis.ok("disk", room.describe());
        }
        return room.isTooLittle()
                ? Diagnosis.failed("disk", room.describe())
                : Diagnosis.warning("disk", room.describe());
    }

    private Diagnosis database() {
        Optional<String> url = shell.variable("SAGAN_DATABASE_URL");
        if (url.isEmpty()) {
            return Diagnosis.ok("database", "Embedded, in " + shell.home().postgres());
        }
        try {
            return connect(DatabaseAddress.parse(url.get()));
        } catch (StartupException e) {
            return Diagnosis.failed("database", String.valueOf(e.getMessage()));
        }
    }

    private static Diagnosis connect(DatabaseAddress address) {
        try (Connection connection = address.connect()) {
            return Diagnosis.ok(
                    "database",
                    "PostgreSQL " + connection.getMetaData().getDatabaseProductVersion() + " at " + address);
        } catch (SQLException e) {
            String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            return Diagnosis.failed(
                    "database",
                    "Cannot connect to " + address + " (" + cause + "). Correct or unset SAGAN_DATABASE_URL.");
        }
    }

    private Diagnosis sandbox() {
        return new Sandbox(shell.home())
                .problem()
                .map(problem -> Diagnosis.warning("sandbox", problem))
                .orElseGet(() -> Diagnosis.ok("sandbox", "bubblewrap works, and socat is installed"));
    }

    private Path nearestExisting() {
        Path path = shell.home().root();
        while (!Files.exists(path) && path.getParent() != null) {
            path = path.getParent();
        }
        return path;
    }

    private Optional<Path> onPath(String program) {
        return Arrays.stream(shell.variable("PATH").orElse("").split(":", -1))
                .filter(folder -> folder.startsWith("/"))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst();
    }
}
