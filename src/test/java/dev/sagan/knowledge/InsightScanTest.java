package dev.sagan.knowledge;

import static dev.sagan.testing.TestClient.owner;
import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.agents.AgentProviders;
import dev.sagan.cli.TestShell;
import dev.sagan.schedules.ScheduledRun;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InsightScanTest {

    @Test
    void withNoAgentItProposesByWordsAndNeverTheSamePairTwice(@TempDir Path folder) {
        service(AgentProviders.class).disable();
        try (TwoProjects lab = new TwoProjects()) {
            Belief warm = lab.believe(lab.one, "Quokka schedules stabilise wombat optimisers");
            Belief cold = lab.believe(lab.other, "Wombat optimisers diverge under a quokka schedule");
            lab.believe(lab.one, "Numbat tokenisers mangle dugong numerals");
            lab.believe(lab.other, "Dugong numerals confuse numbat tokenisers");
            lab.believe(lab.one, "Bilby adapters forget echidna facts");
            lab.believe(lab.one, "Echidna facts survive bilby adapters");

            assertThat(lab.scan().note()).contains("by shared words alone", "No agent is set up");

            assertThat(lab.proposed()).hasSize(2);
            Map<Boolean, List<Insight>> byPair = lab.proposed().stream()
                    .collect(Collectors.partitioningBy(insight -> insight.why().contains("quokka")));
            Insight wanted = byPair.get(true).getFirst();
            assertThat(List.of(wanted.from(), wanted.to())).containsExactlyInAnyOrder(warm.entity(), cold.entity());
            assertThat(service(Links.class).of(warm.entity())).isEmpty();
            assertThat(owner().get("/").text()).contains(wanted.href());
            assertThat(owner().get(Insight.PAGE).text()).contains(warm.title(), "Link them");

            TestShell.onSharedServer(folder)
                    .run("link", "accept", wanted.id().toString(), "--type", "contradicts")
                    .succeeded();
            owner().post("/api" + byPair.get(false).getFirst().href() + "/dismiss", Map.of())
                    .ok();

            assertThat(service(Links.class).of(warm.entity()))
                    .extracting(Link::type)
                    .containsExactly(LinkType.CONTRADICTS);
            assertThat(owner().post("/api" + wanted.href() + "/dismiss", Map.of())
                            .refusal())
                    .isEqualTo("409 wrong_status");
            assertThat(lab.scan().status()).isEqualTo(ScheduledRun.Status.COMPLETED);
            assertThat(lab.proposed()).isEmpty();
        }
    }
}
