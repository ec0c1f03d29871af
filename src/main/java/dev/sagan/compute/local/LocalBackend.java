package dev.sagan.compute.local;

import dev.sagan.compute.BackendSettings;
import dev.sagan.compute.Job;
import dev.sagan.compute.Launch;
import dev.sagan.compute.backend.Backend;
import dev.sagan.compute.backend.BackendFactory;
import dev.sagan.compute.backend.Channel;
import dev.sagan.platform.PrivateFiles;
import dev.sagan.platform.SaganHome;
import dev.sagan.platform.Texts;
import dev.sagan.platform.gateway.Gateway;
import dev.sagan.platform.gateway.Permit;
import dev.sagan.platform.process.Bridge;
import dev.sagan.platform.process.Command;
import dev.sagan.platform.process.KeptFromSandboxes;
import dev.sagan.platform.process.Sandbox;
import dev.sagan.platform.process.Supervised;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Runs the wrapper under a detached supervisor, inside the sandbox if an agent wrote the code. */
@Component
public class LocalBackend implements Backend, BackendFactory {
    // What finds the owner's tools, GPUs and network. Keys and tokens in the server's environment stay out.
    private static final Pattern INHERITED =
            Pattern.compile("PATH|HOME|USER|LOGNAME|SHELL|TMPDIR|TZ|LANG|LANGUAGE|LC_\\w+"
                    + "|XDG_\\w+_HOME|(LD|DYLD)_LIBRARY_PATH|JAVA_HOME|VIRTUAL_ENV|CONDA_PREFIX|PYENV_ROOT|R_LIBS\\w*|HF_HOME"
                    + "|(CUDA|HIP|ROCR|NVIDIA)_VISIBLE_DEVICES|CUDA_HOME|SSL_CERT_(FILE|DIR)|(?i:(https?|no)_proxy)");

    private final SaganHome home;
    private final Sandbox sandbox;
    private final Gateway gateway;
    private final KeptFromSandboxes kept;

    LocalBackend(SaganHome home, Sandbox sandbox, Gateway gateway, KeptFromSandboxes kept) {
        this.home = home;
        this.sandbox = sandbox;
        this.gateway = gateway;
        this.kept = kept;
    }

    @Override
    public BackendSettings.Kind kind() {
        return BackendSettings.Kind.LOCAL;
    }

    @Override
    public Backend open(BackendSettings settings) {
        return this;
    }

    @Override
    public Probe probe(BackendSettings settings) {
        Command.Result listed = Command.run(List.of("nvidia-smi", "--query-gpu=index", "--format=csv,noheader"));
        List<String> gpus =
                listed.succeeded() ? listed.output().lines().map(String::strip).toList() : List.of();
        return new Probe("This machine, with " + Texts.count(gpus.size(), "GPU") + ".", gpus);
    }

    @Override
    public Channel channel(Job job) {
        return new LocalChannel(directory(job));
    }

    @Override
    public void start(Job job, Runnable whenEnded) throws IOException {
        Launch launch = job.launch();
        Path cache = PrivateFiles.createDirectories(
                launch.confined() ? home.sandboxCache(launch.projectId()) : home.cache(launch.projectId()));
        List<String> command =
                List.of("/bin/sh", directory(job).resolve("wrapper.sh").toString());
        Map<String, String> environment = new HashMap<>();
        if (launch.confined()) {
            Optional<String> problem = sandbox.problem();
            if (problem.isPresent()) {
                throw new IOException(problem.get());
            }
            kept.requireOutside(launch.readOnlyFolders());
            var access = new Sandbox.Access(
                    List.of(directory(job), cache),
                    launch.readOnlyFolders().stream().map(Path::of).toList(),
                    List.of(),
                    bridge(job));
            serve(job);
            command = sandbox.wrap(access, command);
            environment.putAll(sandbox.environment(
                    access, PrivateFiles.createDirectories(directory(job).resolve("home"))));
        } else {
            environment.putAll(System.getenv());
            environment.keySet().removeIf(INHERITED.asMatchPredicate().negate());
        }
        if (!job.placing().gpus().isEmpty()) {
            environment.put(
                    "CUDA_VISIBLE_DEVICES", String.join(",", job.placing().gpus()));
        }
        environment.put("SAGAN_CACHE", cache.toString());
        supervised(job).start(command, environment);
        supervised(job).whenEnded(whenEnded);
    }

    @Override
    public Liveness inspect(Job job) throws IOException {
        Liveness liveness = liveness(job);
        // A job that an earlier server started gets its network back at the first look.
        if (liveness == Liveness.RUNNING && job.launch().confined()) {
            serve(job);
        } else {
            gateway.shut(bridge(job).folder());
        }
        return liveness;
    }

    private Liveness liveness(Job job) throws IOException {
        return switch (supervised(job).state()) {
            case Supervised.State.NotStarted notStarted -> Liveness.NOT_STARTED;
            case Supervised.State.Running running -> Liveness.RUNNING;
            case Supervised.State.Exited exited -> Liveness.ENDED;
            // Outside the sandbox the wrapper outlives a killed supervisor, and its job is still good.
            case Supervised.State.Lost lost -> wrapperIsAlive(job) ? Liveness.RUNNING : Liveness.ENDED;
        };
    }

    @Override
    public void kill(Job job) throws IOException {
        gateway.shut(bridge(job).folder());
        supervised(job).kill();
        wrappers(job)
                .flatMap(wrapper -> Stream.concat(wrapper.descendants(), Stream.of(wrapper)))
                .toList()
                .forEach(ProcessHandle::destroyForcibly);
    }

    @Override
    public void delete(Job job) throws IOException {
        PrivateFiles.deleteTree(home.job(job.id()));
    }

    private void serve(Job job) throws IOException {
        Bridge bridge = bridge(job);
        LocalChannel channel = new LocalChannel(directory(job));
        gateway.open(bridge.folder(), () -> new Permit(bridge, channel::addToLog, null));
    }

    private Bridge bridge(Job job) {
        return new Bridge(home.job(job.id()).resolve("gateway"), job.launch().allowedHosts());
    }

    private boolean wrapperIsAlive(Job job) {
        return wrappers(job).findAny().isPresent();
    }

    /** The shells that run this job's wrapper. Its path holds the job's id, so none is anyone else's. */
    private Stream<ProcessHandle> wrappers(Job job) {
        String script = Path.of(job.id().toString(), "job", "wrapper.sh").toString();
        return ProcessHandle.allProcesses().filter(process -> {
            String[] arguments = process.info().arguments().orElse(new String[0]);
            return arguments.length > 0
                    && arguments[0].endsWith(script)
                    && process.info().command().orElse("").matches(".*(sh|busybox)");
        });
    }

    private Path directory(Job job) {
        return home.job(job.id()).resolve("job");
    }

    // Beside the job directory, not in it, so that confined code cannot reach it.
    private Supervised supervised(Job job) {
        return new Supervised(home.job(job.id()).resolve("supervisor"));
    }
}
