package dev.sagan.compute.remote;

import dev.sagan.compute.Job;
import dev.sagan.compute.backend.Channel;
import dev.sagan.compute.backend.Shell;
import java.io.IOException;

/** The folder of a machine that holds job directories and caches. */
public record JobFolder(Shell shell, String folder) {
    /** Checks that jobs can run here, and says "Linux 6.1.0 x86_64, 412 GB free in sagan". Makes the folder. */
    public String survey() throws IOException {
        String system = ShellCall.run(shell, """
                has() { command -v "$1" >/dev/null; }
                lacks() { echo "$1 is missing, and jobs need it. Install it there." >&2; exit 1; }
                for tool in tar find head tail grep sed tr df; do has $tool || lacks $tool; done
                has sha256sum || has shasum || lacks sha256sum
                has setsid || has perl || lacks setsid
                umask 077
                mkdir -p %1$s/jobs && [ -w %1$s/jobs ] || { echo 'Choose a folder that this account may write.' >&2; exit 1; }
                uname -srm
                """.formatted(Scripts.path(folder)));
        long free = new ShellChannel(shell, folder).freeBytes();
        return system.strip() + (free == Long.MAX_VALUE ? "" : ", " + free / 1_000_000_000 + " GB free in " + folder);
    }

    public Channel channel(Job job) {
        return new ShellChannel(shell, directory(job));
    }

    /** Runs a script in the job's directory. If there is no such directory it runs nothing, and returns no text. */
    public String runIn(Job job, String script) throws IOException {
        return ShellCall.run(shell, Scripts.ENTER + "enter " + Scripts.path(directory(job)) + " || exit 0\n" + script)
                .strip();
    }

    /** Lines that make the project's cache and export its place. */
    public String exportCache(Job job) {
        String cache = folder + "/" + job.launch().cacheFolder();
        return "SAGAN_CACHE=" + Scripts.path(cache)
                + "\nexport SAGAN_CACHE\n(umask 077; mkdir -p \"$SAGAN_CACHE\") || exit\n";
    }

    public void delete(Job job) throws IOException {
        // A job may leave folders that are read-only, as Go's module cache is.
        ShellCall.run(
                shell,
                "rm -rf %1$s 2>/dev/null || { chmod -R u+rwx %1$s; rm -rf %1$s; }"
                        .formatted(Scripts.path(directory(job))));
    }

    private String directory(Job job) {
        return folder + "/jobs/" + job.id();
    }
}
