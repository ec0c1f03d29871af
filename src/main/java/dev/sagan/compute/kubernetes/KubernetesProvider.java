package dev.sagan.compute.kubernetes;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.compute.BackendConfig;
import dev.sagan.compute.Rental;
import dev.sagan.compute.backend.MachineProvider;
import dev.sagan.compute.backend.MachineProvider.Quote;
import dev.sagan.compute.backend.MachineProvider.Ref;
import dev.sagan.compute.backend.MachineProvider.Seen;
import dev.sagan.compute.backend.NoCapacity;
import dev.sagan.compute.backend.Rejected;
import dev.sagan.compute.backend.Shape;
import dev.sagan.compute.backend.Shell;
import dev.sagan.plans.Machine;
import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/**
 * A machine is a Job whose one Pod idles. Its address is the Pod's name. With a storage class its disk is a claim, and
 * resuming it makes a second Job through which that is read.
 */
final class KubernetesProvider implements MachineProvider {
    private static final String ACCOUNT = "default";
    private static final Duration READER_LIFE = Rental.COLLECTION_TIME.multipliedBy(2);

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
        return config.storageClass() != null;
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
            tryClaim(cluster, request);
            tryPod(cluster, Manifests.job(request, image, config, GpuNodes.UNKNOWN));
        } catch (NoCapacity busy) {
            // A full quota is no fault in the set-up: jobs wait for it.
        }
    }

    @Override
    public Optional<String> caution() {
        return keepsDisks()
                ? Optional.empty()
                : Optional.of(
                        "It has no storage class, so a job's outputs are lost if its Pod ends before Sagan has copied them.");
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
        Optional<PersistentVolumeClaim> claim = tryClaim(cluster, request);
        Job made = cluster.ask(
                api -> api.resource(manifest).inNamespace(cluster.namespace()).create());
        if (claim.isPresent()) {
            claim.get().setMetadata(Manifests.partOf(made, request.name()));
            try {
                cluster.ask(api -> api.resource(claim.get())
                        .inNamespace(cluster.namespace())
                        .create());
            } catch (NoCapacity | Rejected refusal) {
                // Those would say that nothing was made.
                throw new IOException("Its Job was made, but not its claim. " + refusal.getMessage(), refusal);
            }
        }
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
        return Manifests.job(request, image, config, nodesFor(request.shape()));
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

    private Optional<PersistentVolumeClaim> tryClaim(Cluster cluster, Request request) throws IOException {
        String storageClass = config.storageClass();
        if (storageClass == null) {
            return Optional.empty();
        }
        PersistentVolumeClaim claim = Manifests.claim(request, storageClass);
        cluster.ask(api -> api.persistentVolumeClaims()
                .inNamespace(cluster.namespace())
                .resource(claim)
                .dryRun()
                .create());
        return Optional.of(claim);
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
        return machines(cluster, Manifests.MANAGED, name -> name.startsWith(mark));
    }

    @Override
    public Optional<Seen> inspect(Ref machine) throws IOException {
        return machines(clusterOf(machine), Map.of(Manifests.MACHINE_LABEL, machine.name()), machine.name()::equals)
                .stream()
                .findFirst();
    }

    /** The Job stays, as the owner of its claim. A deadline that has passed ends its Pod. */
    @Override
    public void stop(Ref machine) throws IOException {
        Cluster cluster = clusterOf(machine);
        Optional<Job> job = cluster.job(machine.name()).filter(Manifests::hasClaim);
        if (job.isEmpty()) {
            delete(machine);
            return;
        }
        deleteJob(cluster, Manifests.readerName(machine.name()));
        patch(cluster, job.get(), """
                {"metadata": {"annotations": {"%s": "true"}}, "spec": {"activeDeadlineSeconds": 1, "suspend": false}}
                """.formatted(Manifests.STOPPED));
        PodSecret.delete(cluster, machine.name());
    }

    @Override
    public void resume(Ref machine) throws IOException {
        Cluster cluster = clusterOf(machine);
        Job ended = cluster.job(machine.name())
                .filter(Manifests::hasClaim)
                .orElseThrow(() ->
                        new Rejected("A Pod that has ended keeps no files, and cannot be resumed. Retry its job."));
        String reader = Manifests.readerName(machine.name());
        if (cluster.job(reader).isPresent()) {
            // It has ended too. The next call makes another.
            deleteJob(cluster, reader);
        } else {
            cluster.ask(api -> api.resource(Manifests.reader(ended, READER_LIFE))
                    .inNamespace(cluster.namespace())
                    .create());
        }
    }

    @Override
    public void extend(Ref machine, Instant deadline) throws IOException {
        Cluster cluster = clusterOf(machine);
        Optional<Job> reader = cluster.job(Manifests.readerName(machine.name()));
        Job job = (reader.isPresent() ? reader : cluster.job(machine.name())).orElse(null);
        if (job == null) {
            return;
        }
        Instant start = Instant.parse(requireNonNullElse(
                job.getStatus().getStartTime(), job.getMetadata().getCreationTimestamp()));
        patch(
                cluster,
                job,
                "{\"spec\": {\"activeDeadlineSeconds\": " + Manifests.secondsBetween(start, deadline) + "}}");
    }

    @Override
    public void delete(Ref machine) throws IOException {
        deleteJob(clusterOf(machine), machine.name());
    }

    @Override
    public Shell shell(Ref machine, String address) throws IOException {
        try {
            return new PodShell(clusterOf(machine), machine.name(), address);
        } catch (Rejected e) {
            // A kubeconfig that is being rewritten is an outage, and no reason to give up a job that runs.
            throw new IOException(e.getMessage(), e);
        }
    }

    private static void patch(Cluster cluster, Job job, String json) throws IOException {
        cluster.ask(api -> api.resource(job).patch(PatchContext.of(PatchType.JSON_MERGE), json));
    }

    /** In the foreground, so that the Job is listed for as long as its Pod holds GPUs. */
    private static void deleteJob(Cluster cluster, String name) throws IOException {
        cluster.ask(api -> api.batch()
                .v1()
                .jobs()
                .inNamespace(cluster.namespace())
                .withName(name)
                .withPropagationPolicy(DeletionPropagation.FOREGROUND)
                .delete());
    }

    private static List<Seen> machines(Cluster cluster, Map<String, String> labels, Predicate<String> named)
            throws IOException {
        // Pods first: by the time that one is gone, its Job has taken note.
        List<Pod> pods = pods(cluster, labels);
        Map<String, Job> jobs = cluster
                .ask(api -> api.batch()
                        .v1()
                        .jobs()
                        .inNamespace(cluster.namespace())
                        .withLabels(labels)
                        .list()
                        .getItems())
                .stream()
                .collect(Collectors.toMap(job -> job.getMetadata().getName(), job -> job));
        return jobs.keySet().stream()
                .filter(named)
                .sorted()
                .map(jobs::get)
                .filter(job -> !Manifests.isReader(job))
                .map(job -> seen(
                        cluster,
                        job,
                        jobs.get(Manifests.readerName(job.getMetadata().getName())),
                        pods))
                .toList();
    }

    private static List<Pod> pods(Cluster cluster, Map<String, String> labels) throws IOException {
        return cluster.ask(api -> api.pods()
                .inNamespace(cluster.namespace())
                .withLabels(labels)
                .list()
                .getItems());
    }

    private static Seen seen(Cluster cluster, Job job, @Nullable Job reader, List<Pod> pods) {
        Instant now = Instant.now();
        Pod pod = podOf(job, pods);
        Pod inService = reader == null ? pod : podOf(reader, pods);
        Standing standing = Standing.of(job, pod, now);
        if (Manifests.hasClaim(job)) {
            standing = standing.withFilesKept(job, pod, reader == null ? null : Standing.of(reader, inService, now));
        }
        String address = inService != null && standing.state() == State.RUNNING
                ? inService.getMetadata().getName()
                : null;
        String detail = pod == null && standing.state() == State.STARTING && standing.detail() == null
                ? whyNoPod(cluster, job)
                : standing.detail();
        return new Seen(ref(cluster, job.getMetadata().getName()), standing.state(), BigDecimal.ZERO, address, detail);
    }

    private static @Nullable Pod podOf(Job job, List<Pod> pods) {
        return pods.stream()
                .filter(pod -> pod.hasOwnerReferenceFor(job))
                .findFirst()
                .orElse(null);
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
