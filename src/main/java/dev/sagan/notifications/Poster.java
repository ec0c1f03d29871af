package dev.sagan.notifications;

import dev.sagan.platform.PublicAddresses;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import org.eclipse.jetty.client.BytesRequestContent;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.Result;
import org.eclipse.jetty.util.Promise;
import org.eclipse.jetty.util.component.LifeCycle;

/** Posts to an address that a user gave. It follows no redirect, and keeps nothing of the answer but its status. */
enum Poster {
    /** For the owner, whose own services may well be on a private network. */
    ANYWHERE,
    /** The addresses are checked as the connection is made, so a name cannot be pointed elsewhere after a check. */
    PUBLIC_ONLY;

    private static final int TIMEOUT_SECONDS = 20;
    private static final int LONGEST_ADDRESS = 2000;

    private static final class PrivateAddress extends IOException {}

    static Optional<URI> address(String text) {
        try {
            URI url = new URI(text.strip());
            boolean web = "https".equals(url.getScheme()) || "http".equals(url.getScheme());
            return web
                            && url.getHost() != null
                            && url.getUserInfo() == null
                            && url.getPort() <= 65_535
                            && text.length() <= LONGEST_ADDRESS
                    ? Optional.of(url)
                    : Optional.empty();
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    /** {@code who} stands for the address in an error. */
    int post(String who, URI url, Map<String, String> headers, byte[] body) throws Undelivered {
        HttpClient http = new HttpClient();
        http.setFollowRedirects(false);
        http.setSocketAddressResolver((host, port, context, found) -> resolve(host, port, found));
        LifeCycle.start(http);
        try {
            http.getProtocolHandlers().clear();
            CompletableFuture<Result> ended = new CompletableFuture<>();
            http.newRequest(url)
                    .method("POST")
                    .headers(fields -> headers.forEach(fields::put))
                    .body(new BytesRequestContent(body))
                    .timeout(TIMEOUT_SECONDS, TimeUnit.SECONDS)
                    .send(ended::complete);
            Result result = ended.join();
            if (result.getResponse().getStatus() == 0) {
                throw explain(who, result.getFailure());
            }
            return result.getResponse().getStatus();
        } finally {
            LifeCycle.stop(http);
        }
    }

    private void resolve(String host, int port, Promise<List<InetSocketAddress>> found) {
        try {
            List<InetAddress> addresses = List.of(InetAddress.getAllByName(host));
            if (this == PUBLIC_ONLY && !addresses.stream().allMatch(PublicAddresses::includes)) {
                found.failed(new PrivateAddress());
            } else {
                found.succeeded(addresses.stream()
                        .map(address -> new InetSocketAddress(address, port))
                        .toList());
            }
        } catch (UnknownHostException e) {
            found.failed(e);
        }
    }

    // A failure's own text may hold the address.
    private static Undelivered explain(String who, Throwable failure) {
        return switch (failure) {
            case PrivateAddress e ->
                Undelivered.forGood(
                        who + " has a private address, which Sagan calls only for the owner. Use another browser.");
            case UnknownHostException e ->
                Undelivered.forNow(
                        who + " has a host name that cannot be found. Check the address, and this machine's network.");
            case SSLException e ->
                Undelivered.forNow(
                        who + " gave no secure connection. Check that it speaks https, with a valid certificate.");
            case TimeoutException e ->
                Undelivered.forNow(
                        who + " did not answer in " + TIMEOUT_SECONDS + " s. Check that this machine can reach it.");
            default -> Undelivered.forNow(who + " cannot be reached. Check the address, and that it is up.");
        };
    }
}
