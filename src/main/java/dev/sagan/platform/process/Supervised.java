package dev.sagan.platform.process;

import dev.sagan.platform.PrivateFiles;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;

/**
 * A program that outlives the server. A small detached shell claims the folder, runs the program once and records its
 * exit there; all that is known about it is in that folder, so any later server finds it again.
 */
public final class Supervised {
    // The link is both the claim and the process id, made in one atomic step.
    private static final String SUPERVISOR = """
            folder=$1 seconds=$2; shift 2
            ln -s "$$" "$folder/lock" 2>/dev/null || exit 0
            "$@" <"$folder/input" >"$folder/output" 2>"$folder/errors" &
            child=$!
            [ -z "$seconds" ] || (
                trap : TERM INT HUP
                while [ "$seconds" -gt 0 ]; do sleep 1; kill -0 "$$" || exit; seconds=$((seconds - 1)); done
                : >"$folder/overdue"
                kill -KILL "$child"
            ) &
            timer=$!
            trap 'kill -TERM "$child"' TERM INT HUP
            while wait "$child"; code=$?; kill -0 "$child" 2>/dev/null; do :; done
            [ -z "$seconds" ] || kill -KILL "$timer"
            echo "$code" >"$folder/exit.draft" && mv "$folder/exit.draft" "$folder/exit"
            """;

    private static final String NOBODY = "nobody";
    private static final Duration CLAIM_PATIENCE = Duration.ofSeconds(30);

    public sealed interface State {
        record NotStarted() implements State {}

        record Running() implements State {}

        /** 128 plus the signal's number, if a signal ended it. */
        record Exited(int code) implements State {}

        /** It ended with no record (a reboot, a killed supervisor), or was stopped before it began. */
        record Lost() implements State {}
    }

    private final Path folder;

    /** The folder must be out of the program's reach if the program is not trusted. */
    public Supervised(Path folder) {
        this.folder = folder;
    }

    /** Standard input. Write it before {@link #start}; it is empty otherwise. */
    public Path input() {
        return folder.resolve("input");
    }

    public Path output() {
        return folder.resolve("output");
    }

    public Path errors() {
        return folder.resolve("errors");
    }

    /** Starts the program with exactly this environment, unless it has ever been started from this folder. */
    public void start(List<String> command, Map<String, String> environment) throws IOException {
        start(command, environment, "");
    }

    /** The supervisor kills the program at the limit, rounded up to a second, whether or not a server is running. */
    public void start(List<String> command, Map<String, String> environment, Duration limit) throws IOException {
        start(command, environment, String.valueOf(Math.ceilDiv(limit.toMillis(), 1000)));
    }

    private void start(List<String> command, Map<String, String> environment, String seconds) throws IOException {
        if (isClaimed()) {
            return;
        }
        PrivateFiles.createDirectories(folder);
        Files.write(input(), new byte[0], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        List<String> supervised =
                new ArrayList<>(List.of("/bin/sh", "-c", SUPERVISOR, mark(), folder.toString(), seconds));
        supervised.addAll(command);
        ProcessBuilder builder = new ProcessBuilder(Sessions.detached(supervised))
                .directory(folder.toFile())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().clear();
        builder.environment().putAll(environment);
        Process process = builder.start();
        process.getOutputStream().close();
        awaitClaim(process);
    }

    private void awaitClaim(Process process) throws IOException {
        Instant deadline = Instant.now().plus(CLAIM_PATIENCE);
        while (!isClaimed() && process.isAlive() && Instant.now().isBefore(deadline)) {
            LockSupport.parkNanos(Duration.ofMillis(2).toNanos());
        }
        if (!isClaimed()) {
            throw new IOException("A supervisor could not start in " + folder + "; it needs sh, ln and setsid");
        }
    }

    public State state() throws IOException {
        if (!isClaimed()) {
            return new State.NotStarted();
        }
        // In this order: a supervisor that is gone has already written whatever it was going to.
        boolean alive = supervisor().isPresent();
        Path exit = folder.resolve("exit");
        if (Files.exists(exit)) {
            return new State.Exited(Integer.parseInt(Files.readString(exit).strip()));
        }
        return alive ? new State.Running() : new State.Lost();
    }

    /** Whether the program reached its time limit. */
    public boolean isOverdue() {
        return Files.exists(folder.resolve("overdue"));
    }

    /** How long a program that is over ran: to its exit or, if it was lost, to its last output. */
    public Duration timeTaken() throws IOException {
        Path exit = folder.resolve("exit");
        Path last = Files.exists(exit) ? exit : output();
        if (!Files.exists(last)) {
            return Duration.ZERO;
        }
        return Duration.between(
                Files.getLastModifiedTime(lock(), LinkOption.NOFOLLOW_LINKS).toInstant(),
                Files.getLastModifiedTime(last).toInstant());
    }

    /** Calls back when the program ends during this server's life. A shortcut only: {@link #state} is the truth. */
    public void whenEnded(Runnable action) throws IOException {
        supervisor().ifPresent(process -> {
            var unused = process.onExit().thenRun(action);
        });
    }

    /** Asks the program and all that it started to end. One that has not started never will. */
    public void terminate() throws IOException {
        // bubblewrap passes no signal on, and would take the program down with it unwarned.
        descendants().stream()
                .filter(process -> !process.info().command().orElse("").endsWith("/bwrap"))
                .forEach(ProcessHandle::destroy);
    }

    /** Ends the program and all that it started, at once. One that has not started never will. */
    public void kill() throws IOException {
        descendants().forEach(ProcessHandle::destroyForcibly);
    }

    private List<ProcessHandle> descendants() throws IOException {
        PrivateFiles.createDirectories(folder);
        try {
            Files.createSymbolicLink(lock(), Path.of(NOBODY));
            return List.of();
        } catch (FileAlreadyExistsException e) {
            return supervisor().stream().flatMap(ProcessHandle::descendants).toList();
        }
    }

    private Optional<ProcessHandle> supervisor() throws IOException {
        String holder = isClaimed() ? Files.readSymbolicLink(lock()).toString() : NOBODY;
        if (holder.equals(NOBODY)) {
            return Optional.empty();
        }
        // Process ids are reused, above all after a reboot; the mark tells ours from a stranger.
        return ProcessHandle.of(Long.parseLong(holder))
                .filter(process -> process.info().commandLine().orElse("").contains(mark()));
    }

    /** Kept in the folder, so that it holds however the folder's path is spelt later. */
    private String mark() {
        return PrivateFiles.readOrCreate(folder.resolve("mark"), () -> "sagan-supervisor-" + UUID.randomUUID());
    }

    private boolean isClaimed() {
        return Files.isSymbolicLink(lock());
    }

    private Path lock() {
        return folder.resolve("lock");
    }
}
