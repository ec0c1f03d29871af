package dev.sagan.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.sagan.platform.Json;
import dev.sagan.platform.Sha256;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The writing half of {@link StandInHub}: preupload, the Git LFS batch with its uploads, and commit. */
final class StandInHubUploads {
    private static final int PART_BYTES = 4 << 20;

    private final String hub;
    private final String storage;
    private final Map<String, String> stored = new ConcurrentHashMap<>();
    private final List<String> senders = new CopyOnWriteArrayList<>();

    StandInHubUploads(String hub, String storage) {
        this.hub = hub;
        this.storage = storage;
    }

    List<String> senders() {
        return senders;
    }

    /** As S3 does, it wants the length beforehand. Returns the status. */
    int receive(HttpExchange exchange) throws IOException {
        var headers = exchange.getRequestHeaders();
        if (!exchange.getRequestMethod().equals("PUT") || headers.containsKey("Transfer-Encoding")) {
            return 501;
        }
        String text = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        senders.add(headers.getFirst("User-Agent").replaceFirst("/.*", "") + " " + headers.getFirst("Authorization"));
        stored.put(exchange.getRequestURI().getPath().substring("/upload/".length()), text);
        exchange.getResponseHeaders().set("ETag", tag(text));
        return 200;
    }

    Optional<ObjectNode> answer(HttpExchange exchange, StandInHub repository) throws IOException {
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        return Optional.ofNullable(
                switch (exchange.getRequestURI().getPath()) {
                    case "/api/datasets/lab/data/preupload/main" -> modes(Json.MAPPER.readTree(body));
                    case "/datasets/lab/data.git/info/lfs/objects/batch" ->
                        batch(Json.MAPPER.readTree(body).at("/objects/0"));
                    case "/api/complete_multipart" -> complete(Json.MAPPER.readTree(body));
                    case "/datasets/lab/data.git/info/lfs/objects/verify" ->
                        stored.containsKey(Json.MAPPER
                                        .readTree(body)
                                        .required("oid")
                                        .asString())
                                ? Json.object()
                                : null;
                    case "/api/datasets/lab/data/commit/main" -> commit(body, repository);
                    default -> null;
                });
    }

    private static ObjectNode modes(JsonNode question) {
        ObjectNode reply = Json.object();
        var files = reply.putArray("files");
        for (JsonNode file : question.required("files")) {
            String path = file.required("path").asString();
            files.addObject()
                    .put("path", path)
                    .put("uploadMode", path.endsWith(".bin") ? "lfs" : "regular")
                    .put("shouldIgnore", false);
        }
        return reply;
    }

    private ObjectNode batch(JsonNode asked) {
        String oid = asked.required("oid").asString();
        int size = asked.required("size").asInt();
        ObjectNode reply = Json.object();
        ObjectNode object =
                reply.putArray("objects").addObject().put("oid", oid).put("size", size);
        if (stored.containsKey(oid)) {
            return reply;
        }
        ObjectNode actions = object.putObject("actions");
        actions.putObject("verify").put("href", hub + "/datasets/lab/data.git/info/lfs/objects/verify");
        ObjectNode upload = actions.putObject("upload").put("href", storage + "/upload/" + oid + "?signature=a&b=$c");
        if (size > PART_BYTES) {
            ObjectNode header =
                    upload.put("href", hub + "/api/complete_multipart").putObject("header");
            header.put("chunk_size", String.valueOf(PART_BYTES));
            for (int part = Math.ceilDiv(size, PART_BYTES); part > 0; part--) {
                header.put("%05d".formatted(part), storage + "/upload/" + oid + "-" + part);
            }
        }
        return reply;
    }

    private ObjectNode complete(JsonNode completion) {
        String oid = completion.required("oid").asString();
        StringBuilder whole = new StringBuilder();
        for (JsonNode part : completion.required("parts")) {
            String text = stored.get(oid + "-" + part.required("partNumber").asInt());
            if (!tag(text).equals(part.required("etag").asString())) {
                return null;
            }
            whole.append(text);
        }
        stored.put(oid, whole.toString());
        return Json.object();
    }

    private ObjectNode commit(String lines, StandInHub repository) {
        for (JsonNode line : lines.lines().skip(1).map(Json.MAPPER::readTree).toList()) {
            JsonNode file = line.required("value");
            repository.commit(
                    file.required("path").asString(),
                    line.required("key").asString().equals("lfsFile")
                            ? stored.get(file.required("oid").asString())
                            : new String(
                                    Base64.getDecoder()
                                            .decode(file.required("content").asString()),
                                    UTF_8));
        }
        return Json.object().put("commitOid", repository.head());
    }

    private static String tag(String text) {
        return '"' + Sha256.of(text).substring(0, 32) + '"';
    }
}
