package dev.sagan.platform.process;

import java.util.List;
import java.util.stream.Stream;

/** Gives a program a session of its own, so that Ctrl-C or a closed terminal reaches the server alone. */
public final class Sessions {
    // macOS has no setsid, but it has Perl.
    private static final String DETACH = """
            command -v setsid >/dev/null && exec setsid "$@"
            exec perl -MPOSIX -e 'setsid; exec { $ARGV[0] } @ARGV' -- "$@"
            """;

    private Sessions() {}

    public static List<String> detached(List<String> command) {
        return Stream.concat(Stream.of("/bin/sh", "-c", DETACH, "sh"), command.stream())
                .toList();
    }
}
