package dev.sagan.compute.runpod;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.compute.BackendContract;
import dev.sagan.compute.Job;
import dev.sagan.compute.JobState;
import dev.sagan.compute.Rental;
import dev.sagan.experiments.Experiment;
import dev.sagan.workflow.Lab;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RunPodBackendSystem extends BackendContract {
    private RunPodBench bench;

    @BeforeEach
    void open() throws IOException {
        bench = new RunPodBench(folder);
    }

    @AfterEach
    void close() throws IOException {
        bench.close();
    }

    @Override
    protected String backend() {
        return bench.name;
    }

    @Override
    protected String machineKeys() {
        return RunPodBench.H100;
    }

    @Override
    protected void assertReleased(Experiment experiment) {
        bench.assertAccountedFor();
    }

    @Test
    void withConsentOnlyADiskWhoseOutputsAreVerifiedIsDeleted() throws IOException {
        Experiment experiment = propose(
                "name: whole\ncommand: echo 1 > out.txt\noutputs: out.txt",
                "name: stopped\ncommand: echo 2 > part.txt; echo working; sleep 600\noutputs: part.txt");
        String number = String.valueOf(experiment.number());

        shell().run("approve", number, "--yes", "--detach", "--delete-disks").succeeded();
        awaitLog(experiment, "working");
        bench.until(() -> bench.rentals().size() == 1);
        shell().run("machines", "stop", number).succeeded();

        assertThat(Lab.jobs(Lab.settled(experiment)))
                .extracting(Job::state)
                .containsExactly(JobState.SUCCEEDED, JobState.CANCELLED);
        assertThat(Lab.output(experiment, "part.txt")).isEqualTo("2\n");
        assertReleased(experiment);
        assertThat(bench.rentals())
                .flatExtracting(Rental::jobIds)
                .containsExactly(Lab.jobs(experiment).getLast().id());
    }
}
