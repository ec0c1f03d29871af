package dev.sagan.compute.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagan.compute.backend.Rejected;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClustersTest {
    private static final String KUBECONFIG = """
            apiVersion: v1
            kind: Config
            current-context: lab
            clusters: [{name: lab, cluster: {server: "https://127.0.0.1:1"}}]
            users: [{name: me, user: {token: made-up-token}}]
            contexts: [{name: lab, context: {cluster: lab, user: me, namespace: research}}]
            """;

    @TempDir
    Path folder;

    @Test
    void takesWhatIsNotGivenFromTheKubeconfigHoweverItWasSaved() throws IOException {
        String file = save("\uFEFF" + KUBECONFIG.replace("\n", "\r\n"));

        assertThat(new Clusters().open(file, null, null))
                .extracting(Cluster::context, Cluster::namespace)
                .containsExactly("lab", "research");
        assertThat(new Clusters().open(file, "lab", "mine").namespace()).isEqualTo("mine");
    }

    @Test
    void neverTakesAnotherContextForTheOneNamed() throws IOException {
        String file = save(KUBECONFIG);

        assertThatThrownBy(() -> new Clusters().open(file, "labb", null))
                .isInstanceOf(Rejected.class)
                .hasMessageContaining("no context named \"labb\"");
    }

    @Test
    void refusesAContextWhoseClusterIsMissing() throws IOException {
        String file = save(KUBECONFIG.replace("cluster: lab,", "cluster: gone,"));

        assertThatThrownBy(() -> new Clusters().open(file, null, null))
                .isInstanceOf(Rejected.class)
                .hasMessageContaining("names no server");
    }

    @Test
    void namesAFileThatIsMissingOrBrokenAndQuotesNothingOfIt() throws IOException {
        String broken = save(KUBECONFIG.replace("token}}", "token"));

        assertThatThrownBy(() -> new Clusters().open(broken, null, null))
                .isInstanceOf(Rejected.class)
                .hasMessageContaining("cannot be read")
                .hasMessageNotContaining("made-up-token")
                .hasNoCause();
        assertThatThrownBy(() -> new Clusters().open(broken + ".old", null, null))
                .hasMessageContaining("no kubeconfig at " + broken + ".old");
    }

    private String save(String text) throws IOException {
        return Files.writeString(folder.resolve("config"), text).toString();
    }
}
