package dev.sagan.compute.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sagan.compute.backend.Rejected;
import dev.sagan.compute.backend.Shell;
import dev.sagan.platform.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * A machine that the system's ssh reaches without asking anything.
 *
 * @param options arguments of ssh, one to an item; they win over those given here
 */
public record SshShell(String host, List<String> options) implements Shell {
    // A user's config is written for a person at a terminal.
    private static final List<String> UNATTENDED = List.of(
            "-T",
            "-oBatchMode=yes",
            "-oConnectTimeout=20",
            "-oServerAliveInterval=10",
            "-oServerAliveCountMax=3",
            "-oClearAllForwardings=yes",
            "-oForwardAgent=no",
            "-oForwardX11=no",
            "-oRemoteCommand=none",
            "-oPermitLocalCommand=no",
            "-oLogLevel=ERROR");

    @Override
    public Process start(String script) throws IOException {
        List<String> command = new ArrayList<>(List.of("ssh"));
        command.addAll(options);
        command.addAll(UNATTENDED);
        command.addAll(sharing());
        command.addAll(List.of("--", checkedHost(), "exec /bin/sh -c '" + Scripts.armoured(script) + "'"));
        return new ProcessBuilder(command).start();
    }

    @Override
    public String name() {
        return host;
    }

    // A ProxyCommand puts the host into a command line of its own.
    static boolean isHost(String text) {
        return text.matches("\\w[\\w.@:%+\\[\\]/-]*") && !text.contains("@-");
    }

    private String checkedHost() throws Rejected {
        if (!isHost(host)) {
            throw new Rejected("\"" + host + "\" is not a host. Give a name from your ssh config, or user@host.");
        }
        return host;
    }

    /** One connection serves many calls. A socket's path must be short, and in a folder that is no one else's. */
    private List<String> sharing() throws IOException {
        String user = System.getProperty("user.name");
        Path folder =
                PrivateFiles.createDirectories(Path.of("/tmp", "sagan-ssh-" + Integer.toHexString(user.hashCode())));
        PosixFileAttributes found = Files.readAttributes(folder, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        if (!found.owner().getName().equals(user)
                || !PosixFilePermissions.toString(found.permissions()).equals("rwx------")) {
            return List.of();
        }
        UUID socket = UUID.nameUUIDFromBytes((host + options).getBytes(UTF_8));
        return List.of(
                "-oControlMaster=auto", "-oControlPersist=60", "-oControlPath=" + folder.resolve(socket.toString()));
    }
}
