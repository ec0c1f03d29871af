package dev.sagan.web.result;

import dev.sagan.access.Caller;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.results.ResultChecks;
import dev.sagan.results.ResultEditor;
import dev.sagan.timeline.Actor;
import dev.sagan.web.page.Pages;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/clean-results/{id}/edit")
class EditResultController {
    private static final String TEMPLATE = "result/edit";

    private final Pages pages;
    private final CleanResults results;
    private final ResultEditor editor;
    private final ResultChecks checks;

    EditResultController(Pages pages, CleanResults results, ResultEditor editor, ResultChecks checks) {
        this.pages = pages;
        this.results = results;
        this.editor = editor;
        this.checks = checks;
    }

    @GetMapping
    ModelAndView form(@PathVariable UUID id) {
        return preview(id, EditResultPage.Form.of(results.get(id).text()));
    }

    @PostMapping("/preview")
    ModelAndView preview(@PathVariable UUID id, EditResultPage.Form form) {
        return pages.show(TEMPLATE, page(id, form));
    }

    @PostMapping
    ModelAndView save(@PathVariable UUID id, EditResultPage.Form form, @AuthenticationPrincipal Caller caller) {
        String waiverReason = Texts.blankToNull(form.waiverReason());
        if (waiverReason != null) {
            caller.requireApproveScope();
        }
        try {
            return Pages.redirect(editor.edit(
                            id,
                            form.changing(results.get(id).text()),
                            Actor.user(caller.userId()),
                            waiverReason,
                            () -> {})
                    .href());
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, page(id, form), refusal);
        }
    }

    private EditResultPage page(UUID id, EditResultPage.Form form) {
        CleanResult result = results.get(id);
        return new EditResultPage(
                result,
                form,
                editor.preview(id, form.changing(result.text())),
                checks.placeholders(result),
                checks.isAccepted(result));
    }
}
