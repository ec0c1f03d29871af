package dev.sagan.compute.remote;

import dev.sagan.compute.Job;
import dev.sagan.compute.backend.Backend;
import dev.sagan.compute.backend.Channel;
import dev.sagan.compute.backend.Shell;
import dev.sagan.platform.Texts;
import java.io.IOException;
import java.util.List;

/**
 * Runs the wrapper on a machine, detached from the connection. Its processes are known by the job's id in their
 * arguments or environment, never by a stored process id, which means nothing after a restart.
 */
public final class ShellBackend implements Backend {
    private static final String WRAPPERS = """
            wrappers() {
                if [ -r /proc/self/cmdline ]; then
                    files=$(grep -ls "$id/wrapper[.]sh" /proc/[0-9]*/cmdline)
                    [ $? -le 2 ] || return
                    for file in $files; do
                        case $(tr '\\0' ' ' 2>/dev/null <"$file") in '/bin/sh /'*) file=${file#/proc/}; echo "${file%/*}" ;; esac
                    done
                else
                    all=$(ps -A -ww -o pid= -o args=) || return
                    printf '%s\\n' "$all" | sed -n "s|^ *\\([0-9]*\\)  */bin/sh /.*$id/wrapper[.]sh.*|\\1|p"
                fi
            }
            """;

    // The wrapper makes "claimed" before all else, and runs nothing if it is there.
    private static final String START = """
            if [ ! -d claimed ]; then
                if command -v setsid >/dev/null; then detach=setsid; else detach=nohup; fi
                : >start-errors || exit
                SAGAN_PROCESS_MARK=$id $detach /bin/sh "$PWD/wrapper.sh" </dev/null >>start-errors 2>&1 &
                tries=0
                until [ -d claimed ]; do
                    tries=$((tries + 1))
                    [ $tries -le 400 ] || { echo 'the wrapper did not start' >&2; cat start-errors >&2; exit 1; }
                    sleep 0.05 2>/dev/null || { sleep 1; tries=$((tries + 19)); }
                done
            fi
            echo started
            """;

    private static final String INSPECT = """
            [ -d claimed ] || exit 0
            alive=
            [ -f exit ] || alive=$(wrappers) || exit
            if [ -n "$alive" ]; then echo running; else echo ended; fi
            """;

    private static final String KILL = """
            for round in 1 2 3 4 5 6 7 8 9 10; do
                alive=$(wrappers) || exit
                alive=$alive$(grep -lsF "SAGAN_PROCESS_MARK=$id" /proc/[0-9]*/environ | sed 's|/proc/| |; s|/.*||')
                [ -n "$alive" ] || exit 0
                for process in $alive; do kill -s KILL -- "-$process" || kill -s KILL "$process"; done 2>/dev/null
                sleep 0.1 2>/dev/null || sleep 1
            done
            echo 'some processes of the job do not end' >&2
            exit 1
            """;

    private final JobFolder folder;

    /** A relative folder is under the home folder of the machine. */
    public ShellBackend(Shell shell, String folder) {
        this.folder = new JobFolder(shell, folder);
    }

    @Override
    public Channel channel(Job job) {
        return folder.channel(job);
    }

    @Override
    public void start(Job job, Runnable whenEnded) throws IOException {
        List<String> gpus = job.placing().gpus();
        String devices =
                gpus.isEmpty() ? "" : "export CUDA_VISIBLE_DEVICES=" + Texts.shellWord(String.join(",", gpus)) + "\n";
        if (folder.runIn(job, identify(job) + folder.exportCache(job) + devices + START)
                .isEmpty()) {
            throw new IOException(channel(job).location() + " vanished before the job could start.");
        }
    }

    @Override
    public Liveness inspect(Job job) throws IOException {
        return switch (folder.runIn(job, identify(job) + WRAPPERS + INSPECT)) {
            case "" -> Liveness.NOT_STARTED;
            case "running" -> Liveness.RUNNING;
            default -> Liveness.ENDED;
        };
    }

    @Override
    public void kill(Job job) throws IOException {
        // Even if its directory is gone.
        ShellCall.run(folder.shell(), identify(job) + WRAPPERS + KILL);
    }

    @Override
    public void delete(Job job) throws IOException {
        folder.delete(job);
    }

    private static String identify(Job job) {
        return "id=" + job.id() + "\n";
    }
}
