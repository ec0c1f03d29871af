package dev.sagan.compute.remote;

import dev.sagan.compute.backend.Shell;
import java.io.IOException;
import java.util.regex.Pattern;

/** The server's own machine. */
public record LocalShell() implements Shell {
    // A scheduler hands its caller's environment to the job, so keys and tokens in the server's stay out.
    private static final Pattern INHERITED = Pattern.compile("PATH|HOME|USER|LOGNAME|SHELL|TMPDIR|TZ|LANG|LC_\\w+"
            + "|LD_LIBRARY_PATH|SLURM_CONF(_SERVER)?|KRB5CCNAME|MODULE\\w+|LMOD_\\w+|(?i:(https?|no)_proxy)");

    @Override
    public Process start(String script) throws IOException {
        var builder = new ProcessBuilder("/bin/sh", "-c", Scripts.armoured(script));
        builder.environment().keySet().removeIf(INHERITED.asMatchPredicate().negate());
        return builder.start();
    }

    @Override
    public String name() {
        return "this machine";
    }
}
