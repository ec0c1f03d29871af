package dev.sagan.agents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagan.agents.program.ToolServer;
import dev.sagan.projects.GitRepository;
import dev.sagan.testing.TestRepository;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProjectServersTest {
    @TempDir
    Path folder;

    @Test
    void theUsualFileServesIfSagansIsMissingAndOnlyNamedEntriesAreChecked() {
        String file =
                "\uFEFF{\"mcpServers\": {\r\n\"lab\": {\"command\": \"uv\", \"args\": [\"run\"]},\r\n\"other\": {\"type\": \"sse\"}}}";

        assertThat(lab(file)).containsExactly(new ToolServer.Stdio("lab", List.of("uv", "run"), Map.of()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"command": "a",}                       | is not JSON
            []                                      | is not under "mcpServers"
            {"args": []}                            | needs a command
            {"command": "a", "args": [1]}           | has 1 where text in quotes belongs
            {"command": "a", "env": {"K": "${K}"}}  | no variable of the server's enters a sandbox
            {"type": "sse", "url": "https://a.test"}| url and headers (type http)
            {"url": "a.test"}                       | starts with http
            """)
    void aMistakeNamesTheFile(String entry, String mistake) {
        assertThatThrownBy(() -> lab("{\"mcpServers\": {\"lab\": " + entry + "}}"))
                .hasMessageContainingAll(".mcp.json", mistake);
    }

    private List<ToolServer> lab(String file) {
        String commit = TestRepository.create(folder).write(".mcp.json", file).commit();
        return ProjectServers.named(List.of("lab"), GitRepository.at(folder), commit);
    }
}
