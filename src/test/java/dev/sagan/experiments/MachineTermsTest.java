package dev.sagan.experiments;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.compute.Hardware;
import dev.sagan.plans.Machine;
import dev.sagan.plans.Plans;
import dev.sagan.plans.Substitutions;
import dev.sagan.workflow.Lab;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class MachineTermsTest {
    private static SealedPlan.SealedJob job(String backend, @Nullable Hardware hardware) {
        return new SealedPlan.SealedJob(
                "train", null, backend, "run", Map.of(), Map.of(), Map.of(), List.of(), List.of(), 60, hardware,
                List.of(), List.of(), null, List.of());
    }

    @Test
    void theCardNamesTheFirstChoiceAndAllThatMayTakeItsPlace() {
        var swaps = new Substitutions(
                List.of(Machine.CloudType.COMMUNITY),
                List.of(),
                List.of("H200", "A100"),
                80,
                List.of("personal"),
                1,
                List.of("lab"));
        var asked = new Machine(
                "H100",
                2,
                null,
                100,
                50,
                Machine.CloudType.SECURE,
                "EU-RO-1",
                null,
                null,
                null,
                false,
                swaps,
                false,
                8);

        assertThat(MachineTerms.of(
                        job("runpod", new Hardware(asked, "team", new BigDecimal("5.4"), new BigDecimal("8"), true))))
                .containsExactly(
                        "2 × H100, $5.40 an hour, secure cloud, EU-RO-1, account team",
                        "If there is none: community cloud; H200 or A100 with 80 GB or more; as few as 1 GPU;"
                                + " account personal; on lab; at up to $8.00 an hour");
        assertThat(MachineTerms.of(job("local", null))).isEmpty();
    }

    @Test
    void theCardSpeaksOfAMergedPodOnlyIfTwoJobsCouldShareOne() {
        assertThat(mergedPod("gpuCount: 1", "gpuCount: 1")).hasValue(8);
        assertThat(mergedPod("gpuCount: 1", "gpuCount: 2")).hasValue(8);
        assertThat(mergedPod("gpuCount: 1")).isEmpty();
        assertThat(mergedPod("gpuCount: 8", "gpuCount: 8")).isEmpty();
        assertThat(mergedPod("gpuCount: 1", "gpuCount: 1\nimage: another")).isEmpty();
        assertThat(mergedPod("gpuCount: 1", "gpuCount: 1\nconsolidation: {may_merge_pods: false}"))
                .isEmpty();
    }

    private static OptionalInt mergedPod(String... jobs) {
        return MachineTerms.mostGpusOfAMergedPod(Stream.of(jobs)
                .map(keys -> Plans.jobs(
                                Lab.plan("backend: runpod\ncommand: x\nestimatedMinutes: 30\ngpuType: H100\n" + keys))
                        .getFirst()
                        .machine())
                .map(asked -> job("runpod", new Hardware(asked, "team", BigDecimal.ONE, BigDecimal.ONE, true)))
                .toList());
    }
}
