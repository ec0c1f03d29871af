package dev.sagan.compute;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class LinkFinderTest {
    private final LinkFinder finder = new LinkFinder("train");

    @Test
    void takesRunsAndUploadsFromALogAndLeavesOtherAddresses() {
        String commit = "https://huggingface.co/datasets/lab/out/commit/" + "a".repeat(40);
        String log = """
                wandb: View run at: \033[34m\033[4mhttps://wandb.ai/lab/my%20screen/runs/x1y2\033[0m
                wandb: Find your key at https://wandb.ai/authorize
                See https://huggingface.co/docs/hub/index and https://huggingface.co/Qwen/Qwen2/resolve/main/config.json
                https://wandb.ai.example.org/a/b/runs/c http://wandb.ai/a/b/runs/c
                Uploaded to https://huggingface.co/lab/model/tree/main.
                """ + "CommitInfo(commit_url='" + commit + "')";

        assertThat(finder.printed(log).map(JobLink::url))
                .containsExactly(
                        "https://wandb.ai/lab/my%20screen/runs/x1y2",
                        "https://huggingface.co/lab/model/tree/main", commit);
    }

    @Test
    void takesOnlyHttpsFromReports() {
        String lines = """
                {"wandbUrl": "javascript:alert(1)", "hfUrl": "http://example.org/a"}
                {"wandbUrl": 3, "hfUrl": "https://huggingface.co@example.org/a"}
                {"wandbUrl": "https://wandb.example.org/r/1", "hfUrl": "https://example.org/a b"}
                {"hfUrl": "https://exam
                """;

        assertThat(finder.reported(lines))
                .containsExactly(new JobLink(
                        JobLink.Site.WANDB, "https://wandb.example.org/r/1", JobLink.Origin.REPORTED, "train"));
    }

    @Test
    void aProjectHasAPageOnlyWithItsEntity() {
        assertThat(finder.planned(Map.of("WANDB_PROJECT", "a b"))).isEmpty();
        assertThat(finder.planned(Map.of("WANDB_PROJECT", "a b", "WANDB_ENTITY", "lab"))
                        .map(JobLink::url))
                .containsExactly("https://wandb.ai/lab/a%20b");
    }
}
