package dev.sagan.literature.outside;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.PublicAddresses;
import dev.sagan.platform.Texts;
import dev.sagan.references.WebAddress;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.Result;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Promise;
import org.eclipse.jetty.util.component.LifeCycle;
import org.jspecify.annotations.Nullable;

/**
 * Fetches an address that a user or a feed gave. Every hop's addresses are checked as its connection is made, so neither a
 * redirect nor a name that changes leads to a private one.
 *
 * @param privateHosts each "host" or "host:port" that the owner allows
 * @param timeLimit for all hops together
 */
record GuardedFetcher(Set<String> privateHosts, Duration timeLimit) {
    static final int LARGEST_MIB = 16;

    private static final int LARGEST_HEADERS = 128 << 10;
    private static final int MOST_REDIRECTS = 5;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final String AGENT = "Sagan (a self-hosted research library)";

    /** Its body is of no use, so it is not waited for. */
    private static final class NotText extends IOException {}

    /** The key is sent only to the origin that was asked. */
    Fetched get(WebAddress address, String accept, @Nullable String apiKey) throws FetchFailure {
        HttpClient http = new HttpClient();
        http.setFollowRedirects(false);
        http.setMaxResponseHeadersSize(LARGEST_HEADERS);
        http.setSocketAddressResolver(
                (host, port, context, found) -> http.getExecutor().execute(() -> resolve(host, port, found)));
        LifeCycle.start(http);
        try {
            http.getProtocolHandlers().clear();
            Instant deadline = Instant.now().plus(timeLimit);
            WebAddress at = address;
            for (int hop = 0; hop <= MOST_REDIRECTS; hop++) {
                Fetched answer = once(http, at, accept, at.origin().equals(address.origin()) ? apiKey : null, deadline);
                if (!REDIRECTS.contains(answer.status())) {
                    return answer;
                }
                at = at.resolve(requireNonNullElse(answer.headers().get("Location"), ""))
                        .orElseThrow(
                                () -> FetchFailure.lasting(address.host() + " redirects to what is no web address."));
            }
            throw FetchFailure.lasting(
                    address.host() + " redirects more than " + MOST_REDIRECTS + " times. Check the address.");
        } finally {
            LifeCycle.stop(http);
        }
    }

    private Fetched once(HttpClient http, WebAddress address, String accept, @Nullable String apiKey, Instant deadline)
            throws FetchFailure {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        CompletableFuture<Result> ended = new CompletableFuture<>();
        http.newRequest(address.uri())
                .agent(AGENT)
                .headers(fields -> fields.put("Accept", accept).put("x-api-key", apiKey))
                .timeout(Math.max(1, Duration.between(Instant.now(), deadline).toMillis()), TimeUnit.MILLISECONDS)
                .onResponseHeaders(response -> {
                    if (requireNonNullElse(response.getHeaders().get("Content-Type"), "")
                            .matches("(?i)(application/pdf|image/|video/|audio/).*")) {
                        var unused = response.abort(new NotText());
                    }
                })
                // These are the bytes after gzip, so a small download cannot unpack into a large one.
                .onResponseContent((response, bytes) -> {
                    if (body.size() + bytes.remaining() > LARGEST_MIB << 20) {
                        var unused = response.abort(FetchFailure.lasting(address.host() + " sent more than "
                                + LARGEST_MIB + " MiB, which is all that Sagan reads."));
                    } else {
                        body.writeBytes(BufferUtil.toArray(bytes));
                    }
                })
                .send(ended::complete);
        Result result = ended.join();
        if (result.isFailed() && !(result.getFailure() instanceof NotText)) {
            throw explain(address.host(), result.getFailure());
        }
        return new Fetched(
                address, result.getResponse().getStatus(), result.getResponse().getHeaders(), body.toByteArray());
    }

    private void resolve(String host, int port, Promise<List<InetSocketAddress>> found) {
        try {
            List<InetAddress> addresses = List.of(InetAddress.getAllByName(host));
            String name = host.toLowerCase(Locale.ROOT);
            if (privateHosts.contains(name)
                    || privateHosts.contains(name + ":" + port)
                    || addresses.stream().allMatch(PublicAddresses::includes)) {
                found.succeeded(addresses.stream()
                        .map(address -> new InetSocketAddress(address, port))
                        .toList());
            } else {
                found.failed(FetchFailure.lasting(name + ":" + port
                        + " is a private address. If it is yours, allow it under Library, Sources, or with: sagan library settings --allow "
                        + name + ":" + port));
            }
        } catch (UnknownHostException e) {
            found.failed(e);
        }
    }

    private FetchFailure explain(String host, Throwable failure) {
        return switch (failure) {
            case FetchFailure refused -> refused;
            case UnknownHostException e ->
                FetchFailure.passing("The name " + host + " cannot be found. Check it, and this machine's network.");
            case SSLException e ->
                FetchFailure.lasting(host + " gave no secure connection. Check that its certificate is valid.");
            case TimeoutException e ->
                FetchFailure.passing(
                        host + " did not finish answering in " + Texts.duration(timeLimit) + ". Try again later.");
            default -> FetchFailure.passing(host + " cannot be reached, or broke off. Check that it is up.");
        };
    }
}
