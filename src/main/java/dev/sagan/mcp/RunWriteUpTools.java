package dev.sagan.mcp;

import static dev.sagan.mcp.Tool.Effect.READS;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.sagan.agents.AgentRun;
import dev.sagan.platform.Refusal;
import dev.sagan.results.BoundWriteUp;
import dev.sagan.results.Composed;
import dev.sagan.results.Composer;
import dev.sagan.results.Grounds;
import dev.sagan.results.RunReport;
import dev.sagan.results.RunReports;
import dev.sagan.writeups.Remark;
import dev.sagan.writeups.Wording;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.util.List;
import org.springframework.stereotype.Component;

/** Lets a writer see what its placeholders come to, before it builds a sentence on one. */
@Component
class RunWriteUpTools implements RunTool.Source {
    private final RunReports reports;
    private final Composer composer;

    RunWriteUpTools(RunReports reports, Composer composer) {
        this.reports = reports;
        this.composer = composer;
    }

    record Trial(
            @JsonPropertyDescription(
                    "Markdown with placeholders, and the predictions block of any exploratory estimate.")
            @NotBlank
            @Size(max = 20_000)
            String text) {}

    record Tried(String filled, List<String> faults) {}

    @Override
    public List<RunTool<?>> tools() {
        return List.of(new RunTool<>(
                "try_placeholders",
                READS,
                Trial.class,
                this::fill,
                "Fill in a piece of a write-up from your experiment's stored outputs, "
                        + "and list its bad placeholders and unbound numbers. Nothing is saved."));
    }

    private Tried fill(AgentRun run, Trial trial) {
        RunReport report = reports.current(run.scope().id())
                .orElseThrow(() -> Refusal.notFound("Your record has no run to read."));
        Grounds grounds = new Grounds(report, reports.ofFollowUps(run.scope().id()));
        Composed composed = composer.compose(run.id(), new Wording("Trial", "Trial", trial.text()), null, grounds);
        return new Tried(
                composed.filled().text().bodyMd(),
                composed.remarks().stream()
                        .filter(BoundWriteUp::isFault)
                        .map(Remark::describe)
                        .toList());
    }
}
