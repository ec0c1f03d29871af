package dev.sagan.artifacts;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sagan.plans.InputSource;
import dev.sagan.platform.Json;
import dev.sagan.platform.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Reads repositories of the Hugging Face Hub. */
public final class HubClient implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final int MOST_REDIRECTS = 5;
    private static final Set<Integer> NOT_VISIBLE = Set.of(401, 403, 404);

    /** What a revision was when it was asked for. */
    public record Commit(String sha, List<SourceFile> files) {}

    private final URI hub;
    private final @Nullable String token;
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(PATIENCE)
            .build();

    public HubClient(URI hub, @Nullable String token) {
        this.hub = hub;
        this.token = token;
    }

    public Commit resolve(InputSource.Hub source) throws IOException {
        String route = "/api/" + (source.isDataset() ? "datasets/" : "models/") + source.repository() + "/revision/"
                + UriUtils.encode(source.revision(), UTF_8) + "?blobs=true";
        try (InputStream body = get(route, 0)) {
            JsonNode info = Json.MAPPER.readTree(body);
            String sha = info.required("sha").asString();
            if (!sha.matches("[0-9a-f]{40}")) {
                throw new IOException("the Hub named no commit");
            }
            String folder = (source.isDataset() ? "/datasets/" : "/") + source.repository() + "/resolve/" + sha + "/";
            return new Commit(
                    sha,
                    info.path("siblings")
                            .valueStream()
                            .map(file -> file(folder, file))
                            .toList());
        } catch (JacksonException e) {
            throw new IOException(hub + " did not answer as the Hub does", e);
        }
    }

    /** The Hub lists a large file's SHA-256, and git's own hash of any other. */
    private SourceFile file(String folder, JsonNode listed) {
        String path = listed.required("rfilename").asString();
        long bytes = listed.required("size").asLong();
        boolean isLarge = listed.hasNonNull("lfs");
        String hash = (isLarge ? listed.path("lfs").required("sha256") : listed.required("blobId")).asString();
        return new SourceFile(
                path,
                bytes,
                hash,
                () -> SourceFile.checked(
                        new ResumingStream(offset -> get(folder + UriUtils.encodePath(path, UTF_8), offset), bytes),
                        isLarge ? Sha256.newDigest() : gitBlobDigest(bytes),
                        hash,
                        path));
    }

    private InputStream get(String route, long offset) throws IOException {
        URI address = URI.create(hub + route);
        for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
            HttpResponse<InputStream> reply = send(address, offset);
            int status = reply.statusCode();
            if (status == 200 || status == 206) {
                // A server may ignore the range.
                reply.body().skipNBytes(status == 200 ? offset : 0);
                return reply.body();
            }
            reply.body().close();
            Optional<String> location = reply.headers().firstValue("Location");
            if (status / 100 != 3 || location.isEmpty()) {
                throw new IOException("the Hub answered " + status
                        + (NOT_VISIBLE.contains(status)
                                ? ". Check the name and the revision; a private or gated repository "
                                        + "needs the secret HF_TOKEN, allowed in the project"
                                : ""));
            }
            address = address.resolve(location.get());
        }
        throw new IOException("the Hub redirected more than " + MOST_REDIRECTS + " times");
    }

    private HttpResponse<InputStream> send(URI address, long offset) throws IOException {
        HttpRequest.Builder request = HttpRequest.newBuilder(address).timeout(PATIENCE);
        // Large files come from another host, which is not to see the token.
        if (token != null && hub.resolve("/").equals(address.resolve("/"))) {
            request.header("Authorization", "Bearer " + token);
        }
        if (offset > 0) {
            request.header("Range", "bytes=" + offset + "-");
        }
        try {
            return http.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
        } catch (ConnectException e) {
            throw new IOException(address.getAuthority() + " cannot be reached", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the server is stopping");
        }
    }

    private static MessageDigest gitBlobDigest(long bytes) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-1");
            digest.update(("blob " + bytes + "\0").getBytes(UTF_8));
            return digest;
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-1", e);
        }
    }

    @Override
    public void close() {
        http.shutdownNow();
    }
}
