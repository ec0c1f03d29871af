package dev.sagan.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "table", description = "Print all experiments, runs or spend as CSV, or with --json as JSON.")
final class TableCommand extends Subcommand {
    private static final List<String> TABLES = List.of("experiments", "runs", "spend");

    @Parameters(paramLabel = "TABLE", description = "experiments, runs or spend.")
    String table;

    @Option(names = "--project", paramLabel = "SLUG", description = "Only this project's rows.")
    @Nullable
    String project;

    @Override
    void run() throws IOException, InterruptedException {
        if (!TABLES.contains(table)) {
            throw wrongUsage("There is no table \"" + table + "\". Choose experiments, runs or spend");
        }
        if (output().json()) {
            output().result(api().get(route("json"), JsonNode.class), List.of());
            return;
        }
        try (InputStream reply = api().download(route("csv"))) {
            output().document(new String(reply.readAllBytes(), UTF_8));
        }
    }

    private String route(String format) {
        return "/api/tables/" + table + "." + format + (project == null ? "" : "?project=" + ApiClient.encode(project));
    }
}
