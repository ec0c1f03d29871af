package dev.sagan.platform.postgres;

import com.sun.security.auth.module.UnixSystem;
import dev.sagan.platform.StartupException;
import dev.sagan.platform.process.Command;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** PostgreSQL refuses to run as root. These are the ways round that, in the order that they are tried. */
enum Unprivileged {
    NOT_ROOT(""),
    /** Root under another name, with none of its powers. */
    USER_NAMESPACE("0:0", "unshare", "--user"),
    OTHER_USER("65534:65534", "setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"),
    /** For containers that forbid user namespaces, when a folder above the home is closed to other users. */
    OTHER_USER_PAST_CLOSED_FOLDERS(
            "65534:65534",
            "setpriv",
            "--reuid=65534",
            "--regid=65534",
            "--clear-groups",
            "--securebits=+no_setuid_fixup",
            "--inh-caps=+dac_override",
            "--ambient-caps=+dac_override");

    private final String owner;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
    private final List<String> prefix;

    Unprivileged(String owner, String... prefix) {
        this.owner = owner;
        this.prefix = List.of(prefix);
    }

    /** Finds a way that can write to the folder, and hands the folder to the user that it runs as. */
    static Unprivileged takeOver(Path folder) {
        if (new UnixSystem().getUid() != 0) {
            return NOT_ROOT;
        }
        for (Unprivileged way : List.of(USER_NAMESPACE, OTHER_USER, OTHER_USER_PAST_CLOSED_FOLDERS)) {
            if (Command.run(way.wrap(List.of("true"))).succeeded()
                    && Command.run(List.of("chown", "-R", "-h", way.owner, folder.toString()))
                            .succeeded()
                    && Command.run(way.wrap(List.of("test", "-w", folder.toString())))
                            .succeeded()) {
                return way;
            }
        }
        throw new StartupException("PostgreSQL does not run as root, and neither unshare nor setpriv works here. "
                + "Run Sagan as an ordinary user, install util-linux, or set SAGAN_DATABASE_URL.");
    }

    List<String> wrap(List<String> command) {
        return Stream.concat(prefix.stream(), command.stream()).toList();
    }
}
