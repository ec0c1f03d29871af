package dev.sagan.compute.kubernetes;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.compute.backend.Rejected;
import io.fabric8.kubernetes.api.model.NamedContext;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import java.io.File;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Connects as a kubeconfig says, and keeps the connection until the file changes. */
final class Clusters {
    private static final int REQUEST_TIMEOUT_MILLIS = 30_000;

    private record Choice(
            @Nullable String kubeconfig, @Nullable String context) {}

    private record Connection(KubernetesClient client, String context, List<Long> fileTimes) {}

    private final Map<Choice, Connection> connections = new ConcurrentHashMap<>();

    /** What is null is as the usual kubeconfig has it. */
    Cluster open(@Nullable String kubeconfig, @Nullable String context, @Nullable String namespace) throws Rejected {
        Choice choice = new Choice(kubeconfig, context);
        List<File> files = files(kubeconfig);
        List<Long> fileTimes = files.stream().map(File::lastModified).toList();
        Connection connection = connections.get(choice);
        if (connection == null || !connection.fileTimes().equals(fileTimes)) {
            // The old client is left to the garbage collector: closing it would cut the transfers that use it.
            Config config = read(choice, files);
            connection =
                    new Connection(connect(config), config.getCurrentContext().getName(), fileTimes);
            connections.put(choice, connection);
        }
        String usualNamespace = requireNonNullElse(connection.client().getNamespace(), "default");
        return new Cluster(connection.client(), connection.context(), requireNonNullElse(namespace, usualNamespace));
    }

    private static List<File> files(@Nullable String kubeconfig) throws Rejected {
        Collection<String> names = kubeconfig == null ? Config.getKubeconfigFilenames() : List.of(kubeconfig);
        List<File> files = names.stream().map(File::new).filter(File::isFile).toList();
        if (files.isEmpty()) {
            throw new Rejected("There is no kubeconfig at " + String.join(" or ", names)
                    + ". Give the back end the full path of one, on the server's machine.");
        }
        return files;
    }

    private static Config read(Choice choice, List<File> files) throws Rejected {
        Config config;
        try {
            config = choice.kubeconfig() == null
                    ? Config.autoConfigure(choice.context())
                    : Config.fromKubeconfig(choice.context(), files.getFirst());
        } catch (RuntimeException e) {
            // The parser's message quotes the file, which holds credentials.
            throw new Rejected(
                    "The kubeconfig " + files.getFirst() + " cannot be read. Check it with: kubectl config view");
        }
        // Given a context that it does not know, the client takes the current one, which may be another cluster.
        NamedContext context = config.getCurrentContext();
        if (context == null || (choice.context() != null && !choice.context().equals(context.getName()))) {
            throw new Rejected("The kubeconfig " + files.getFirst() + " has no "
                    + (choice.context() == null ? "current context" : "context named \"" + choice.context() + "\"")
                    + ". Give the back end one of those that kubectl config get-contexts lists.");
        }
        // The client would go on to the cluster that it supposes itself to be running in.
        if (config.getFileWithCluster() == null) {
            throw new Rejected("The context \"" + context.getName() + "\" names no server that " + files.getFirst()
                    + " has. Check it with: kubectl config view");
        }
        config.setRequestRetryBackoffLimit(0);
        config.setRequestTimeout(REQUEST_TIMEOUT_MILLIS);
        return config;
    }

    private static KubernetesClient connect(Config config) throws Rejected {
        try {
            return new KubernetesClientBuilder()
                    .withConfig(config)
                    .withHttpClientFactory(new JdkHttpClientFactory())
                    .build();
        } catch (RuntimeException e) {
            throw new Rejected("The certificates or keys of the context \""
                    + config.getCurrentContext().getName() + "\" cannot be used: " + Cluster.rootMessage(e)
                    + ". Check them with: kubectl version");
        }
    }
}
