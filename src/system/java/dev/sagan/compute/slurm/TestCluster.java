package dev.sagan.compute.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sagan.platform.process.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;

/**
 * Real Slurm with one node, two made-up GPUs and no accounting. Its daemons listen on every address, so they have a
 * network of their own, which the commands in {@link #path} enter. Only root can run it.
 */
public final class TestCluster implements AutoCloseable {
    private static final String CONFIG = """
            ClusterName=test
            SlurmctldHost=localhost(127.0.0.1)
            SlurmUser=root
            AuthInfo=socket=%1$s/munge.socket
            StateSaveLocation=%1$s/state
            SlurmdSpoolDir=%1$s/spool
            SlurmctldPidFile=%1$s/slurmctld.pid
            SlurmdPidFile=%1$s/slurmd.pid
            MailProg=/bin/true
            ProctrackType=proctrack/linuxproc
            TaskPlugin=task/none
            SelectType=select/cons_tres
            SelectTypeParameters=CR_CPU
            SlurmdParameters=config_overrides
            SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
            PreemptType=preempt/partition_prio
            PreemptMode=REQUEUE
            GresTypes=gpu
            NodeName=n1 NodeAddr=127.0.0.1 NodeHostname=localhost CPUs=4 Gres=gpu:h100:2
            PartitionName=main Nodes=n1 Default=YES PriorityTier=1
            PartitionName=short Nodes=n1 MaxTime=10 PriorityTier=1
            PartitionName=urgent Nodes=n1 PriorityTier=2
            """;

    // It ends with its input, and every process in its namespace with it.
    private static final String DAEMONS = """
            set -e
            hostname localhost
            ip link set lo up
            ip address add 127.0.0.2/8 dev lo
            mkdir state spool
            mknod gpu0 c 1 3
            mknod gpu1 c 1 3
            mungekey --create --keyfile="$PWD/munge.key"
            munged --foreground --force --key-file="$PWD/munge.key" --socket="$PWD/munge.socket" \\
                --pid-file="$PWD/munge.pid" --seed-file="$PWD/munge.seed" &
            until [ -S munge.socket ]; do sleep 0.1; done
            slurmctld -D &
            until scontrol ping; do sleep 0.1; done
            slurmd -D -N n1 &
            until [ "$(sinfo -h -p main -o %t)" = idle ]; do sleep 0.1; done
            touch ready
            read -r _
            """;

    private final Path folder;
    private final Process daemons;

    public TestCluster(Path folder) throws IOException {
        this.folder = folder;
        Files.createDirectories(folder.resolve("bin"));
        Files.writeString(folder.resolve("slurm.conf"), CONFIG.formatted(folder));
        Files.writeString(folder.resolve("gres.conf"), "Name=gpu Type=h100 File=" + folder + "/gpu[0-1]\n");
        Path log = folder.resolve("daemons.log");
        var builder = new ProcessBuilder(
                        "unshare", "--net", "--uts", "--pid", "--mount-proc", "--kill-child", "/bin/sh", "-c", DAEMONS)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().clear();
        builder.environment().put("PATH", "/usr/sbin:/usr/bin:/sbin:/bin");
        builder.environment().put("SLURM_CONF", folder + "/slurm.conf");
        daemons = builder.start();
        await().atMost(Duration.ofMinutes(2)).until(() -> Files.exists(folder.resolve("ready")) || !daemons.isAlive());
        assertThat(daemons.isAlive()).as(Files.readString(log)).isTrue();
        for (String command : List.of("sbatch", "squeue", "scancel", "scontrol", "sinfo", "sacct")) {
            restore(command);
        }
    }

    /** A {@code PATH} on which Slurm's commands reach this cluster. */
    public String path() {
        return folder.resolve("bin") + ":/usr/bin:/bin";
    }

    /** Puts a script in a command's place. In it, {@code real} is the command itself. */
    public void replace(String command, String script) throws IOException {
        Path draft = Files.writeString(folder.resolve("draft"), """
                #!/bin/sh
                real() { SLURM_CONF='%s/slurm.conf' nsenter --target %d --net --uts /usr/bin/%s "$@"; }
                %s
                """.formatted(folder, daemons.pid(), command, script));
        Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("rwx------"));
        Files.move(draft, folder.resolve("bin").resolve(command), StandardCopyOption.ATOMIC_MOVE);
    }

    public void restore(String command) throws IOException {
        replace(command, "real \"$@\"");
    }

    /** Runs a line of Slurm's commands, as another user of the cluster or its operator would. */
    public String run(String line) {
        var builder = new ProcessBuilder("/bin/sh", "-c", line).directory(folder.toFile());
        builder.environment().clear();
        builder.environment().put("PATH", path());
        Command.Result result = Command.run(builder, Duration.ofMinutes(1));
        assertThat(result.exitCode()).as(result.errors()).isZero();
        return result.output().strip();
    }

    @Override
    public void close() throws IOException {
        daemons.getOutputStream().close();
        daemons.onExit().join();
    }
}
