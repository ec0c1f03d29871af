package dev.sagan.api;

import dev.sagan.access.Caller;
import dev.sagan.api.ResultJson.CheckedText;
import dev.sagan.api.ResultJson.CleanResultChange;
import dev.sagan.api.ResultJson.NewWaiver;
import dev.sagan.results.Catalogue;
import dev.sagan.results.CleanResults;
import dev.sagan.results.ResultCheck;
import dev.sagan.results.ResultChecks;
import dev.sagan.results.ResultEditor;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/clean-results/{id}")
@Tag(name = "Results")
class ResultChecksController {
    private final CleanResults results;
    private final ResultChecks checks;
    private final ResultEditor editor;

    ResultChecksController(CleanResults results, ResultChecks checks, ResultEditor editor) {
        this.results = results;
        this.checks = checks;
        this.editor = editor;
    }

    @PostMapping("/check")
    @Operation(
            summary =
                    "Fill in and check a clean result, with any fields that are sent in place of its own. Nothing is saved")
    CheckedText checkCleanResult(@PathVariable UUID id, @Valid @RequestBody CleanResultChange change) {
        return CheckedText.of(editor.preview(id, change.ofText()));
    }

    @GetMapping("/placeholders")
    @Operation(summary = "The placeholders that a clean result can use, with their values")
    Catalogue listPlaceholders(@PathVariable UUID id) {
        return checks.placeholders(results.get(id));
    }

    @PostMapping("/waivers")
    @Operation(summary = "Let one unbound number stand, for a reason that readers will see. Needs the approve scope")
    ResultCheck waiveNumber(
            @AuthenticationPrincipal Caller caller, @PathVariable UUID id, @Valid @RequestBody NewWaiver waiver) {
        caller.requireApproveScope();
        return checks.waive(id, waiver.number(), waiver.reason(), Callers.actor(caller));
    }
}
