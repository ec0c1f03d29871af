package dev.sagan.compute.kubernetes;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.compute.BackendConfig;
import dev.sagan.compute.backend.MachineProvider;
import dev.sagan.compute.backend.MachineProvider.Quote;
import dev.sagan.compute.backend.MachineProvider.Ref;
import dev.sagan.compute.backend.MachineProvider.Seen;
import dev.sagan.compute.backend.NoCapacity;
import dev.sagan.compute.backend.Rejected;
import dev.sagan.compute.backend.Shape;
import dev.sagan.compute.backend.Shell;
import dev.sagan.plans.Machine;
import dev.sagan.web.page.State;
import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/** A machine is a Job whose one Pod idles. Its address is the Pod's name. */
final class KubernetesProvider implements MachineProvider {
    private static final String ACCOUNT = "default";

    private final BackendConfig.Kubernetes config;
    private final Clusters clusters;

    KubernetesProvider(BackendConfig.Kubernetes config, Clusters clusters) {
        this.config = config;
        this.clusters = clusters;
    }

    @Override
    public List<String> accounts() {
        return List.of(ACCOUNT);
    }

    @Override
    public boolean isMarket() {
        return false;
    }

    @Override
    public boolean keepsDisks() {
        return false;
    }

    @Override
    public String folder() {
        return Manifests.FOLDER;
    }

    @Override
    public void check() throws IOException {
        Cluster cluster = cluster();
        cluster.requireRole();
        Shape plain = new Shape(ACCOUNT, null, 0, Machine.CloudType.SECURE, null, null, 0, 0, null);
        Request request = new Request("sagan-check", plain, Instant.now());
        String image = requireNonNullElse(config.image(), "debian");
        try {
            tryPod(cluster, Manifests.job(request, image, config.cacheClaim(), GpuNodes.UNKNOWN));
        } catch (NoCapacity busy) {
            // A full quota is no fault in the set-up: jobs wait for it.
        }
    }

    /** Any shape may be had: the scheduler queues what does not fit, and an autoscaler may add a node for it. */
    @Override
    public Optional<Quote> quote(Shape shape) throws IOException {
        int vramGb = shape.gpuType() == null ? 0 : nodesFor(shape).vramGb(shape.gpuType());
        return Optional.of(new Quote(BigDecimal.ZERO, vramGb, true));
    }

    @Override
    public String describe(Request request) {
        try {
            return new KubernetesSerialization().asYaml(manifest(request));
        } catch (IOException e) {
            return "No Job would be made. " + e.getMessage();
        }
    }

    @Override
    public Seen create(Request request) throws IOException {
        Job manifest = manifest(request);
        Cluster cluster = cluster();
        cluster.requireRole();
        Optional<Seen> madeBefore = inspect(ref(cluster, request.name()));
        if (madeBefore.isPresent()) {
            return madeBefore.get();
        }
        tryPod(cluster, manifest);
        cluster.ask(
                api -> api.resource(manifest).inNamespace(cluster.namespace()).create());
        return new Seen(ref(cluster, request.name()), State.STARTING, BigDecimal.ZERO, null, null);
    }

    private Job manifest(Request request) throws IOException {
        String image = request.shape().image() == null
                ? config.image()
                : request.shape().image();
        if (image == null) {
            throw new Rejected(
                    "Neither the job nor its Kubernetes back end names an image. Give one of them an image.");
        }
        return Manifests.job(request, image, config.cacheClaim(), nodesFor(request.shape()));
    }

    private GpuNodes nodesFor(Shape shape) throws IOException {
        if (shape.gpuType() == null) {
            return GpuNodes.UNKNOWN;
        }
        Cluster cluster = cluster();
        try {
            return new GpuNodes(cluster.ask(api -> api.nodes().list().getItems()));
        } catch (Rejected notAllowed) {
            return GpuNodes.UNKNOWN;
        }
    }

    /** Quotas and policies judge Pods, not Jobs: a Job that breaks one is accepted, and then waits in silence. */
    private static void tryPod(Cluster cluster, Job job) throws IOException {
        cluster.ask(api -> api.pods()
                .inNamespace(cluster.namespace())
                .resource(Manifests.podOf(job))
                .dryRun()
                .create());
    }

    @Override
    public List<Seen> list(String account, String mark) throws IOException {
        Cluster cluster = cluster();
        // Pods first: by the time that one is gone, its Job has taken note.
        List<Pod> pods = pods(cluster, Manifests.MANAGED);
        List<Job> jobs = cluster.ask(api -> api.batch()
                .v1()
                .jobs()
                .inNamespace(cluster.namespace())
                .withLabels(Manifests.MANAGED)
                .list()
                .getItems());
        return jobs.stream()
                .filter(job -> job.getMetadata().getName().startsWith(mark))
                .map(job -> seen(cluster, job, pods))
                .toList();
    }

    @Override
    public Optional<Seen> inspect(Ref machine) throws IOException {
        Cluster cluster = clusterOf(machine);
        List<Pod> pods = pods(cluster, Map.of(Manifests.MACHINE_LABEL, machine.name()));
        return Optional.ofNullable(job(cluster, machine)).map(job -> seen(cluster, job, pods));
    }

    @Override
    public void stop(Ref machine) throws IOException {
        delete(machine);
    }

    @Override
    public void resume(Ref machine) throws IOException {
        throw new Rejected("A Pod that has ended keeps no files, and cannot be resumed. Retry its job.");
    }

    @Override
    public void extend(Ref machine, Instant deadline) throws IOException {
        Cluster cluster = clusterOf(machine);
        Job job = job(cluster, machine);
        if (job == null) {
            return;
        }
        Instant start = Instant.parse(requireNonNullElse(
                job.getStatus().getStartTime(), job.getMetadata().getCreationTimestamp()));
        String patch = "{\"spec\": {\"activeDeadlineSeconds\": " + Manifests.secondsBetween(start, deadline) + "}}";
        cluster.ask(api -> api.resource(job).patch(PatchContext.of(PatchType.JSON_MERGE), patch));
    }

    /** In the foreground, so that the Job is listed for as long as its Pod holds GPUs. */
    @Override
    public void delete(Ref machine) throws IOException {
        Cluster cluster = clusterOf(machine);
        cluster.ask(api -> api.batch()
                .v1()
                .jobs()
                .inNamespace(cluster.namespace())
                .withName(machine.name())
                .withPropagationPolicy(DeletionPropagation.FOREGROUND)
                .delete());
    }

    @Override
    public Shell shell(Ref machine, String address) throws IOException {
        try {
            return new PodShell(clusterOf(machine), address);
        } catch (Rejected e) {
            // A kubeconfig that is being rewritten is an outage, and no reason to give up a job that runs.
            throw new IOException(e.getMessage(), e);
        }
    }

    private static @Nullable Job job(Cluster cluster, Ref machine) throws IOException {
        return cluster.ask(api -> api.batch()
                .v1()
                .jobs()
                .inNamespace(cluster.namespace())
                .withName(machine.name())
                .get());
    }

    private static List<Pod> pods(Cluster cluster, Map<String, String> labels) throws IOException {
        return cluster.ask(api -> api.pods()
                .inNamespace(cluster.namespace())
                .withLabels(labels)
                .list()
                .getItems());
    }

    private static Seen seen(Cluster cluster, Job job, List<Pod> pods) {
        Pod pod = pods.stream()
                .filter(each -> each.hasOwnerReferenceFor(job))
                .findFirst()
                .orElse(null);
        Standing standing = Standing.of(job, pod, Instant.now());
        String address = pod != null && standing.state() == State.RUNNING
                ? pod.getMetadata().getName()
                : null;
        String detail = pod == null && standing.detail() == null ? whyNoPod(cluster, job) : standing.detail();
        return new Seen(ref(cluster, job.getMetadata().getName()), standing.state(), BigDecimal.ZERO, address, detail);
    }

    /** Usually it is about to be made. But another may have taken the last of a quota since it was tried. */
    private static @Nullable String whyNoPod(Cluster cluster, Job job) {
        try {
            tryPod(cluster, job);
            return null;
        } catch (IOException e) {
            return e.getMessage();
        }
    }

    private Cluster cluster() throws Rejected {
        return clusters.open(config.kubeconfig(), config.context(), config.namespace());
    }

    /** The id says where the Job is, so that it does not seem gone when the owner switches context or namespace. */
    private static Ref ref(Cluster cluster, String name) {
        return new Ref(ACCOUNT, name, cluster.namespace() + "/" + name + "@" + cluster.context());
    }

    private Cluster clusterOf(Ref machine) throws Rejected {
        String id = machine.providerId();
        return clusters.open(config.kubeconfig(), id.substring(id.indexOf('@') + 1), id.substring(0, id.indexOf('/')));
    }
}
