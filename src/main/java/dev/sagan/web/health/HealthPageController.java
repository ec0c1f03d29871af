package dev.sagan.web.health;

import dev.sagan.health.Health;
import dev.sagan.notifications.Medium;
import dev.sagan.notifications.Outbox;
import dev.sagan.web.page.Pages;
import java.util.stream.Stream;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/admin/health")
class HealthPageController {
    private static final int MOST_DELIVERIES = 20;

    private final Pages pages;
    private final Health health;
    private final Outbox outbox;

    HealthPageController(Pages pages, Health health, Outbox outbox) {
        this.pages = pages;
        this.health = health;
        this.outbox = outbox;
    }

    @GetMapping
    ModelAndView show(@RequestParam(defaultValue = "false") boolean probe) {
        return pages.show("health/page", new HealthPage(health.checks(probe), outbox.recent(MOST_DELIVERIES, 0)));
    }

    @PostMapping("/retry")
    ModelAndView retryDeliveries() {
        Stream.of(Medium.values()).forEach(outbox::retryNow);
        return Pages.redirect("/admin/health#deliveries");
    }
}
