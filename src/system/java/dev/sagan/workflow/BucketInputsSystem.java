package dev.sagan.workflow;

import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagan.experiments.Experiment;
import dev.sagan.projects.NamedSecrets;
import dev.sagan.projects.Project;
import dev.sagan.projects.ProjectSettings;
import dev.sagan.projects.Projects;
import dev.sagan.testing.SeaweedFs;
import dev.sagan.testing.TestRepository;
import java.io.IOException;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against SeaweedFS, filled by curl. */
class BucketInputsSystem {
    @TempDir
    Path folder;

    @Test
    void anObjectOrAFolderIsPinnedWhenProposed() throws IOException {
        SeaweedFs s3 = SeaweedFs.shared();
        System.setProperty("SAGAN_S3_ENDPOINT", s3.endpoint());
        s3.put("/corpus/a%20b.txt", "first ");
        s3.put("/corpus/deep/c.txt", "deep ");
        s3.put("/corpus-old/d.txt", "beside");
        TestRepository repository = TestRepository.create(folder.resolve("repo"));
        Project project = service(Projects.class)
                .create(
                        "Bucket " + UUID.randomUUID(),
                        null,
                        null,
                        ProjectSettings.of(repository.folder().toString(), null, null));
        String plan = Lab.plan("""
                command: (cd "$SAGAN_INPUTS"; cat "all/a b.txt" all/deep/c.txt one; ls all) > seen.txt
                inputs: {all: "s3://lab/corpus", one: "s3://lab/corpus-old/d.txt"}
                outputs: [seen.txt]
                """);
        assertThatThrownBy(() -> Lab.propose(plan, repository)).hasMessageContaining("AWS_ACCESS_KEY_ID");
        NamedSecrets secrets = service(NamedSecrets.class);
        secrets.allow(secrets.set("AWS_ACCESS_KEY_ID", SeaweedFs.KEY_ID).name(), project.id());
        secrets.allow(secrets.set("AWS_SECRET_ACCESS_KEY", "the wrong key").name(), project.id());
        assertThatThrownBy(() -> Lab.propose(plan, repository)).hasMessageContaining("403");
        secrets.set("AWS_SECRET_ACCESS_KEY", SeaweedFs.KEY);
        assertThatThrownBy(() -> Lab.propose(plan.replace("d.txt", "d"), repository))
                .hasMessageContaining("no such object");

        Experiment proposed = Lab.propose(plan, repository);
        s3.put("/corpus/a%20b.txt", "second ");

        assertThat(Lab.output(Lab.settled(Lab.approve(proposed)), "seen.txt"))
                .isEqualTo("first deep besidea b.txt\ndeep\n");
        assertThat(Lab.output(Lab.run(plan, repository), "seen.txt")).startsWith("second deep");
    }
}
