package dev.sagan.results;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.compute.Hardware;
import dev.sagan.compute.Job;
import dev.sagan.compute.JobKind;
import dev.sagan.compute.JobName;
import dev.sagan.compute.Packages;
import dev.sagan.compute.RanOn;
import dev.sagan.plans.Machine;
import dev.sagan.plans.Substitutions;
import dev.sagan.platform.Json;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class DifferencesTest {
    private static final String COMMIT = "1111111aaa";

    /** A job that asked for one GPU of this type on "cloud", and whose machine reported that name and driver. */
    private static Placement ran(String arm, int seed, String backend, String asked, String reported, String driver) {
        var machine = new Machine(
                asked,
                1,
                backend.equals("cloud") ? null : "lab/torch",
                0,
                0,
                Machine.CloudType.ALL,
                null,
                null,
                null,
                null,
                false,
                Substitutions.NONE,
                false,
                0);
        ObjectNode job = Json.object().put("id", UUID.randomUUID().toString()).put("backend", backend);
        job.putPOJO("name", new JobName(JobKind.PLANNED, arm, seed));
        job.putPOJO("ranOn", new RanOn("host", "Linux", List.of(new RanOn.Gpu(reported, driver)), null));
        job.putObject("launch")
                .put("commit", COMMIT)
                .putPOJO("variables", new TreeMap<>(Map.of("ARM", arm, "SEED", "" + seed)))
                .putPOJO("hardware", new Hardware(machine, null, BigDecimal.ZERO, BigDecimal.ZERO, false));
        return new Placement(Json.MAPPER.readValue(job.toString(), Job.class), null, Packages.UNKNOWN);
    }

    private static List<String> departures(Placement placement) {
        return Departures.of(placement, "cloud", COMMIT).stream()
                .map(departure -> departure.aspect().code())
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "H100 SXM, NVIDIA H100 80GB HBM3, false",
        "RTX4090, NVIDIA GeForce RTX 4090, false",
        "a100, NVIDIA A100-SXM4-80GB, false",
        "H100, NVIDIA H200, true",
        "H100, NVIDIA A100-SXM4-80GB, true",
        "A10, NVIDIA A100 80GB PCIe, true"
    })
    void aGpuDepartsFromThePlanByItsModelAndNotItsSpelling(String asked, String reported, boolean departs) {
        assertThat(departures(ran("a", 0, "cloud", asked, reported, "550.1")))
                .isEqualTo(departs ? List.of("gpu") : List.of());
    }

    @Test
    void anotherBackEndThatRunsNoImageDepartsTwice() {
        assertThat(departures(ran("a", 0, "lab", "L4", "NVIDIA L4", "550.1"))).containsExactly("backend", "image");
    }

    @Test
    void armsThatDifferAreFlaggedWithTheVariableThatGoesWithIt() {
        List<Placement> jobs = List.of(
                ran("a", 0, "cloud", "H100", "H100", "550.1"),
                ran("a", 1, "cloud", "H100", "H100", "550.1"),
                ran("b", 0, "cloud", "H100", "H200", "550.1"),
                ran("b", 1, "cloud", "H100", "H200", "560.2"));

        List<Difference> found = Contrasts.among(jobs, List.of("H1"));

        assertThat(found)
                .extracting(Difference::aspect)
                .containsExactly(Difference.Aspect.GPU, Difference.Aspect.DRIVER);
        assertThat(found.getFirst().message()).contains("1 × H200 in b/0 (ARM=b, SEED=0), b/1", "This goes with ARM");
        assertThat(found.getLast().message()).contains("560.2 in b/1").doesNotContain("goes with");
        assertThat(Contrasts.among(jobs.subList(0, 2), List.of("H1"))).isEmpty();
        assertThat(Contrasts.betweenRuns(jobs, List.of(ran("a", 0, "cloud", "H100", "H100", "570.3"))))
                .extracting(Difference::message)
                .containsExactly("The GPU driver of a/0 (ARM=a, SEED=0) changed from 550.1 to 570.3.");
    }
}
