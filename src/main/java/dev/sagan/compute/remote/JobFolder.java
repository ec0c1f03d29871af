package dev.sagan.compute.remote;

import dev.sagan.compute.Job;
import dev.sagan.compute.backend.Channel;
import dev.sagan.compute.backend.Shell;
import java.io.IOException;

/** The folder of a machine that holds job directories and caches. */
public record JobFolder(Shell shell, String folder) {
    public Channel channel(Job job) {
        return new ShellChannel(shell, directory(job));
    }

    /** Runs a script in the job's directory. If there is no such directory it runs nothing, and returns no text. */
    public String runIn(Job job, String script) throws IOException {
        return ShellCall.run(shell, Scripts.ENTER + "enter " + Scripts.path(directory(job)) + " || exit 0\n" + script)
                .strip();
    }

    /** Lines that make the project's cache and export its place. What an agent's code leaves there stays apart. */
    public String exportCache(Job job) {
        String cache = folder
                + (job.launch().confined() ? "/agent-cache/" : "/cache/")
                + job.launch().projectId();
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
