package dev.sagan.mlflow;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.sagan.mlflow.Wire.Message;
import dev.sagan.platform.Texts;
import dev.sagan.tracking.MetricRun;
import dev.sagan.tracking.MetricRuns;
import dev.sagan.tracking.Reach;
import dev.sagan.tracking.RunFiles;
import io.swagger.v3.oas.annotations.Hidden;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.Resource;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@Hidden
@RestController
class MlflowArtifactsController {
    static final String PROXY = "/api/2.0/mlflow-artifacts/artifacts";

    @Message
    record Entry(
            String path,
            @JsonProperty("is_dir") boolean folder,
            @Nullable Long fileSize) {}

    @Message
    record Listing(@Nullable String rootUri, List<Entry> files) {}

    private final MetricRuns runs;
    private final RunFiles files;

    MlflowArtifactsController(MetricRuns runs, RunFiles files) {
        this.runs = runs;
        this.files = files;
    }

    @PutMapping(PROXY + "/{group}/{*rest}")
    Map<String, String> upload(
            @AuthenticationPrincipal Reach reach,
            @PathVariable String group,
            @PathVariable String rest,
            HttpServletRequest request)
            throws IOException {
        ArtifactPath place = ArtifactPath.parse(group + rest);
        files.put(
                reach,
                runs.get(reach, place.runId()),
                place.path(),
                Math.max(0, request.getContentLengthLong()),
                request.getInputStream());
        return Wire.EMPTY;
    }

    @GetMapping(PROXY + "/{group}/{*rest}")
    ResponseEntity<Resource> download(
            @AuthenticationPrincipal Reach reach, @PathVariable String group, @PathVariable String rest) {
        ArtifactPath place = ArtifactPath.parse(group + rest);
        return ResponseEntity.ok()
                .contentType(MediaType.APPLICATION_OCTET_STREAM)
                .header(HttpHeaders.CONTENT_DISPOSITION, "attachment")
                .body(new FileSystemResource(files.open(runs.get(reach, place.runId()), place.path())));
    }

    @DeleteMapping(PROXY + "/{group}/{*rest}")
    Map<String, String> delete(
            @AuthenticationPrincipal Reach reach, @PathVariable String group, @PathVariable String rest) {
        ArtifactPath place = ArtifactPath.parse(group + rest);
        files.delete(reach, runs.get(reach, place.runId()), place.path());
        return Wire.EMPTY;
    }

    /** Gives names within the folder. */
    @GetMapping(PROXY)
    Listing listThroughProxy(@AuthenticationPrincipal Reach reach, @RequestParam(defaultValue = "") String path) {
        ArtifactPath place = ArtifactPath.parse(path);
        return new Listing(null, children(runs.get(reach, place.runId()), place.path(), false));
    }

    /** Gives paths from the run's top folder. */
    @GetMapping(Wire.TRACKING + "/artifacts/list")
    Listing list(
            @AuthenticationPrincipal Reach reach,
            @RequestParam(name = "run_id", required = false) @Nullable String runId,
            @RequestParam(name = "run_uuid", required = false) @Nullable String runUuid,
            @RequestParam(defaultValue = "") String path) {
        MetricRun run = runs.get(reach, Wire.runId(runId, runUuid));
        return new Listing(
                ArtifactPath.rootUri(run.groupId(), run.id()), children(run, path.replaceFirst("/$", ""), true));
    }

    /** The client falls back on a plain upload only when the message begins with exactly these words. */
    @PostMapping("/api/2.0/mlflow-artifacts/mpu/**")
    ResponseEntity<MlflowErrors.Failure> refuseMultipart() {
        return MlflowErrors.Code.NOT_IMPLEMENTED.reply(
                "Multipart upload is not supported for the current artifact repository. Send the file whole.");
    }

    private List<Entry> children(MetricRun run, String folder, boolean fromTop) {
        int start = folder.isEmpty() ? 0 : Texts.storable(folder).length() + 1;
        return files.under(run, folder).stream()
                .map(file -> {
                    int slash = file.path().indexOf('/', start);
                    String name = file.path()
                            .substring(
                                    fromTop ? 0 : start, slash < 0 ? file.path().length() : slash);
                    return new Entry(name, slash >= 0, slash < 0 ? file.bytes() : null);
                })
                .distinct()
                .toList();
    }
}
