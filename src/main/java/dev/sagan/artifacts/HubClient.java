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
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Reads repositories of the Hugging Face Hub, and makes the calls of a {@link HubUpload}. */
public final class HubClient implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final Duration LONGEST_POST = Duration.ofMinutes(5);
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
        String route = apiRoute(source, "revision") + "?blobs=true";
        try (InputStream body = get(route, 0)) {
            JsonNode info = Json.MAPPER.readTree(body);
            String sha = info.required("sha").asString();
            if (!sha.matches("[0-9a-f]{40}")) {
                throw new IOException("the Hub named no commit");
            }
            String folder = pageRoute(source) + "/resolve/" + sha + "/";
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

    static String apiRoute(InputSource.Hub place, String action) {
        return "/api/" + (place.isDataset() ? "datasets/" : "models/") + place.repository() + "/" + action + "/"
                + UriUtils.encode(place.revision(), UTF_8);
    }

    static String pageRoute(InputSource.Hub place) {
        return (place.isDataset() ? "/datasets/" : "/") + place.repository();
    }

    URI address(String route) {
        return URI.create(hub + route);
    }

    InputStream open(InputSource.Hub file, long offset) throws IOException {
        return get(
                pageRoute(file) + "/resolve/" + file.revision() + "/" + UriUtils.encodePath(file.path(), UTF_8),
                offset);
    }

    /** Returns the text of the reply. */
    String post(URI address, String type, String body) throws IOException {
        HttpResponse<String> reply;
        Future<HttpResponse<String>> sending = http.sendAsync(
                request(address)
                        .timeout(LONGEST_POST)
                        .header("Content-Type", type)
                        .header("Accept", type.contains("git-lfs") ? type : "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(body))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        try {
            reply = sending.get(LONGEST_POST.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            sending.cancel(true);
            throw new IOException(address.getAuthority() + " did not answer", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the server is stopping");
        }
        if (reply.statusCode() / 100 != 2) {
            throw new IOException("the Hub answered " + reply.statusCode()
                    + reply.headers()
                            .firstValue("X-Error-Message")
                            .map(why -> " (" + why + ")")
                            .orElse("")
                    + (NOT_VISIBLE.contains(reply.statusCode())
                            ? ". The repository and its branch must exist, and HF_TOKEN must allow writing to it"
                            : ""));
        }
        return reply.body();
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

    private HttpRequest.Builder request(URI address) {
        HttpRequest.Builder request = HttpRequest.newBuilder(address).timeout(PATIENCE);
        // Large files come from another host, which is not to see the token.
        if (token != null && hub.resolve("/").equals(address.resolve("/"))) {
            request.header("Authorization", "Bearer " + token);
        }
        return request;
    }

    private HttpResponse<InputStream> send(URI address, long offset) throws IOException {
        HttpRequest.Builder request = request(address);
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
