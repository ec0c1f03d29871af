package dev.sagan.web.settings;

import dev.sagan.access.Caller;
import dev.sagan.conversations.Allowances;
import dev.sagan.platform.Amounts;
import dev.sagan.platform.Refusal;
import dev.sagan.web.page.Pages;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/settings/allowances")
class AllowanceSettingsController {
    private static final String TEMPLATE = "settings/allowances";

    private final Pages pages;
    private final Allowances allowances;

    AllowanceSettingsController(Pages pages, Allowances allowances) {
        this.pages = pages;
        this.allowances = allowances;
    }

    @GetMapping
    ModelAndView show() {
        return pages.show(TEMPLATE, new AllowancesPage(allowances.all()));
    }

    @PostMapping
    ModelAndView set(@RequestParam UUID guest, @RequestParam String usd, @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        try {
            allowances.set(guest, Amounts.require("An allowance", usd));
            return SettingsTab.ALLOWANCES.saved();
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, new AllowancesPage(allowances.all()), refusal);
        }
    }
}
