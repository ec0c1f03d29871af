package dev.sagan.compute.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.compute.backend.Backend.Liveness;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SlurmReportTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            no ; ''                        ; ''                                  ; NOT_STARTED ;
            no ; 7|PENDING|Priority        ; ''                                  ; WAITING     ; job 7: Priority
            no ; 7|PENDING|PartitionConfig ; ''                                  ; WAITING     ; will never start
            yes; 7|PENDING|BeginTime       ; ''                                  ; PREEMPTED   ; pre-empted
            yes; 7|A_NEW_STATE|None        ; ''                                  ; RUNNING     ;
            yes; 7|SUSPENDED|None          ; ''                                  ; RUNNING     ; is suspended
            yes; 7|COMPLETED|None          ; ''                                  ; ENDED       ;
            yes; 7|OUT_OF_MEMORY           ; ''                                  ; ENDED       ; ran out of memory
            yes; 7|CANCELLED by 1000       ; ''                                  ; ENDED       ; was cancelled
            yes; 7|                        ; CANCELLED AT 1:00 DUE TO PREEMPTION ; PREEMPTED   ; pre-empted
            yes; 7|                        ; CANCELLED AT 1:00 DUE TO TIME LIMIT ; ENDED       ; time limit
            yes; 7|                        ; Detected 1 oom-kill event(s)        ; ENDED       ; ran out of memory
            yes; ''                        ; ''                                  ; ENDED       ;
            no ; 7|FAILED|JobLaunchFailure ; ''                                  ; ENDED       ; the compute nodes share
            """)
    void readsWhatSlurmSaysOrLeftBehind(String claimed, String line, String output, Liveness liveness, String words) {
        SlurmReport report = SlurmReport.parse((claimed + "\n" + line + "\n" + output).strip());

        assertThat(report.liveness()).isEqualTo(liveness);
        if (words == null) {
            assertThat(report.explanation()).isEmpty();
        } else {
            assertThat(report.explanation().orElseThrow()).contains(words);
        }
    }
}
