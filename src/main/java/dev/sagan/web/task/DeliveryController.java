package dev.sagan.web.task;

import dev.sagan.access.Caller;
import dev.sagan.deliveries.Deliveries;
import dev.sagan.deliveries.Delivery;
import dev.sagan.deliveries.Merges;
import dev.sagan.deliveries.Pushes;
import dev.sagan.inbox.Labels;
import dev.sagan.platform.Refusal;
import dev.sagan.timeline.Actor;
import dev.sagan.web.page.Pages;
import dev.sagan.workflow.Reworks;
import java.util.UUID;
import java.util.function.Supplier;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/deliveries/{id}")
class DeliveryController {
    private static final String TEMPLATE = "delivery/page";

    private final Pages pages;
    private final Deliveries deliveries;
    private final DeliveryDiffs diffs;
    private final Merges merges;
    private final Pushes pushes;
    private final Reworks reworks;
    private final Labels labels;

    DeliveryController(
            Pages pages,
            Deliveries deliveries,
            DeliveryDiffs diffs,
            Merges merges,
            Pushes pushes,
            Reworks reworks,
            Labels labels) {
        this.pages = pages;
        this.deliveries = deliveries;
        this.diffs = diffs;
        this.merges = merges;
        this.pushes = pushes;
        this.reworks = reworks;
        this.labels = labels;
    }

    @GetMapping
    ModelAndView show(@PathVariable UUID id) {
        return pages.show(TEMPLATE, page(id));
    }

    @PostMapping("/merge")
    ModelAndView merge(
            @PathVariable UUID id,
            @RequestParam String commit,
            @RequestParam String into,
            @AuthenticationPrincipal Caller caller) {
        return attempt(id, () -> merges.merge(id, commit, into, Actor.user(caller.userId())));
    }

    @PostMapping("/decline")
    ModelAndView decline(@PathVariable UUID id, @AuthenticationPrincipal Caller caller) {
        return attempt(id, () -> merges.decline(id, Actor.user(caller.userId())));
    }

    @PostMapping("/push")
    ModelAndView push(@PathVariable UUID id) {
        return attempt(id, () -> pushes.retry(id));
    }

    @PostMapping("/give-up-push")
    ModelAndView giveUpPush(@PathVariable UUID id) {
        return attempt(id, () -> pushes.giveUp(id));
    }

    @PostMapping("/send-back")
    ModelAndView sendBack(@PathVariable UUID id, @RequestParam String request, @AuthenticationPrincipal Caller caller) {
        try {
            return Pages.redirect(
                    reworks.sendBack(deliveries.get(id).scope().id(), request, Actor.user(caller.userId()))
                            .href());
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, page(id), refusal).addObject("typed", request);
        }
    }

    private ModelAndView attempt(UUID id, Supplier<Delivery> move) {
        try {
            return Pages.redirect(labels.of(move.get().scope()).href());
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, page(id), refusal);
        }
    }

    private DeliveryPage page(UUID id) {
        Delivery delivery = deliveries.get(id);
        return new DeliveryPage(delivery, labels.of(delivery.scope()), diffs.of(delivery));
    }
}
