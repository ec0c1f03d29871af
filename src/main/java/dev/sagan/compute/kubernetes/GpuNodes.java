package dev.sagan.compute.kubernetes;

import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.AffinityBuilder;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.NodeSelectorTerm;
import io.fabric8.kubernetes.api.model.NodeSelectorTermBuilder;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds a plan's GPU type, such as {@code H100}, among the labels of nodes, such as {@code NVIDIA-H100-80GB-HBM3}. */
record GpuNodes(List<Node> nodes) {
    /** For a user who may not list nodes. A type must then be written as its label is. */
    static final GpuNodes UNKNOWN = new GpuNodes(List.of());

    /** Those of NVIDIA's GPU Feature Discovery, and of GKE. */
    private static final List<String> TYPE_LABELS =
            List.of("nvidia.com/gpu.product", "cloud.google.com/gke-accelerator");

    private static final String MEBIBYTES_LABEL = "nvidia.com/gpu.memory";
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^A-Za-z0-9.]+");

    /** The type as it is written is always among the choices, since an autoscaler may have no such node yet. */
    Affinity affinity(String type) {
        List<NodeSelectorTerm> anyOf = TYPE_LABELS.stream()
                .map(label -> new NodeSelectorTermBuilder()
                        .addNewMatchExpression()
                        .withKey(label)
                        .withOperator("In")
                        .withValues(values(label, type))
                        .endMatchExpression()
                        .build())
                .toList();
        return new AffinityBuilder()
                .withNewNodeAffinity()
                .withNewRequiredDuringSchedulingIgnoredDuringExecution()
                .withNodeSelectorTerms(anyOf)
                .endRequiredDuringSchedulingIgnoredDuringExecution()
                .endNodeAffinity()
                .build();
    }

    private List<String> values(String label, String type) {
        Stream<String> seen = nodes.stream().map(node -> label(node, label)).filter(value -> names(type, value));
        return Stream.concat(Stream.of(type.strip().replace(' ', '-')), seen)
                .distinct()
                .sorted()
                .toList();
    }

    /** The least that a GPU of the type has here; 0 if no node says. */
    int vramGb(String type) {
        return nodes.stream()
                .filter(node -> TYPE_LABELS.stream().anyMatch(label -> names(type, label(node, label))))
                .map(node -> label(node, MEBIBYTES_LABEL))
                .filter(mebibytes -> mebibytes.matches("\\d{1,9}"))
                .mapToInt(mebibytes -> Math.round(Integer.parseInt(mebibytes) / 1024f))
                .min()
                .orElse(0);
    }

    private static String label(Node node, String key) {
        return node.getMetadata().getLabels().getOrDefault(key, "");
    }

    /** By whole words, so that A10 is no A100. Two may be written as one, as in RTX4090. */
    static boolean names(String type, String labelValue) {
        List<String> words = words(labelValue);
        List<String> pairs = IntStream.range(1, words.size())
                .mapToObj(i -> words.get(i - 1) + words.get(i))
                .toList();
        return !words.isEmpty() && words(type).stream().allMatch(word -> words.contains(word) || pairs.contains(word));
    }

    private static List<String> words(String text) {
        return BETWEEN_WORDS
                .splitAsStream(text.toLowerCase(Locale.ROOT))
                .filter(word -> !word.isEmpty())
                .toList();
    }
}
