package dev.sagan.mlflow;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.mlflow.Wire.Message;
import dev.sagan.mlflow.Wire.Pair;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.tracking.LoggedModel;
import dev.sagan.tracking.LoggedModels;
import dev.sagan.tracking.MetricRun;
import dev.sagan.tracking.Reach;
import dev.sagan.tracking.RunLog;
import io.swagger.v3.oas.annotations.Hidden;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

/** What {@code log_model} and {@code log_input} call, often at the end of a long training. */
@Hidden
@RestController
@RequestMapping(Wire.TRACKING)
class MlflowModelsController {
    private static final String ID_PREFIX = "m-";
    private static final String STATUS_PREFIX = "LOGGED_MODEL_";
    private static final int LONGEST_SOURCE = 2000;
    private static final int LONGEST_NAME = 180;

    @Message
    record Change(
            @Nullable String sourceRunId,
            @Nullable String name,
            @Nullable String status,
            @Nullable List<@Nullable Pair> params,
            @Nullable List<@Nullable Pair> tags) {}

    @Message
    record Search(
            @Nullable List<@Nullable String> experimentIds,
            @Nullable String filter,
            @Nullable Integer maxResults,
            @Nullable String pageToken,
            @Nullable JsonNode orderBy) {}

    @Message
    record ModelUse(@Nullable String modelId, @Nullable Long step) {}

    record Dataset(
            @Nullable String name,
            @Nullable String digest,
            @Nullable String source) {}

    record DatasetUse(@Nullable Dataset dataset) {}

    @Message
    record Uses(
            @Nullable String runId,
            @Nullable List<@Nullable ModelUse> models,
            @Nullable List<@Nullable DatasetUse> datasets) {}

    @Message
    record ModelInfo(
            String modelId,
            String experimentId,
            String name,
            long creationTimestampMs,
            String artifactUri,
            String status,
            String sourceRunId,
            List<Pair> tags) {}

    record Data(List<Pair> params) {}

    record Model(ModelInfo info, Data data) {
        static Model of(LoggedModel model) {
            String id = ID_PREFIX + Wire.hex(model.id());
            return new Model(
                    new ModelInfo(
                            id,
                            String.valueOf(model.groupId()),
                            model.name(),
                            model.createdAt().toEpochMilli(),
                            ArtifactPath.rootUri(model.groupId(), model.runId()) + "/models/" + id,
                            STATUS_PREFIX + model.upload().name(),
                            Wire.hex(model.runId()),
                            Wire.toPairs(model.tags())),
                    new Data(Wire.toPairs(model.params())));
        }
    }

    record One(Model model) {}

    @Message
    record Found(List<Model> models, @Nullable String nextPageToken) {}

    private final LoggedModels models;
    private final RunLog log;

    MlflowModelsController(LoggedModels models, RunLog log) {
        this.models = models;
        this.log = log;
    }

    @PostMapping("/logged-models")
    One create(@AuthenticationPrincipal Reach reach, @RequestBody byte[] body) {
        Change request = Wire.read(body, Change.class);
        if (request.sourceRunId() == null) {
            throw Refusal.invalid("Sagan keeps a model among its run's files. Log it inside mlflow.start_run().");
        }
        return new One(Model.of(models.create(
                reach,
                MetricRun.parseId(request.sourceRunId()),
                requireNonNullElse(request.name(), "model"),
                Wire.toMap(request.params()),
                Wire.toMap(request.tags()))));
    }

    @GetMapping("/logged-models/{id}")
    One get(@AuthenticationPrincipal Reach reach, @PathVariable String id) {
        return new One(Model.of(models.get(reach, modelId(id))));
    }

    @PatchMapping("/logged-models/{id}")
    One finish(@AuthenticationPrincipal Reach reach, @RequestBody byte[] body, @PathVariable String id) {
        String status = Wire.required(Wire.read(body, Change.class).status(), "status");
        models.finish(
                reach,
                modelId(id),
                Coded.parse(
                        LoggedModel.Upload.class,
                        status.replace(STATUS_PREFIX, "").toLowerCase(Locale.ROOT)));
        return get(reach, id);
    }

    @RequestMapping(
            path = {"/logged-models/{id}/tags", "/logged-models/{id}/params"},
            method = {RequestMethod.PATCH, RequestMethod.POST})
    One add(@AuthenticationPrincipal Reach reach, @RequestBody byte[] body, @PathVariable String id) {
        Change request = Wire.read(body, Change.class);
        models.add(reach, modelId(id), Wire.toMap(request.params()), Wire.toMap(request.tags()));
        return get(reach, id);
    }

    @PostMapping("/logged-models/search")
    Found search(@AuthenticationPrincipal Reach reach, @RequestBody byte[] body) {
        Search request = Wire.read(body, Search.class);
        if (request.orderBy() != null && !request.orderBy().isEmpty()) {
            throw Refusal.invalid("Sagan lists logged models newest first. Leave out order_by.");
        }
        Paging page = Paging.of(request.maxResults(), request.pageToken());
        List<LoggedModel> found = models.inGroups(
                reach, Wire.groupIds(request.experimentIds()), page.query(request.filter(), null, null));
        return new Found(found.stream().limit(page.size()).map(Model::of).toList(), page.nextToken(found));
    }

    @PostMapping("/runs/outputs")
    Map<String, String> logOutputs(@AuthenticationPrincipal Reach reach, @RequestBody byte[] body) {
        for (ModelUse use : Wire.each(Wire.read(body, Uses.class).models(), "models")) {
            models.setStep(reach, modelId(use.modelId()), requireNonNullElse(use.step(), 0L));
        }
        return Wire.EMPTY;
    }

    /** Each becomes a tag of the run. */
    @PostMapping("/runs/log-inputs")
    Map<String, String> logInputs(@AuthenticationPrincipal Reach reach, @RequestBody byte[] body) {
        Uses request = Wire.read(body, Uses.class);
        Map<String, String> tags = new HashMap<>();
        for (DatasetUse use : Wire.each(request.datasets(), "datasets")) {
            Dataset dataset = Wire.required(use.dataset(), "dataset");
            tags.put(
                    "sagan.dataset." + Texts.cut(Wire.required(dataset.name(), "name"), LONGEST_NAME) + "."
                            + Wire.required(dataset.digest(), "digest"),
                    Texts.cut(requireNonNullElse(dataset.source(), ""), LONGEST_SOURCE));
        }
        for (ModelUse use : Wire.each(request.models(), "models")) {
            tags.put("sagan.model." + Wire.required(use.modelId(), "model_id"), "input");
        }
        log.log(reach, Wire.runId(request.runId(), null), new RunLog.Batch(Map.of(), Map.of(), tags));
        return Wire.EMPTY;
    }

    private static UUID modelId(@Nullable String id) {
        return MetricRun.tryParseId(Wire.required(id, "model_id").replace(ID_PREFIX, ""))
                .orElseThrow(() -> Refusal.notFound("There is no logged model " + id + "."));
    }
}
