package dev.sagan.compute.runpod;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.sagan.compute.PodBalances;
import dev.sagan.plans.Machine;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The parts of RunPod's bodies that Sagan sends and reads, under RunPod's names. */
final class Wire {
    private Wire() {}

    record NewPod(
            String name,
            String image,
            Machine.CloudType cloud,
            @Nullable Gpu gpu,
            @Nullable Cpu cpu,
            @Nullable List<String> dataCenterIds,
            int disk,
            Mounts mounts,
            List<String> ports,
            List<String> entrypoint,
            List<String> cmd,
            Map<String, String> env) {}

    record Gpu(String id, int count) {}

    record Cpu(String id, int vcpuCount) {}

    record Mounts(@Nullable Persistent persistent, @Nullable List<Network> network) {}

    record Persistent(int size, String path) {}

    record Network(String volumeId, String path) {}

    record Action(String action) {}

    /** {@code status} is text, so that one which RunPod adds later hides no pod from a list. */
    record Pod(
            @JsonProperty(required = true) String id,
            @Nullable String name,
            @JsonProperty(required = true) String status,
            @Nullable BigDecimal cost,
            int disk,
            @Nullable Mounts mounts,
            @Nullable Ssh ssh) {}

    record Ssh(@Nullable Endpoint direct) {}

    record Endpoint(String host, int port) {}

    record Pods(
            @JsonProperty(required = true) List<Pod> pods,
            @Nullable Pagination pagination) {}

    record Pagination(boolean hasNextPage, @Nullable String nextCursor) {}

    record GpuTypes(@JsonProperty(required = true) List<GpuType> gpus) {}

    record GpuType(
            String id,
            String name,
            int memory,
            boolean secure,
            boolean community,
            Price price,
            @Nullable String availability,
            @Nullable List<Stock> dataCenters) {}

    record CpuTypes(@JsonProperty(required = true) List<CpuType> cpus) {}

    record CpuType(
            String id,
            Price price,
            @Nullable String availability,
            @Nullable List<Stock> dataCenters) {}

    record Price(
            @Nullable BigDecimal secure,
            @Nullable BigDecimal community,
            @Nullable BigDecimal securePerVcpu) {}

    record Stock(String id, String availability) {}

    record NetworkVolume(@JsonProperty(required = true) String dataCenter) {}

    record Query(String query) {}

    record Queried(@Nullable Viewer data) {}

    record Viewer(PodBalances.@Nullable Balance myself) {}

    record Problem(
            int status, @Nullable String detail, @Nullable JsonNode errors) {}
}
