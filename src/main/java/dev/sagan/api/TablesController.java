package dev.sagan.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sagan.projects.Projects;
import dev.sagan.tables.SpreadsheetCsv;
import dev.sagan.tables.Table;
import dev.sagan.tables.TableName;
import dev.sagan.tables.TableReader;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/tables")
@Tag(name = "Tables")
class TablesController {
    private final TableReader tables;
    private final Projects projects;

    TablesController(TableReader tables, Projects projects) {
        this.tables = tables;
        this.projects = projects;
    }

    @GetMapping("/{table}.csv")
    @Operation(summary = "All experiments, runs or spend, as CSV in which no text is a formula")
    ResponseEntity<byte[]> tableAsCsv(
            @PathVariable String table, @RequestParam(required = false) @Nullable String project) throws IOException {
        byte[] csv = SpreadsheetCsv.of(read(table, project)).getBytes(UTF_8);
        return download(table + ".csv")
                .contentType(new MediaType("text", "csv", UTF_8))
                .body(csv);
    }

    @GetMapping("/{table}.json")
    @Operation(summary = "All experiments, runs or spend, as a list of flat objects")
    ResponseEntity<List<Map<String, @Nullable Object>>> tableAsJson(
            @PathVariable String table, @RequestParam(required = false) @Nullable String project) {
        List<Map<String, @Nullable Object>> rows = read(table, project).objects();
        return download(table + ".json").contentType(MediaType.APPLICATION_JSON).body(rows);
    }

    private Table read(String table, @Nullable String project) {
        return tables.read(
                TableName.of(table),
                project == null ? null : projects.bySlug(project).id());
    }

    private static ResponseEntity.BodyBuilder download(String name) {
        return ResponseEntity.ok()
                .header(
                        HttpHeaders.CONTENT_DISPOSITION,
                        ContentDisposition.attachment()
                                .filename("sagan-" + name)
                                .build()
                                .toString());
    }
}
