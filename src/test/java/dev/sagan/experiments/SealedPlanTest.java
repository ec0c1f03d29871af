package dev.sagan.experiments;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.platform.Json;
import org.junit.jupiter.api.Test;

class SealedPlanTest {
    // Stored seals are hashed, so no migration can ever change them. Do not edit this text; add another.
    private static final String FORMAT_1 = """
            {"formatVersion":1,"planSha256":"aa","route":"light","baseCommit":"bb","sourceSha256":"cc","setupCommand":"uv sync",
             "checkCommand":null,"readOnlyFolders":[],"allowedHosts":[],"inputs":{"data":{"sha256":"dd","bytes":7,"folder":true}},
             "jobs":[{"name":"train","index":0,"backend":"local","command":"run","variables":{"SEED":"1"},"env":{},
                      "inputs":{"corpus":"data"},"needs":[],"outputs":["r.csv"],"deadlineSeconds":1800, "hardware": null,
                      "checkpoints":["state/*"],"secrets":["HF_TOKEN"]}],
             "predictions":[{"id":"H1","interval":"t","level":0.95,"maxMissing":0}],
             "cost":{"gpuHours":0.0,"worstCaseGpuHours": 0.0, "estimateUsd":1.5,"worstCaseUsd":2.5},
                 "budget": {"warnUsd": null, "maxUsd": 20}}
            """;

    @Test
    void readsAllOfAStoredSeal() {
        SealedPlan plan = Json.MAPPER.readValue(FORMAT_1, SealedPlan.class);

        assertThat(Json.MAPPER.readTree(Json.MAPPER.writeValueAsString(plan)))
                .isEqualTo(Json.MAPPER.readTree(FORMAT_1));
    }
}
