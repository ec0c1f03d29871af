package dev.sagan.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A command that does something. It fails by throwing, or by {@link #exitWithFailure()} when it has a result to print too. */
abstract class Subcommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    private int exitCode = ExitCode.OK;

    abstract void run() throws IOException, InterruptedException;

    @Override
    public final Integer call() throws IOException, InterruptedException {
        if (!(sagan().timeoutSeconds > 0 && sagan().timeoutSeconds < Integer.MAX_VALUE)) {
            throw wrongUsage("--timeout takes a positive number of seconds");
        }
        run();
        return exitCode;
    }

    final void exitWithFailure() {
        exitCode = ExitCode.SOFTWARE;
    }

    final ParameterException wrongUsage(String problem) {
        return new ParameterException(spec.commandLine(), problem);
    }

    /** The text of an option that has a twin ending in {@code -file}. */
    final @Nullable String textOrFile(String option, @Nullable String text, @Nullable Path file) throws IOException {
        if (text != null && file != null) {
            throw wrongUsage("Give " + option + " or " + option + "-file, not both");
        }
        return file == null ? text : LocalFiles.readText(file);
    }

    final Shell shell() {
        return sagan().shell();
    }

    final Output output() {
        return sagan().output();
    }

    final Server server() {
        return sagan().server();
    }

    final ApiClient api() {
        return sagan().api();
    }

    private SaganCommand sagan() {
        return (SaganCommand) spec.root().userObject();
    }
}
