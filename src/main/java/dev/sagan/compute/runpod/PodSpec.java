package dev.sagan.compute.runpod;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.compute.backend.MachineProvider;
import dev.sagan.compute.backend.Shape;
import dev.sagan.platform.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What Sagan asks RunPod to make: the job's image, running {@code pod.sh} in place of its own command. */
final class PodSpec {
    private static final String VOLUME = "/workspace";
    static final String FOLDER = VOLUME + "/sagan";

    private static final String DEFAULT_IMAGE = "runpod/pytorch:2.4.0-py3.11-cuda12.4.1-devel-ubuntu22.04";
    private static final int SMALLEST_VOLUME_GB = 10;

    // The script travels encoded in a variable, so that nothing depends on how RunPod stores or splits a command.
    private static final String START = "eval \"$(echo \"$SAGAN_POD_START\" | base64 -d)\"";

    private PodSpec() {}

    static Wire.NewPod of(MachineProvider.Request request, Catalog.Offer offer, String apiUrl, PodKeys.ForPod keys)
            throws IOException {
        return of(request, offer, apiUrl, keys, script());
    }

    static Wire.NewPod withoutKeys(MachineProvider.Request request, Catalog.Offer offer, String apiUrl) {
        String key = "(made for this pod)";
        return of(request, offer, apiUrl, new PodKeys.ForPod(key, key), "(Sagan's start script)");
    }

    private static Wire.NewPod of(
            MachineProvider.Request request, Catalog.Offer offer, String apiUrl, PodKeys.ForPod keys, String script) {
        Shape shape = request.shape();
        return new Wire.NewPod(
                request.name(),
                requireNonNullElse(shape.image(), DEFAULT_IMAGE),
                shape.cloudType(),
                offer.gpu(),
                offer.cpu(),
                offer.dataCenter() == null ? null : List.of(offer.dataCenter()),
                shape.containerDiskGb(),
                mounts(shape),
                List.of("22/tcp"),
                List.of("/bin/sh", "-c"),
                List.of(START),
                new TreeMap<>(Map.of(
                        "SAGAN_POD_START", script,
                        "SAGAN_POD_HOST_KEY", keys.hostPrivateKey(),
                        "SAGAN_POD_CLIENT_KEY", keys.clientPublicKey(),
                        "SAGAN_POD_API", apiUrl,
                        "SAGAN_POD_DEADLINE", String.valueOf(request.deadline().getEpochSecond()),
                        "SAGAN_POD_DEADLINE_FILE", deadlineFile(request.name()))));
    }

    static Wire.Mounts mounts(Shape shape) {
        return shape.networkVolumeId() == null
                ? new Wire.Mounts(new Wire.Persistent(Math.max(SMALLEST_VOLUME_GB, shape.volumeGb()), VOLUME), null)
                : new Wire.Mounts(null, List.of(new Wire.Network(shape.networkVolumeId(), VOLUME)));
    }

    /** A script for the pod. Changing its variables through RunPod would restart it, and its job with it. */
    static String moveDeadline(String name, Instant deadline) {
        String file = Texts.shellWord(deadlineFile(name));
        return "echo " + deadline.getEpochSecond() + " >" + file + ".draft && mv " + file + ".draft " + file;
    }

    // Pods may share a network volume.
    private static String deadlineFile(String name) {
        return FOLDER + "/deadlines/" + name;
    }

    private static String script() throws IOException {
        try (InputStream script = requireNonNull(PodSpec.class.getResourceAsStream("/compute/pod.sh"))) {
            return Base64.getEncoder().encodeToString(script.readAllBytes());
        }
    }
}
