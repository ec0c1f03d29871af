package dev.sagan.web.result;

import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.results.VersionDiff;
import dev.sagan.web.page.Pages;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
class VersionController {
    private final Pages pages;
    private final CleanResults results;

    VersionController(Pages pages, CleanResults results) {
        this.pages = pages;
        this.results = results;
    }

    @GetMapping("/clean-results/{id}/versions/{number}")
    ModelAndView show(
            @PathVariable UUID id, @PathVariable int number, @RequestParam(required = false) @Nullable Integer from) {
        CleanResult result = results.get(id);
        List<CleanResult.Version> versions = results.versions(id);
        return pages.show(
                "result/version",
                new VersionPage(
                        result,
                        VersionDiff.numbered(versions, number),
                        versions.size(),
                        VersionDiff.of(versions, from, number)));
    }
}
