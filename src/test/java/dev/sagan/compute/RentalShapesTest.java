package dev.sagan.compute;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.compute.backend.MachineProvider;
import dev.sagan.compute.backend.Shape;
import dev.sagan.plans.Machine;
import dev.sagan.plans.Plans;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RentalShapesTest {
    /** Only what the order depends on. */
    private static final MachineProvider MARKET = (MachineProvider) java.lang.reflect.Proxy.newProxyInstance(
            RentalShapesTest.class.getClassLoader(),
            new Class<?>[] {MachineProvider.class},
            (proxy, method, arguments) -> switch (method.getName()) {
                case "accounts" -> List.of("team", "personal");
                case "isMarket" -> true;
                case "quote" ->
                    Optional.of(new MachineProvider.Quote(
                            BigDecimal.ONE, "L40S".equals(((Shape) arguments[0]).gpuType()) ? 48 : 80, true));
                default -> throw new UnsupportedOperationException(method.getName());
            });

    private static Machine asked(String keys) {
        String plan =
                "## Goal\nx\n```compute\nbackend: runpod\ncommand: x\nestimatedMinutes: 5\ngpuType: H100\ngpuCount: 2\n"
                        + keys + "\n```\n";
        return Plans.jobs(plan).getFirst().machine();
    }

    private static List<String> order(String keys) {
        return RentalShapes.of(asked(keys), "personal", MARKET).stream()
                .map(Shape::words)
                .toList();
    }

    @Test
    void withNoPolicyNothingIsSwapped() {
        assertThat(order("cloudType: SECURE")).containsExactly("2 × H100, secure cloud, account personal");
    }

    @Test
    void cloudChangesFirstThenRegionGpuAccountAndLastTheCount() {
        List<String> order = order("""
                dataCenterId: A
                substitution_policy:
                  dataCenterId: {allowed: [B]}
                  gpuType: {allowed: [A100]}
                  account: {allowed: [team, unknown]}
                  gpuCount: {min: 1}""");

        assertThat(order).hasSize(32);
        assertThat(Stream.of(0, 1, 2, 4, 8, 16).map(order::get))
                .containsExactly(
                        "2 × H100, secure cloud, A, account personal",
                        "2 × H100, community cloud, A, account personal",
                        "2 × H100, secure cloud, B, account personal",
                        "2 × A100, secure cloud, A, account personal",
                        "2 × H100, secure cloud, A, account team",
                        "1 × H100, secure cloud, A, account personal");
    }

    @Test
    void aNetworkVolumeKeepsItsRegionAndAccount() {
        assertThat(order("""
                cloudType: SECURE
                dataCenterId: A
                networkVolumeId: v
                substitution_policy: {dataCenterId: {allowed: [B]}, account: {allowed: [team]}}""")).hasSize(1);
    }

    @Test
    void aGpuUnderTheFloorIsNoSubstitute() throws IOException {
        Machine asked =
                asked("cloudType: SECURE\nsubstitution_policy: {gpuType: {allowed: [L40S, A100], min_vram_gb: 80}}");
        List<Shape> shapes = RentalShapes.of(asked, null, MARKET);

        assertThat(RentalShapes.quote(shapes.get(1), asked, MARKET)).isEmpty();
        assertThat(RentalShapes.quote(shapes.get(2), asked, MARKET)).isPresent();
    }
}
