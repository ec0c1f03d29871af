package dev.sagan.compute.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GpuNodesTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            H100,                  nvidia-h100-80gb,        true
            NVIDIA H100 80GB HBM3, NVIDIA-H100-80GB-HBM3,   true
            A100-80GB,             NVIDIA-A100-SXM4-80GB,   true
            A100-80GB,             NVIDIA-A100-SXM4-40GB,   false
            RTX4090,               NVIDIA-GeForce-RTX-4090, true
            A10,                   NVIDIA-A100-SXM4-80GB,   false
            L40,                   NVIDIA-L40S,             false
            H100,                  '',                      false
            """)
    void findsATypeByWholeWords(String type, String label, boolean found) {
        assertThat(GpuNodes.names(type, label)).isEqualTo(found);
    }
}
