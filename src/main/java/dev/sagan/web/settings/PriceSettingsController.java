package dev.sagan.web.settings;

import dev.sagan.access.Caller;
import dev.sagan.platform.Refusal;
import dev.sagan.spend.ModelPrices;
import dev.sagan.web.page.Pages;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/settings/prices")
class PriceSettingsController {
    private static final String TEMPLATE = "settings/prices";

    private final Pages pages;
    private final ModelPrices prices;

    PriceSettingsController(Pages pages, ModelPrices prices) {
        this.pages = pages;
        this.prices = prices;
    }

    @GetMapping
    ModelAndView list() {
        return pages.show(TEMPLATE, new PricesPage(prices.all(), PricesPage.Form.BLANK));
    }

    @PostMapping
    ModelAndView save(PricesPage.Form form, @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        try {
            prices.set(form.price());
            return SettingsTab.PRICES.saved();
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, new PricesPage(prices.all(), form), refusal);
        }
    }

    @PostMapping("/remove")
    ModelAndView remove(@RequestParam String model, @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        prices.remove(model);
        return SettingsTab.PRICES.saved();
    }
}
