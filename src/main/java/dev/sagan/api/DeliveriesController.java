package dev.sagan.api;

import dev.sagan.access.Caller;
import dev.sagan.api.DeliveryJson.DeliveryDiff;
import dev.sagan.api.DeliveryJson.DeliveryList;
import dev.sagan.api.DeliveryJson.MergeRequest;
import dev.sagan.api.DeliveryJson.OneDelivery;
import dev.sagan.api.DeliveryJson.Rework;
import dev.sagan.api.ExperimentJson.Moved;
import dev.sagan.deliveries.Deliveries;
import dev.sagan.deliveries.Merges;
import dev.sagan.deliveries.Pushes;
import dev.sagan.workflow.Reworks;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.util.UUID;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api")
@Tag(name = "Deliveries")
class DeliveriesController {
    private final Deliveries deliveries;
    private final Merges merges;
    private final Pushes pushes;
    private final Reworks reworks;
    private final ExperimentViews views;

    DeliveriesController(Deliveries deliveries, Merges merges, Pushes pushes, Reworks reworks, ExperimentViews views) {
        this.deliveries = deliveries;
        this.merges = merges;
        this.pushes = pushes;
        this.reworks = reworks;
        this.views = views;
    }

    @GetMapping("/deliveries")
    @Operation(summary = "The reports and branches of a task or an experiment, newest first")
    DeliveryList listDeliveries(@RequestParam UUID entityId, @Valid @ParameterObject Page page) {
        return new DeliveryList(page.of(deliveries.of(entityId)));
    }

    @GetMapping("/deliveries/{id}")
    @Operation(summary = "A report, its branch, and where the push and the merge stand")
    OneDelivery getDelivery(@PathVariable UUID id) {
        return OneDelivery.of(deliveries.get(id));
    }

    @GetMapping("/deliveries/{id}/diff")
    @Operation(summary = "What the branch changes")
    DeliveryDiff getDeliveryDiff(@PathVariable UUID id) {
        return new DeliveryDiff(deliveries.diff(deliveries.get(id)));
    }

    @PostMapping("/deliveries/{id}/merge")
    @Operation(summary = "Merge the accepted commit into the base branch. Needs the approve scope")
    OneDelivery mergeDelivery(
            @AuthenticationPrincipal Caller caller, @PathVariable UUID id, @Valid @RequestBody MergeRequest merge) {
        caller.requireApproveScope();
        return OneDelivery.of(merges.merge(id, merge.commit(), merge.into(), Callers.actor(caller)));
    }

    @DeleteMapping("/deliveries/{id}/merge")
    @Operation(summary = "Decline the offer to merge. The branch stays")
    OneDelivery declineMerge(@AuthenticationPrincipal Caller caller, @PathVariable UUID id) {
        return OneDelivery.of(merges.decline(id, Callers.actor(caller)));
    }

    @PostMapping("/deliveries/{id}/push")
    @Operation(summary = "Try a failed push again")
    OneDelivery retryPush(@PathVariable UUID id) {
        return OneDelivery.of(pushes.retry(id));
    }

    @DeleteMapping("/deliveries/{id}/push")
    @Operation(summary = "Give up a failed push")
    OneDelivery giveUpPush(@PathVariable UUID id) {
        return OneDelivery.of(pushes.giveUp(id));
    }

    @PostMapping("/experiments/{id}/send-back")
    @Operation(
            summary =
                    "Send the work of an infra or survey experiment back, within its approved plan. Needs the approve scope")
    Moved sendBack(@AuthenticationPrincipal Caller caller, @PathVariable UUID id, @Valid @RequestBody Rework rework) {
        caller.requireApproveScope();
        return views.moved(reworks.sendBack(id, rework.request(), Callers.actor(caller)));
    }
}
