package dev.sagan.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sagan.platform.Json;
import dev.sagan.platform.Sha256;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/**
 * One private dataset, {@code lab/data}, as the Hub's API serves it. Files that end in {@code .bin} are large ones: they come
 * from a second host, which breaks off every transfer that starts at the first byte. They are uploaded to that host too, in parts
 * above 4 MiB.
 */
public final class StandInHub implements AutoCloseable {
    public static final String TOKEN = "a-made-up-hub-token";

    private final Map<String, String> files = new ConcurrentHashMap<>();
    private final List<String> largeRequests = new CopyOnWriteArrayList<>();
    private final HttpServer hub = listen();
    private final HttpServer largeFiles = listen();
    private final Map<String, Map<String, String>> commits = new ConcurrentHashMap<>();
    private final StandInHubUploads uploads = new StandInHubUploads(url(hub), url(largeFiles));
    private volatile boolean corrupts;

    public StandInHub() throws IOException {
        hub.createContext("/", this::answer);
        largeFiles.createContext("/", this::sendLargeFile);
        largeFiles.createContext("/upload/", exchange -> send(exchange, uploads.receive(exchange), ""));
        hub.start();
        largeFiles.start();
    }

    public String url() {
        return url(hub);
    }

    public void commit(String path, String text) {
        files.put(path, text);
        commits.put(head(), Map.copyOf(files));
    }

    public Set<String> paths() {
        return files.keySet();
    }

    /** The program that sent each part, and its Authorization header. */
    public List<String> uploaders() {
        return uploads.senders();
    }

    public String head() {
        return Sha256.of(new TreeMap<>(files).toString()).substring(0, 40);
    }

    public void corruptLargeFiles() {
        corrupts = true;
    }

    /** The Range and Authorization headers that the second host got. */
    public List<String> largeRequests() {
        return largeRequests;
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        Matcher resolved =
                Pattern.compile("/datasets/lab/data/resolve/(\\w+)/(.+)").matcher(path);
        String text = resolved.matches()
                ? commits.getOrDefault(resolved.group(1), Map.of()).get(resolved.group(2))
                : null;
        if (!("Bearer " + TOKEN).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
            send(exchange, 401, "{\"error\": \"Invalid username or password.\"}");
        } else if (exchange.getRequestMethod().equals("POST")) {
            Optional<ObjectNode> reply = uploads.answer(exchange, this);
            send(
                    exchange,
                    reply.isPresent() ? 200 : 404,
                    reply.orElse(Json.object()).toString());
        } else if (exchange.getRequestURI().toString().equals("/api/datasets/lab/data/revision/main?blobs=true")) {
            send(exchange, 200, listing());
        } else if (text == null) {
            send(exchange, 404, "{\"error\": \"Not found\"}");
        } else if (path.endsWith(".bin")) {
            exchange.getResponseHeaders()
                    .set("Location", url(largeFiles) + "/" + resolved.group(1) + "/" + resolved.group(2));
            send(exchange, 302, "Found");
        } else {
            send(exchange, 200, text);
        }
    }

    private String listing() {
        ObjectNode info = Json.object().put("id", "lab/data").put("sha", head());
        var siblings = info.putArray("siblings");
        files.forEach((path, text) -> {
            ObjectNode file = siblings.addObject().put("rfilename", path).put("size", text.length());
            file.put("blobId", gitHash(path.endsWith(".bin") ? "a pointer" : text));
            if (path.endsWith(".bin")) {
                file.putObject("lfs").put("sha256", Sha256.of(text)).put("size", text.length());
            }
        });
        return info.toString();
    }

    private void sendLargeFile(HttpExchange exchange) throws IOException {
        String range = exchange.getRequestHeaders().getFirst("Range");
        largeRequests.add(range + " " + exchange.getRequestHeaders().getFirst("Authorization"));
        String[] address = exchange.getRequestURI().getPath().split("/", 3);
        String whole = commits.get(address[1]).get(address[2]);
        String text = corrupts ? "?".repeat(whole.length()) : whole;
        if (range == null) {
            send(exchange, 200, text.substring(0, text.length() / 2));
        } else {
            send(exchange, 206, text.substring(Integer.parseInt(range.replaceAll("\\D", ""))));
        }
    }

    private static void send(HttpExchange exchange, int status, String body) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        }
    }

    private static String gitHash(String text) {
        try {
            byte[] blob = ("blob " + text.length() + "\0" + text).getBytes(UTF_8);
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(blob));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private static HttpServer listen() throws IOException {
        return HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    }

    private static String url(HttpServer server) {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    @Override
    public void close() {
        hub.stop(0);
        largeFiles.stop(0);
    }
}
