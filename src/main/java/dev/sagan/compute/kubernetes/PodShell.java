package dev.sagan.compute.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sagan.compute.backend.Shell;
import io.fabric8.kubernetes.client.http.WebSocketHandshakeException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Runs scripts in a Pod, as {@code kubectl exec} does. */
record PodShell(Cluster cluster, String machine, String pod) implements Shell {
    private static final int CONNECT_SECONDS = 30;

    @Override
    public Process start(String script) throws IOException {
        ExecProcess process = new ExecProcess();
        try {
            cluster.client()
                    .getHttpClient()
                    .newWebSocketBuilder()
                    .uri(address(script))
                    .subprotocol(ExecProcess.PROTOCOL)
                    .connectTimeout(CONNECT_SECONDS, TimeUnit.SECONDS)
                    .buildAsync(process)
                    .get(2 * CONNECT_SECONDS, TimeUnit.SECONDS);
            return process;
        } catch (ExecutionException | TimeoutException e) {
            process.destroy();
            throw new IOException("Kubernetes ran no command in the " + name() + ": " + why(e), e);
        } catch (InterruptedException e) {
            process.destroy();
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while connecting to the " + name());
        }
    }

    @Override
    public Optional<String> mountSecret(String text) throws IOException {
        return Optional.of(PodSecret.deliver(this, text));
    }

    private URI address(String script) {
        String server = cluster.client().getMasterUrl().toString().replaceFirst("/$", "");
        return URI.create(server + "/api/v1/namespaces/" + cluster.namespace() + "/pods/" + pod + "/exec?container="
                + Manifests.CONTAINER
                + "&stdin=true&stdout=true&stderr=true&command=%2Fbin%2Fsh&command=-c&command="
                + URLEncoder.encode(script, UTF_8).replace("+", "%20"));
    }

    private static String why(Exception failure) {
        return failure.getCause() instanceof WebSocketHandshakeException refused
                ? switch (refused.getResponse().code()) {
                    case 401 -> "it does not accept the credentials. Sign in to the cluster again.";
                    case 403 ->
                        "it is forbidden. That takes the Role in docs/kubernetes.md, and Kubernetes 1.30 or newer.";
                    case 404 -> "the Pod is gone.";
                    default -> "it answered HTTP " + refused.getResponse().code() + ".";
                }
                : Cluster.rootMessage(failure);
    }

    @Override
    public String name() {
        return "Pod " + cluster.namespace() + "/" + pod;
    }
}
