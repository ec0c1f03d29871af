package dev.sagan.compute.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.compute.backend.MachineProvider.State;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a kubelet reports, in the cases that the stand-in node does not play. */
class StandingTest {
    private static final KubernetesSerialization YAML = new KubernetesSerialization();
    private static final Instant NOW = Instant.parse("2026-05-01T12:00:00Z");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            11:59 | waiting: {reason: ErrImagePull, message: timeout}      | STARTING | ErrImagePull: timeout
            11:55 | waiting: {reason: ImagePullBackOff, message: denied}   | FAILED   | has a pull secret
            11:59 | waiting: {reason: InvalidImageName}                    | FAILED   | InvalidImageName
            11:00 | waiting: {reason: ContainerCreating}                   | STARTING | ContainerCreating
            11:59 | terminated: {reason: StartError, exitCode: 128}        | FAILED   | must have /bin/sh
            11:59 | terminated: {reason: Error, exitCode: 143}             | FAILED   | ended with code 143
            """)
    void readsTheContainer(String onNodeSince, String container, State state, String words) {
        Standing standing = of("{startTime: '2026-05-01T%s:00Z', containerStatuses: [{name: job, state: {%s}}]}"
                .formatted(onNodeSince, container));

        assertThat(standing.state()).isEqualTo(state);
        assertThat(standing.detail()).contains(words);
    }

    @Test
    void anEvictionIsAPreemptionUnlessThePodPassedItsOwnLimit() {
        assertThat(of("{phase: Failed, reason: Evicted,"
                        + " conditions: [{type: DisruptionTarget, status: 'True', reason: TerminationByKubelet}]}"))
                .isEqualTo(new Standing(State.PREEMPTED, "TerminationByKubelet"));
        assertThat(of("{phase: Failed, reason: Evicted, message: too much ephemeral storage}"))
                .isEqualTo(new Standing(State.FAILED, "Evicted: too much ephemeral storage"));
    }

    private static Standing of(String podStatus) {
        return Standing.of(new Job(), YAML.unmarshal("metadata: {name: pod}\nstatus: " + podStatus, Pod.class), NOW);
    }
}
