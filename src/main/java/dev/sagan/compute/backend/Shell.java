package dev.sagan.compute.backend;

import java.io.IOException;
import java.util.Optional;

/** Runs commands on a machine. */
public interface Shell {
    /** The exit code when the machine could not be reached, as it is for ssh. No script may end with it. */
    int UNREACHABLE = 255;

    /** Starts a POSIX shell script, whose streams carry any bytes. The script may show in a list of processes, so it holds no secret. */
    Process start(String script) throws IOException;

    /** The machine, as a person would name it. */
    String name();

    /** Gives the text to the machine's own keeper of secrets, if it has one, and returns the file that then holds it. */
    default Optional<String> mountSecret(String text) throws IOException {
        return Optional.empty();
    }
}
