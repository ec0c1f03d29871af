package dev.sagan.compute;

import static dev.sagan.platform.schema.Tables.JOBS;
import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.artifacts.BlobStore;
import dev.sagan.experiments.Experiment;
import dev.sagan.testing.TestRepository;
import dev.sagan.testing.TestServer;
import dev.sagan.workflow.Lab;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jooq.DSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobTokensTest {
    @TempDir
    Path folder;

    @Test
    void aTokenNamesItsJobWhileItRunsAndOpensNothingElse() throws Exception {
        Path told = folder.resolve("told");
        Path done = folder.resolve("done");
        Experiment experiment = Lab.approve(
                Lab.propose(Lab.plan("""
                        command: |
                          echo "token $SAGAN_POD_PROGRESS_TOKEN"
                          printf '%%s\\n' "$SAGAN_POD_PROGRESS_TOKEN" "$SAGAN_PROGRESS_URL" > %1$s.draft; mv %1$s.draft %1$s
                          until [ -e %2$s ]; do sleep 0.1; done
                        """.formatted(told, done)), TestRepository.create(folder.resolve("repo"))));
        Lab.until(() -> Files.exists(told));
        String token = Files.readAllLines(told).getFirst();
        URI server = TestServer.shared().url();
        Job job = Lab.jobs(experiment).getFirst();

        assertThat(Files.readAllLines(told).getLast()).isEqualTo(server + "/api/runpods/progress");
        assertThat(service(JobTokens.class).jobOf(token).map(Job::id)).contains(job.id());
        assertThat(service(DSLContext.class).fetch(JOBS).formatCSV()).doesNotContain(token);
        try (HttpClient client = HttpClient.newHttpClient()) {
            var request = HttpRequest.newBuilder(server.resolve("/api/experiments"))
                    .header("Authorization", "Bearer " + token);
            assertThat(client.send(request.build(), HttpResponse.BodyHandlers.discarding())
                            .statusCode())
                    .isEqualTo(403);
        }

        Files.createFile(done);
        Lab.settled(experiment);
        assertThat(service(JobTokens.class).jobOf(token)).isEmpty();
        assertThat(service(BlobStore.class).file(Lab.jobs(experiment).getFirst().logSha256()))
                .content()
                .contains("token ****")
                .doesNotContain(token);
    }
}
