package dev.sagan.agents;

import static java.util.stream.Collectors.toMap;

import dev.sagan.agents.program.ToolServer;
import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.projects.GitRepository;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The MCP servers that a project's base branch lists, in the usual {@code mcpServers} form. */
record ProjectServers(String path, JsonNode entries) {
    /** The name of Sagan's own. */
    static final String SAGAN = "sagan";

    private static final List<String> FILES = List.of(".sagan/mcp.json", ".mcp.json");
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_-]{1,40}");
    private static final List<String> STDIO_KEYS = List.of("type", "command", "args", "env");
    private static final List<String> HTTP_KEYS = List.of("type", "url", "headers");

    /** Only the named entries are checked: the file may serve the owner's own program too. */
    static List<ToolServer> named(List<String> names, GitRepository repository, String baseCommit) {
        if (names.isEmpty()) {
            return List.of();
        }
        ProjectServers listed = FILES.stream()
                .flatMap(path -> repository.read(baseCommit, path).map(text -> parse(path, text)).stream())
                .findFirst()
                .orElseThrow(() -> RoleFile.unusable(
                        FILES.getFirst(), "a role names MCP servers, but the base branch has no such file"));
        return names.stream().map(listed::server).toList();
    }

    private static ProjectServers parse(String path, String text) {
        try {
            return new ProjectServers(
                    path, Json.MAPPER.readTree(Prompts.plain(text)).path("mcpServers"));
        } catch (JacksonException e) {
            throw RoleFile.unusable(path, "it is not JSON (" + e.getOriginalMessage() + ")");
        }
    }

    private ToolServer server(String name) {
        if (!NAME.matcher(name).matches() || name.equalsIgnoreCase(SAGAN)) {
            throw invalid(
                    name, "needs another name, of letters, digits, - and _. Every role has Sagan's own server already");
        }
        JsonNode entry = entries.path(name);
        if (!entry.isObject()) {
            throw invalid(name, "is named by a role, but is not under \"mcpServers\"");
        }
        if (entry.toString().contains("${")) {
            throw invalid(name, "uses ${...}, but no variable of the server's enters a sandbox");
        }
        boolean http = entry.has("url");
        if (!(http ? HTTP_KEYS : STDIO_KEYS).containsAll(entry.propertyNames())
                || (entry.has("type") && !text(name, entry.path("type")).equals(http ? "http" : "stdio"))) {
            throw invalid(name, "must have command, args and env (type stdio), or url and headers (type http)");
        }
        return http ? http(name, entry) : stdio(name, entry);
    }

    private ToolServer http(String name, JsonNode entry) {
        String url = text(name, entry.path("url"));
        if (!url.matches("https?://\\p{Graph}+")) {
            throw invalid(name, "needs a url that starts with http:// or https://");
        }
        return new ToolServer.Http(name, url, texts(name, entry.path("headers")));
    }

    private ToolServer stdio(String name, JsonNode entry) {
        if (!entry.has("command") || (entry.has("args") && !entry.path("args").isArray())) {
            throw invalid(name, "needs a command, with its args as a list, or a url");
        }
        List<String> command = Stream.concat(
                        Stream.of(entry.path("command")), entry.path("args").valueStream())
                .map(word -> text(name, word))
                .toList();
        return new ToolServer.Stdio(name, command, texts(name, entry.path("env")));
    }

    private Map<String, String> texts(String name, JsonNode object) {
        if (!object.isObject() && !object.isMissingNode()) {
            throw invalid(name, "must have env and headers as {\"NAME\": \"value\"}");
        }
        return object.propertyStream().collect(toMap(Map.Entry::getKey, field -> text(name, field.getValue())));
    }

    private String text(String name, JsonNode value) {
        return value.stringValueOpt()
                .orElseThrow(() ->
                        invalid(name, "has " + Texts.cut(value.toString(), 100) + " where text in quotes belongs"));
    }

    private Refusal invalid(String name, String problem) {
        return RoleFile.unusable(path, "the server \"" + name + "\" " + problem);
    }
}
