package dev.sagan.artifacts;

import dev.sagan.plans.InputSource;
import dev.sagan.platform.Json;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Commits files to a branch on the Hub: it is asked how it wants each, large ones go to its Git LFS store, and a commit names them. */
record HubUpload(HubClient hub, InputSource.Hub branch) {
    private static final String JSON = "application/json";
    private static final String LFS = "application/vnd.git-lfs+json";
    private static final int SAMPLE_BYTES = 512;
    private static final int MOST_FILES_A_COMMIT = 100;
    private static final int MOST_INLINE_BYTES = 16 << 20;

    /** Changes nothing. */
    void checkWritable() throws IOException {
        ObjectNode question = Json.object();
        question.putArray("files")
                .addObject()
                .put("path", "README.md")
                .put("size", 0)
                .put("sample", "");
        hub.post(hub.address(HubClient.apiRoute(branch, "preupload")), JSON, question.toString());
    }

    /** Takes files by their paths in the repository, and returns the commit that has them all, once each has been read back. */
    String commit(Map<String, Outgoing> files, String summary) throws IOException {
        try {
            String commit = "";
            List<String> lines = new ArrayList<>();
            long length = 0;
            int left = files.size();
            for (Map.Entry<String, Outgoing> file : files.entrySet()) {
                lines.add(offer(file.getKey(), file.getValue()));
                length += lines.getLast().length();
                left--;
                if (left == 0 || lines.size() == MOST_FILES_A_COMMIT || length > MOST_INLINE_BYTES) {
                    commit = commitLines(lines, summary);
                    lines.clear();
                    length = 0;
                }
            }
            for (Map.Entry<String, Outgoing> file : files.entrySet()) {
                verify(
                        new InputSource.Hub(branch.isDataset(), branch.repository(), commit, file.getKey()),
                        file.getValue().blob());
            }
            return commit;
        } catch (JacksonException | IllegalArgumentException e) {
            throw new IOException("the Hub's answer is not as its API describes", e);
        }
    }

    /** Returns the file's line of the commit. */
    private String offer(String path, Outgoing file) throws IOException {
        Blob blob = file.blob();
        ObjectNode question = Json.object();
        question.putArray("files")
                .addObject()
                .put("path", path)
                .put("size", blob.bytes())
                .put("sample", file.firstBytes(SAMPLE_BYTES));
        JsonNode answer = ask(HubClient.apiRoute(branch, "preupload"), JSON, question.toString())
                .required("files")
                .required(0);
        if (answer.path("shouldIgnore").asBoolean(false)) {
            throw new IOException("the repository's .gitignore leaves out " + path);
        }
        ObjectNode value = Json.object().put("path", path);
        if (answer.required("uploadMode").asString().equals("lfs")) {
            sendLarge(file);
            return line(
                    "lfsFile",
                    value.put("algo", "sha256").put("oid", blob.sha256()).put("size", blob.bytes()));
        }
        if (blob.bytes() > MOST_INLINE_BYTES) {
            throw new IOException("the Hub does not take " + path + " as a large file; list it in .gitattributes");
        }
        return line("file", value.put("encoding", "base64").put("content", file.firstBytes(MOST_INLINE_BYTES)));
    }

    private void sendLarge(Outgoing file) throws IOException {
        ObjectNode object = Json.object()
                .put("oid", file.blob().sha256())
                .put("size", file.blob().bytes());
        ObjectNode batch = Json.object().put("operation", "upload").put("hash_algo", "sha256");
        batch.putArray("transfers").add("basic").add("multipart");
        batch.putArray("objects").add(object);
        batch.putObject("ref").put("name", branch.revision());
        JsonNode answer = ask(HubClient.pageRoute(branch) + ".git/info/lfs/objects/batch", LFS, batch.toString())
                .required("objects")
                .required(0);
        if (answer.hasNonNull("error")) {
            throw new IOException("the Hub refused a file: "
                    + answer.path("error").path("message").asString(""));
        }
        JsonNode upload = answer.path("actions").path("upload");
        // It has these bytes already.
        if (!upload.isObject()) {
            return;
        }
        if (upload.path("header").has("chunk_size")) {
            sendInParts(file, upload);
        } else {
            file.send(address(upload.required("href")), 0, file.blob().bytes());
        }
        JsonNode verify = answer.path("actions").path("verify");
        if (verify.isObject()) {
            hub.post(address(verify.required("href")), JSON, object.toString());
        }
    }

    private void sendInParts(Outgoing file, JsonNode upload) throws IOException {
        long bytes = file.blob().bytes();
        long partBytes = Long.parseLong(upload.path("header").path("chunk_size").asString());
        SortedMap<Integer, URI> addresses = new TreeMap<>();
        upload.path("header").forEachEntry((name, value) -> {
            if (name.matches("\\d+")) {
                addresses.put(Integer.valueOf(name), address(value));
            }
        });
        if (partBytes <= 0 || addresses.size() != Math.ceilDiv(bytes, partBytes)) {
            throw new IOException("the Hub's parts do not add up to the file");
        }
        ObjectNode completion = Json.object().put("oid", file.blob().sha256());
        ArrayNode parts = completion.putArray("parts");
        for (URI address : addresses.values()) {
            long offset = parts.size() * partBytes;
            String tag = file.send(address, offset, Math.min(partBytes, bytes - offset));
            parts.add(Json.object().put("partNumber", parts.size() + 1).put("etag", tag));
        }
        hub.post(address(upload.required("href")), LFS, completion.toString());
    }

    private String commitLines(List<String> lines, String summary) throws IOException {
        String body = line("header", Json.object().put("summary", summary)) + String.join("", lines);
        String commit = ask(HubClient.apiRoute(branch, "commit"), "application/x-ndjson", body)
                .required("commitOid")
                .asString();
        if (!commit.matches("[0-9a-f]{40}")) {
            throw new IOException("the Hub named no commit");
        }
        return commit;
    }

    private void verify(InputSource.Hub file, Blob blob) throws IOException {
        if (!VerifiedStream.matches(new ResumingStream(offset -> hub.open(file, offset), blob.bytes()), blob)) {
            throw new Damaged(file.path() + " does not have its hash in the Hub's commit " + file.revision());
        }
    }

    private JsonNode ask(String route, String type, String body) throws IOException {
        return Json.MAPPER.readTree(hub.post(hub.address(route), type, body));
    }

    private static String line(String key, ObjectNode value) {
        return Json.object().put("key", key).set("value", value) + "\n";
    }

    private static URI address(JsonNode text) {
        if (!text.asString().matches("https?://.+")) {
            throw new IllegalArgumentException("not a web address");
        }
        return URI.create(text.asString());
    }
}
