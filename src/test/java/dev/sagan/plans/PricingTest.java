package dev.sagan.plans;

import static dev.sagan.plans.PlanTexts.accepted;
import static dev.sagan.plans.PlanTexts.assertOnlyError;
import static dev.sagan.plans.PlanTexts.check;
import static dev.sagan.plans.PlanTexts.compute;
import static dev.sagan.plans.PlanTexts.jobs;
import static dev.sagan.plans.PlanTexts.resource;
import static dev.sagan.plans.PlanTexts.withBlock;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PricingTest {
    private static final String POD = "{backend: runpod, command: x, estimatedMinutes: 60, gpuCount: 2, %s}";

    @Test
    void aRunpodSpecIsAcceptedWithWarnings() {
        PlanCheck check = check(resource("/plans/original-form.md"));
        assertThat(accepted(check).jobs().getFirst().env()).isEqualTo(Map.of("SEED", "42"));
        assertThat(check.warnings()).hasSize(3);
        assertThat(check.cost()).isEqualTo(new Cost(4, usd("10.76"), usd("0.11"), usd("0.00"), usd("23.10")));
    }

    @Test
    void aLargePlanPassesWholeAndIsPriced() {
        PlanCheck check = Plans.check(resource("/plans/factor-screen.md"), PlanAuthor.AGENT);
        assertThat(check.errors()).isEmpty();
        assertThat(check.warnings()).isEmpty();
        assertThat(check.jobs()).isEqualTo(4);
        assertThat(check.cost().gpuHours()).isEqualTo(72);
        assertThat(check.cost().computeUsd()).isEqualTo(usd("193.68"));
    }

    @ParameterizedTest
    @CsvSource({"h100 pcie, 4.78", "A100, 2.98", "RTX 4090, 1.18", "NVIDIA L40S, 1.72"})
    void aGpuIsPricedByAliasOrProviderId(String type, BigDecimal usd) {
        assertThat(compute(POD.formatted("gpuType: " + type)).cost().computeUsd())
                .isEqualTo(usd);
    }

    @Test
    void anUnknownGpuIsCountedButUnpriced() {
        PlanCheck check = compute(POD.formatted("gpuType: H200"));
        assertThat(accepted(check).cost().gpuHours()).isEqualTo(2);
        assertThat(check.warnings()).anyMatch(warning -> warning.message().contains("`H200` is unpriced"));
    }

    @Test
    void apiSpendCountsOncePerJob() {
        assertThat(compute("command: x\nestimatedApiUsd: 1.5\nmatrix: {S: [1, 2]}")
                        .cost())
                .isEqualTo(new Cost(0, usd("0.00"), usd("0.00"), usd("3.00"), usd("3.00")));
    }

    @Test
    void anotherBackEndIsLeftToTheServer() {
        assertThat(jobs("command: x\nbackend: cluster\ngpuCount: 2")
                        .getFirst()
                        .machine()
                        .gpuCount())
                .isEqualTo(2);
    }

    @Test
    void everyMachineFieldIsRead() {
        Machine machine = jobs("""
                backend: runpod
                command: x
                estimatedMinutes: 1
                gpuType: A100
                gpuCount: 8
                image: own
                cloudType: community
                dataCenterId: EU-1
                networkVolumeId: warm
                wandbProject: screen
                dryRun: true
                config:
                  rate: 1e-4
                  steps: 10
                substitution_policy: {gpuType: {allowed: [H100], min_vram_gb: 80}}
                consolidation: {may_merge_pods: false}
                """).getFirst().machine();
        assertThat(machine)
                .isEqualTo(new Machine(
                        "A100",
                        8,
                        "own",
                        200,
                        50,
                        Machine.CloudType.COMMUNITY,
                        "EU-1",
                        "warm",
                        "rate: 1e-4\nsteps: 10",
                        "screen",
                        true,
                        new Substitutions(List.of(), List.of(), List.of("H100"), 80, List.of(), null, List.of()),
                        false,
                        8));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            volumeGb: big                               | whole number
            cloudType: SECUR                            | Did you mean `SECURE`?
            dryRun: maybe                               | `true`, `false`
            substitution_policy: {gpuCount: {mix: 1}}   | Did you mean
            consolidation: true                         | must be a map
            """)
    void aMachineFieldOfTheWrongTypeIsAnError(String field, String message) {
        assertOnlyError(compute(POD.formatted("gpuType: H100, " + field)).errors(), 4, message);
    }

    @Test
    void aRentedMachineNeedsItsGpusAndAnEstimate() {
        assertThat(check(withBlock("runpod-spec", "command: x")).errors())
                .extracting(error -> error.message().split("`")[1])
                .containsExactlyInAnyOrder("gpuType", "gpuCount", "estimatedMinutes");
    }

    private static BigDecimal usd(String amount) {
        return new BigDecimal(amount);
    }
}
