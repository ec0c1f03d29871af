package dev.sagan.mlflow;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.mlflow.Wire.Message;
import dev.sagan.mlflow.Wire.Pair;
import dev.sagan.tracking.Reach;
import dev.sagan.tracking.RunGroup;
import dev.sagan.tracking.RunGroups;
import dev.sagan.tracking.RunQuery;
import io.swagger.v3.oas.annotations.Hidden;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** MLflow's experiments are Sagan's {@link RunGroup}s. */
@Hidden
@RestController
@RequestMapping(Wire.TRACKING + "/experiments")
class MlflowExperimentsController {
    record Create(@Nullable String name, @Nullable List<@Nullable Pair> tags) {}

    @Message
    record Change(
            @Nullable String experimentId,
            @Nullable String newName,
            @Nullable String key,
            @Nullable String value) {
        long id() {
            return Wire.groupId(experimentId);
        }
    }

    @Message
    record Search(
            @Nullable String filter,
            RunQuery.@Nullable View viewType,
            @Nullable Integer maxResults,
            @Nullable List<@Nullable String> orderBy,
            @Nullable String pageToken) {}

    @Message
    record Group(
            String experimentId,
            String name,
            String artifactLocation,
            String lifecycleStage,
            long creationTime,
            long lastUpdateTime,
            List<Pair> tags) {
        static Group of(RunGroup group) {
            return new Group(
                    String.valueOf(group.id()),
                    group.name(),
                    ArtifactPath.SCHEME + group.id(),
                    Wire.lifecycleStage(group.deleted()),
                    group.createdAt().toEpochMilli(),
                    group.updatedAt().toEpochMilli(),
                    Wire.toPairs(group.tags()));
        }
    }

    @Message
    record Created(String experimentId) {}

    record One(Group experiment) {}

    @Message
    record Found(List<Group> experiments, @Nullable String nextPageToken) {}

    private final RunGroups groups;

    MlflowExperimentsController(RunGroups groups) {
        this.groups = groups;
    }

    /** Artifacts always go to Sagan's store, and the reply to {@code get} says so, whatever location was asked for. */
    @PostMapping("/create")
    Created create(@AuthenticationPrincipal Reach reach, @RequestBody byte[] body) {
        Create request = Wire.read(body, Create.class);
        return new Created(String.valueOf(
                groups.create(reach, Wire.required(request.name(), "name"), Wire.toMap(request.tags()))));
    }

    @GetMapping("/get")
    One get(@AuthenticationPrincipal Reach reach, @RequestParam("experiment_id") String id) {
        return new One(Group.of(groups.get(reach, Wire.groupId(id))));
    }

    @GetMapping("/get-by-name")
    One getByName(@AuthenticationPrincipal Reach reach, @RequestParam("experiment_name") String name) {
        return new One(Group.of(groups.named(reach, name)));
    }

    @PostMapping("/search")
    Found search(@AuthenticationPrincipal Reach reach, @RequestBody byte[] body) {
        Search request = Wire.read(body, Search.class);
        Paging page = Paging.of(request.maxResults(), request.pageToken());
        List<RunGroup> found =
                groups.search(reach, page.query(request.filter(), request.orderBy(), request.viewType()));
        return new Found(found.stream().limit(page.size()).map(Group::of).toList(), page.nextToken(found));
    }

    @PostMapping("/update")
    Map<String, String> rename(@AuthenticationPrincipal Reach reach, @RequestBody byte[] body) {
        Change request = Wire.read(body, Change.class);
        groups.rename(reach, request.id(), Wire.required(request.newName(), "new_name"));
        return Wire.EMPTY;
    }

    @PostMapping("/set-experiment-tag")
    Map<String, String> setTag(@AuthenticationPrincipal Reach reach, @RequestBody byte[] body) {
        Change request = Wire.read(body, Change.class);
        groups.setTag(
                reach, request.id(), Wire.required(request.key(), "key"), requireNonNullElse(request.value(), ""));
        return Wire.EMPTY;
    }

    @PostMapping("/delete-experiment-tag")
    Map<String, String> deleteTag(@AuthenticationPrincipal Reach reach, @RequestBody byte[] body) {
        Change request = Wire.read(body, Change.class);
        groups.deleteTag(reach, request.id(), Wire.required(request.key(), "key"));
        return Wire.EMPTY;
    }

    @PostMapping("/delete")
    Map<String, String> delete(@AuthenticationPrincipal Reach reach, @RequestBody byte[] body) {
        groups.setDeleted(reach, Wire.read(body, Change.class).id(), true);
        return Wire.EMPTY;
    }

    @PostMapping("/restore")
    Map<String, String> restore(@AuthenticationPrincipal Reach reach, @RequestBody byte[] body) {
        groups.setDeleted(reach, Wire.read(body, Change.class).id(), false);
        return Wire.EMPTY;
    }
}
