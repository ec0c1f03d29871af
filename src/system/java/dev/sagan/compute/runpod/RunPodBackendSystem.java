package dev.sagan.compute.runpod;

import dev.sagan.compute.BackendContract;
import dev.sagan.experiments.Experiment;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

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
}
