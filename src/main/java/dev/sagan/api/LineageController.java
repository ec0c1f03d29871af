package dev.sagan.api;

import dev.sagan.api.JobJson.ArtifactView;
import dev.sagan.compute.Job;
import dev.sagan.results.Lineage;
import dev.sagan.results.Lineages;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Jobs and outputs")
class LineageController {
    record ArtifactLineage(
            ArtifactView artifact,
            String commit,
            String seal,
            String command,
            List<Lineage.Input> inputs,
            @Nullable String uploadedTo) {}

    private final Lineages lineages;

    LineageController(Lineages lineages) {
        this.lineages = lineages;
    }

    @GetMapping("/api/artifacts/{id}/lineage")
    @Operation(summary = "An output, with the job, commit and inputs that made it")
    ArtifactLineage getLineage(@PathVariable UUID id) {
        Lineage lineage = lineages.of(id);
        Job job = lineage.job();
        return new ArtifactLineage(
                ArtifactView.of(lineage.artifact(), job),
                job.launch().commit(),
                job.launch().seal(),
                job.launch().command(),
                lineage.inputs(),
                lineage.uploadedTo());
    }
}
